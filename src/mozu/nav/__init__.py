"""The navmesh: built from a level's collision triangles, and searched for paths on foot."""
