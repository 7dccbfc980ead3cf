"""Other people's libraries, each used as its own users would use it, at its best."""
