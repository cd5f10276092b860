"""Turn what was handed in into students and their cells."""
