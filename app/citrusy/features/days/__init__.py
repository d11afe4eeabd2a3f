"""What is told of a day: its summary, its best line and its record."""
