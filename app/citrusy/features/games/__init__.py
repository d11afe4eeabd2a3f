"""Starting, playing and finding games."""
