"""The rules of the game: commands go in, state and events come out."""
