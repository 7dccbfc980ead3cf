"""Loose things: `prop_physics` and barrels, as rigid bodies."""
