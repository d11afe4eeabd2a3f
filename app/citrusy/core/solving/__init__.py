"""Runs the solver in child processes, so that it never holds up a request."""
