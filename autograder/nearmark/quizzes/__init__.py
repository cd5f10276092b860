"""Ungraded self-checks: one bank of text files, shown in notebooks, on a page and in an LMS."""
