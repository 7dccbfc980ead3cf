"""What is worked out once from a level: how its movers move, its ladders, and its navmesh."""
