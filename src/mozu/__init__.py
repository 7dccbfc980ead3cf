"""Mozu, a tactical first-person shooter."""

__version__ = "1.0.0"
