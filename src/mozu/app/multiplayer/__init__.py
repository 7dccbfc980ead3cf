"""Hosting a game, with a window or without, and joining one."""
