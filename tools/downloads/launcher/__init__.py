"""What starts the game in a download."""
