"""Dialogues and cutscenes as the player sees them."""
