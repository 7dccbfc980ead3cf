"""Getting somewhere on foot: asking for a route, waiting for the search, and walking it."""
