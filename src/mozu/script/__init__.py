"""Lua: the sandbox, what a script may ask of the game, and the journal by which it is saved."""
