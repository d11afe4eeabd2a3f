"""The site's list of words that names may not hold."""
