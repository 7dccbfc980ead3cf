"""The saved state of a game, as plain typed data. The systems above change it. Start at game.py."""
