"""A demo's file: a game's snapshots and events, with its levels. docs/demos.md has the format."""
