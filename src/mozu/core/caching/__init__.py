"""Doing nothing twice: what is kept in memory and on disk, and how it is known to be fresh."""
