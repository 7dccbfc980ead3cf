"""All that is drawn flat over the picture: the HUD, the console, the loading screen."""
