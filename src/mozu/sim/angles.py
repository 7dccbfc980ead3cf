"""Headings and pitches, in degrees. Heading 0 faces +Y and grows to the left; pitch grows upward."""

import math

from mozu.core.arrays import Vec
from mozu.core.strictmath import atan2, cos, sin, tan


def wrapped(degrees: float) -> float:
    """The same angle from -180 to 180."""
    return math.remainder(degrees, 360.0)


def direction(heading: float, pitch: float = 0.0) -> Vec:
    heading, pitch = math.radians(heading), math.radians(pitch)
    return -sin(heading) * cos(pitch), cos(heading) * cos(pitch), sin(pitch)


def angles_towards(start: Vec, end: Vec) -> tuple[float, float]:
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    return math.degrees(atan2(-x, y)), math.degrees(atan2(z, math.hypot(x, y)))


def turned_towards(current: float, wanted: float, most: float) -> float:
    turn = math.remainder(wanted - current, 360.0)
    return math.remainder(current + (most if turn > most else -most if turn < -most else turn), 360.0)


def ahead(start: Vec, way: Vec, distance: float) -> Vec:
    return start[0] + way[0] * distance, start[1] + way[1] * distance, start[2] + way[2] * distance


def towards(start: Vec, end: Vec) -> Vec:
    """A unit direction; straight up if the points are one."""
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    size = math.hypot(x, y, z)
    return (x / size, y / size, z / size) if size else (0.0, 0.0, 1.0)


def deflected(heading: float, pitch: float, left: float, up: float) -> Vec:
    """A direction some degrees to the left of and above a line of sight, however steep that is."""
    way = ahead(direction(heading, pitch), direction(heading + 90.0), tan(math.radians(left)))
    x, y, z = ahead(way, direction(heading, pitch + 90.0), tan(math.radians(up)))
    size = math.hypot(x, y, z)
    return x / size, y / size, z / size
