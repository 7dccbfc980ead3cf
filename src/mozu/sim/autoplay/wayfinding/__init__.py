"""How the bot finds the way out of a level whose doors, keys and buttons are a puzzle."""
