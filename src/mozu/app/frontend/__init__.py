"""The game's frontends: one that renders, and round it a window."""
