"""A bot in the player's place. It has a soldier's senses, and acts only through the player's Command."""
