"""Private contests, which are told of as days are."""
