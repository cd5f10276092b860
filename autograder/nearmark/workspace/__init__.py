"""Folders that people work in: a student's assignment, and an instructor's course."""
