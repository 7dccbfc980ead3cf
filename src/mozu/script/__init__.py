"""Lua: the sandbox, what a script may ask of the game, and the compiler that lets it be saved."""
