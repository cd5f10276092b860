"""Assignments made by stock Otter, whose tests are code that runs beside the student's."""
