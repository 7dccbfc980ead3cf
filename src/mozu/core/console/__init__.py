"""The console and its little language."""
