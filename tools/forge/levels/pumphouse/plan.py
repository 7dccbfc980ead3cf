"""Where things stand in the waterworks, in metres from its south-west corner."""

LENGTH, WIDTH = 45.0, 39.0
LANE = -6.0  # the far side of the lane that runs along the south wall
GATE = 9.0
FOUNTAIN = (14.0, 12.0)
HOUSE = (4.0, 24.0)
GALLERY = 4.25
BASIN_X, BASIN_Y = (28.0, 42.0), (5.0, 20.0)
WATER, BED = -0.45, -3.4
TOWER, TOWER_DECK = (35.5, 14.0), 3.2
