"""Run untrusted notebook code quickly and safely. The engine knows no answers and gives no marks.

`supervisor` runs in the grader's process, `worker` beside the student's code, and `steps` is the
language between them.
"""
