"""The student's side: feedback in the notebook, the fresh run before hand-in, and the zip."""
