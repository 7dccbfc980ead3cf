"""The game's audience: a picture, and round it a window."""
