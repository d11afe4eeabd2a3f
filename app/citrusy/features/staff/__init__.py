"""Staff keys and roles, and the log of what staff did."""
