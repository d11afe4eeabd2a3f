"""What staff read of players, and do to them."""
