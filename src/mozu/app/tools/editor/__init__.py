"""What TrenchBroom needs to edit levels for the game, made from the game itself."""
