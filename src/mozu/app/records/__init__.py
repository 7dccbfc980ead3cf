"""Best results: what may earn one, what it is filed under, and the files that keep it."""
