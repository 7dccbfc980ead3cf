"""Simplifying a model to within a stated error. `mozu.level.simplify` is the way in."""
