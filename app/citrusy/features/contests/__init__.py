"""Days and challenges as they are stored: their calendar, seeds, editions and par."""
