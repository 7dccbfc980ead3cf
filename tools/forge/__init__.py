"""The generators of every model, texture, clip, sound and level that the game ships."""
