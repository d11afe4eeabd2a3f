"""How players do against each other over time."""
