"""Grades in the files that an LMS imports, and in one table across assignments."""
