"""Physics objects: pick-ups, grenades, mines, rockets and flares, and the blasts that they end in."""
