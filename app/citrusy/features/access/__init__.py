"""Who is calling, and the one way in which their changes are committed."""
