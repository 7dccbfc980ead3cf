"""Finds a script's mistakes without running it. What it cannot be sure of, it leaves alone."""
