"""From an assignment and its solutions to an audited student bundle and autograder."""
