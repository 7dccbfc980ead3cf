"""The kernels that throw particles into the pool, and that make a quad of each for a frame."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.jit.kernel import inner, kernel
from mozu.geometry.vectors import UP, add, along, cross, dot, fetch, length, put, row, scale, sub

_THINNEST = 0.0011  # radians; a thinner streak would fall between pixels

SHARED = ("growth", "drag", "fall", "streak", "opacity", "fade", "onset", "is_added")  # by all of one spray
PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("born", "life", "radius", "roll", "spin", *SHARED)),
        *((name, "f8", 3) for name in ("start", "velocity", "color")),
        ("surface", "f8", 4),  # the plane that it fades into
        ("cell", "i4"),
        ("frames", "i4"),
    ]
)
RANGES = LIFE, RADIUS, SPEED, ROLL, SPIN, CELL, SHADE = range(7)  # each drawn evenly for a particle
Rows = NDArray[Any]


@inner
def _way(vector: Vec) -> Vec:
    size = length(vector)
    return scale(vector, 1.0 / size) if size > 1e-20 else UP


@inner
def _vacancy(pool: Rows, after: int, time: float) -> int:
    """The next that is dead, or else the one nearest its end."""
    soonest, end = 0, math.inf
    for step in range(1, len(pool) + 1):
        slot = (after + step) % len(pool)
        if pool[slot]["born"] + pool[slot]["life"] < end:
            soonest, end = slot, pool[slot]["born"] + pool[slot]["life"]
            if end < time:
                break
    return soonest


@kernel
def throw(pool: Rows, slot: int, mould: Rows, drawn: F64, scatters: F64, ways: F64) -> int:
    """Copies of the mould, each with its row of the three arrays, after the slot. Gives the last one used."""
    for number in range(len(drawn)):
        slot = _vacancy(pool, slot, mould[0]["born"])
        pool[slot] = mould[0]
        new, own, way = pool[slot], drawn[number], _way(row(ways, number))
        new["life"], new["radius"], new["roll"], new["spin"] = own[LIFE], own[RADIUS], own[ROLL], own[SPIN]
        new["cell"] = int(own[CELL])
        for axis in range(3):
            new["start"][axis] += scatters[number, axis]
            new["velocity"][axis] = way[axis] * own[SPEED]
            new["color"][axis] *= own[SHADE]
    return slot


@inner
def _place(particle: Any, age: float) -> Vec:
    """Under gravity and a drag in proportion to speed."""
    coasted = -math.expm1(-particle["drag"] * age) / particle["drag"]
    place = along(fetch(particle["start"]), fetch(particle["velocity"]), coasted)
    return along(place, UP, -particle["fall"] * (age - coasted) / particle["drag"])


@inner
def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@inner
def _right(particle: Any, age: float, sight: Vec, run: Vec) -> Vec:
    if particle["streak"] > 0.0:
        return _way(run)
    level, roll = _way(cross(sight, (0.0, 1e-3, 1.0))), particle["roll"] + particle["spin"] * age
    return along(scale(level, math.cos(roll)), cross(level, sight), math.sin(roll))


@kernel
def face_eye(
    pool: Rows,
    time: float,
    eye: Vec,
    corners: F64,
    shading: F64,
    cells: I32,
    are_added: Bools,
    distances: F64,
) -> int:
    """Counts those that show.

    corners: (n, 4, 3), from the eye. shading: (n, 8), being RGBA and then each corner's clearance.
    """
    count = 0
    for particle in pool:
        age = time - particle["born"]
        if not 0.0 <= age < particle["life"]:
            continue
        aged, head = age / particle["life"], sub(_place(particle, age), eye)
        tail = sub(_place(particle, max(age - particle["streak"], 0.0)), eye) if particle["streak"] else head
        centre, run = scale(add(head, tail), 0.5), sub(head, tail)
        distance, radius = (
            length(centre),
            particle["radius"] * (1 + (particle["growth"] - 1) * (1 - (1 - aged) ** 3)),
        )
        fading = _share((1 - aged) / particle["fade"])
        opacity = particle["opacity"] * fading * math.sqrt(fading) * _share(aged / particle["onset"])
        opacity *= _share(distance / (2.5 * radius) - 0.4)  # near the eye, it would only fill the screen
        if opacity <= 0.0:
            continue
        drawn, sight = max(radius, _THINNEST * distance) if particle["is_added"] else radius, _way(centre)
        right = _right(particle, age, sight, run)
        ahead, across = along(scale(right, drawn), run, 0.5), scale(_way(cross(right, sight)), drawn)
        for corner in range(4):
            point = along(
                along(centre, ahead, 1.0 if 0 < corner < 3 else -1.0), across, 1.0 if corner > 1 else -1.0
            )
            put(corners[count], corner, point)
            height = dot(add(point, eye), fetch(particle["surface"])) + particle["surface"][3]
            shading[count, 4 + corner] = height / (0.4 * radius) + 0.1
        put(shading, count, fetch(particle["color"]))
        shading[count, 3], cells[count] = opacity, particle["cell"] + int(aged * particle["frames"])
        are_added[count], distances[count], count = particle["is_added"] > 0.0, distance, count + 1
    return count
