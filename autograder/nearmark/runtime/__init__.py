"""Observe and judge: the one implementation behind `grader.check`, Otter and `nearmark grade`.

The build copies this package into every bundle as `nearmark_checks`. It therefore imports nothing
else from Nearmark, and keeps to the Python versions that Otter supports.
"""
