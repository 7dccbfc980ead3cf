"""Height fields from `misc_terrain`: their cells, surfaces and objects, and the quadtree that culls them."""
