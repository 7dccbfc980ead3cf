"""Keys and mouse, turned into console commands and a turn of the head."""
