"""A small level that can hold an operation."""

from scenes import box, entity

FLOOR = box((-21, -21, -1), (21, 21, 0))
MIDDLES = (-11, 10), (11, 10), (0, -9)


def hut(x, y):
    """Eight metres square, with doorways to the south and the east."""
    walls = [
        (-4, -4, -3.7, 4),
        (-4, 3.7, 4, 4),
        (-4, -4, -0.7, -3.7),
        (0.7, -4, 4, -3.7),
        (3.7, -4, 4, -0.7),
        (3.7, 0.7, 4, 4),
    ]
    roof = box((x - 4, y - 4, 3), (x + 4, y + 4, 3.2))
    return [roof, *(box((x + a, y + b, 0), (x + c, y + d, 3)) for a, b, c, d in walls)]


HUTS = [brush for middle in MIDDLES for brush in hut(*middle)]
LAMPS = [entity("light", at=(x, y, 2.5)) for x, y in MIDDLES]
