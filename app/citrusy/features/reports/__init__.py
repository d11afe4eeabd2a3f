"""Players file reports, and staff read and close them."""
