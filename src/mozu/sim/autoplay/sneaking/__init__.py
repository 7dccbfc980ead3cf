"""The bot's manner `sneak`."""
