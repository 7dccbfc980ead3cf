"""The commands other than the game itself: `mozu check`, `convert`, `view`, `bench` and the rest."""
