"""A player's own account: tokens, codes, profile and export."""
