"""Where things stand in the smelter, in metres. X is east, and the yards are at 0."""

SUN = (322, 33)  # compass and elevation
WATER, RIVER_WALL = -4.0, -2.0
ROAD_Y, ROAD_X, LOOKOUT = (-42.0, -33.0), (-56.0, 2.0), 5.0
RAMP_X = (-38.0, -13.0)
GATE = -8.0
YARD_X = (-30.0, 34.0)
HOUSE_X, HOUSE_Y = (-30.0, -6.0), (26.0, 36.0)
BINS = -44.0  # the ore yard's west side
HALL_X, HALL_Y, BAY, HALL_WALL = (4.0, 34.0), (36.0, 96.0), 7.5, 0.5
EAVES, RISE, CRANE_RAIL = 17.0, 6.0, 12.6
GALLERY, TERRACE = 4.32, 8.64  # 24 and 48 risers
TERRACE_X, TERRACE_Y = (-20.0, 44.0), (96.0, 136.0)
HALL_EXIT = 30.5
TOWER, TOWER_SIDE, STOREY = (12.0, 118.0), 12.0, 6.0
ROOF = TERRACE + 3 * STOREY
CHIMNEY, CHIMNEY_HEIGHT, CHIMNEY_RADII = (-6.0, 124.0), 84.0, (6.0, 3.6)
PLOT_X, PLOT_Y = (-56.0, 66.0), (RIVER_WALL, 140.0)  # the levelled ground, within the bounds or not


def chimney_radius(height: float) -> float:
    """At a height above the terrace."""
    foot, neck = CHIMNEY_RADII
    return foot + (neck - foot) * height / CHIMNEY_HEIGHT
