"""Playing together and watching again: snapshots of a game, and all that carries them."""
