"""The ways of movers that do not go straight: a train's, from corner to corner, and a secret door's."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import ticks

_GOES_LEFT, _GOES_DOWN = 2, 4  # a secret door's spawnflags, as in Quake
_PAUSE = 1.0  # seconds between its two moves
_NOWHERE: Vec = (0.0, 0.0, 0.0)


class Knot(NamedTuple):
    travel: float
    shift: Vec  # metres from where it is at travel 0
    wait: int | None = 0  # ticks that a train stands here; None is until it is fired


class MoverPath(NamedTuple):
    knots: tuple[Knot, ...]
    length: float  # metres; a pause counts as what it would have gone meanwhile
    offset: Vec = _NOWHERE  # from where it was built to where it is at travel 0
    loops_to: int | None = None  # the knot that the last one is the same as


def secret_path(entity: Entity, size: Vec, speed: float) -> MoverPath:
    """Back into the wall, or down, and then along `angle`. `speed` is in metres a second."""
    flags, pitch = int(entity.number("spawnflags", 0.0)), entity.tilt[0]
    along = direction(entity.heading, pitch)
    if flags & _GOES_DOWN:
        back = direction(entity.heading, pitch - 90.0)
    else:
        back = direction(entity.heading + (90.0 if flags & _GOES_LEFT else -90.0))
    width, length = (
        entity.number(key, 0.0) / UNITS_PER_METRE
        or abs(math.fsum(a * b for a, b in zip(way, size, strict=True)))
        for key, way in (("t_width", back), ("t_length", along))
    )
    first = ahead(_NOWHERE, back, width)
    shifts = [_NOWHERE, first, first, ahead(first, along, length)]
    return _path(shifts, [abs(width), _PAUSE * speed, abs(length)], [0] * 4)


def train_path(entity: Entity, entities: list[Entity]) -> MoverPath:
    """Its lowest corner, or its middle, goes through the corners. With none it stays where it was built."""
    assert entity.bounds is not None
    named = {each.name: each for each in reversed(entities) if each.classname == "path_corner" and each.name}
    places: dict[str, int] = {}
    name = entity.keys.get("target", "")
    while name in named and name not in places:
        places[name], name = len(places), named[name].keys.get("target", "")
    if not places:
        return _path([_NOWHERE], [], [None])
    corners = [named[each] for each in (*places, name) if each in named]
    low, high = entity.bounds
    anchor = ahead(low, ahead(high, low, -1.0), 0.5 * bool(entity.number("centred", 0.0)))
    shifts = [ahead(each.position, corners[0].position, -1.0) for each in corners]
    waits = [ticks(wait) if (wait := each.number("wait", 0.0)) >= 0.0 else None for each in corners]
    path = _path(shifts, [math.dist(a, b) for a, b in pairwise(shifts)], waits)
    return path._replace(offset=ahead(corners[0].position, anchor, -1.0), loops_to=places.get(name))


def _path(shifts: list[Vec], legs: list[float], waits: list[int | None]) -> MoverPath:
    """Every leg has some length, so that a share of the travel tells which knot it is at."""
    so_far = list(accumulate((max(each, 1e-3) for each in legs), initial=0.0))
    knots = (
        Knot(each / (so_far[-1] or 1.0), (round(x, 9), round(y, 9), round(z, 9)), wait)
        for each, (x, y, z), wait in zip(so_far, shifts, waits, strict=True)
    )
    return MoverPath(tuple(knots), so_far[-1])
