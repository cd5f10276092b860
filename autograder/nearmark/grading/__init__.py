"""From submissions to marks: plan the run, keep what was observed, judge it."""
