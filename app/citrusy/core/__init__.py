"""What every feature uses, and none owns. It imports no feature, and knows nothing of HTTP."""
