"""Flocks of crows. They have no bodies to hit: the only defences are a roof and a flare."""
