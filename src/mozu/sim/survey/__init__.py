"""The tactics of a level, read from its navmesh: sites, approaches, choke points and overlooks."""
