"""The bank in the import formats of learning management systems."""
