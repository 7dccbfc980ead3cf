"""Builds the archives that players download. `tools/archives` runs it; see docs/downloads.md."""
