"""A demo's file: a game's snapshots and events, with its levels. docs/stored-formats.md has the format."""
