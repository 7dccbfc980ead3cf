"""Where things stand at the dam, in metres. X is east, the lake is to the north, and the yard is at 0."""

RIVER, BED, LAKE = -5.0, -8.0, 40.6
BANK = 34.0  # the river wall
ROAD_X, ROAD_Y = (BANK, 43.0), (-160.0, -126.0)
FORECOURT_X, FENCE = (BANK, 56.0), -112.0
YARD_X, YARD_Y = (BANK, 78.0), (FENCE, -58.0)
TERRACE_X, TERRACE = (78.0, 94.0), 3.24
HALL_X, HALL_Y, HALL_WALL, BAY, EAVES = (-4.0, 60.0), (-58.0, -34.0), 0.6, 8.0, 14.0
GALLERY, PIT = 4.32, -4.32  # 24 risers above the hall's floor, and below it
UNITS, UNIT_Y = (11.0, 22.0, 33.0, 44.0), -46.0  # the generators
PASSAGE = 52.0  # from the hall into the dam
FLIGHT = 10.8  # 60 risers
CELLS, LEDGE, UPPER, CREST = (round(FLIGHT * number, 2) for number in (1, 2, 3, 4))
DAM_X, CREST_X, CREST_Y = (-88.0, 114.0), (-70.0, 96.0), (-5.0, 13.0)
SHOULDER, BATTER = 38.0, 0.7  # below which the face slopes, and by how much
ADITS = (-5.0, 48.8)  # onto the ledge
GATES, GATE_WIDTH, SPILLWAY_X = (-35.0, -25.0, -15.0), 8.0, (-41.0, -9.0)
DECK = CREST + 5.4  # of the hoists
HOUSE_X, HOUSE_Y = (45.4, 71.6), (5.9, 13.0)  # over the last stairs


def face(z: float) -> float:
    """The Y of the downstream face."""
    return CREST_Y[0] - BATTER * max(SHOULDER - z, 0)


# The spillway's floor, in Y and Z, from behind a gate to under the pool.
OGEE = (
    (1.0, 37.7),
    (-3.0, 37.7),
    (-5.0, 37.2),
    (face(36), 36.0),
    (face(0), 0.0),
    (-35.0, -3.2),
    (-40.0, -5.4),
)
