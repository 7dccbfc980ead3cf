"""Mozu, a tactical first-person shooter."""

__version__ = "0.1.0"
