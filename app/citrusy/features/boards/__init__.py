"""Leaderboards, and which results count on them."""
