"""How the game uses numba."""
