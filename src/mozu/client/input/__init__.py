"""Keys, mouse and gamepads, turned into console commands, moves in a menu and a turn of the head."""
