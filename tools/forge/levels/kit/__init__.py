"""Parts that any level is built from. Each is given a `Site` and builds in its frame, in metres."""
