"""Reading the files of the game, of mods and of users."""
