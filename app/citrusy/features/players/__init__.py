"""A player's row and name."""
