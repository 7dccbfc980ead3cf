"""A landscape in the scene: ground, water and objects, chosen afresh from the quadtrees as the eye moves."""
