"""Gathering what the players did, and judging it once the game is over."""
