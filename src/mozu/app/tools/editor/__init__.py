"""What TrenchBroom needs to edit levels, and a text editor to edit scripts, made from the game itself."""
