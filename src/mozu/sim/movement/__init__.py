"""How bodies walk, fall and meet the level and each other."""
