"""Players who have blocked other players."""
