"""Weapons: what they are, how they are worked, and where their rounds go."""
