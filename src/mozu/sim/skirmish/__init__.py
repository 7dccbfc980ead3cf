"""Skirmish: ever larger waves of soldiers, on any level."""
