"""A person marks written answers and overrides scores, on a page served to this machine alone."""
