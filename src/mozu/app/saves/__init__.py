"""Saved games: what is in one, and where they are kept."""
