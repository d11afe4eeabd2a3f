"""How many come, play and come back."""
