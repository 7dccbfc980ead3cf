"""Mozu's engine for any Panda3D program."""
