"""The kernels that throw particles into the pool, and that make a quad of each for a frame."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.client.effects.quads import CLEARANCE, COLOR, UV
from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, add, along, cross, dot, fetch, length, put, row, scale, store, sub

_NO_SURFACE = 1e3  # metres from it
_CHORDS = 3  # that stand for its flight, when walls are looked for
_THINNEST = 0.0011  # radians; a thinner streak would fall between pixels

SHARED = ("growth", "drag", "fall", "streak", "opacity", "fade", "onset", "is_added")  # by all of one kind
PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("born", "life", "stop", "radius", "roll", "spin", *SHARED)),
        *((name, "f8", 3) for name in ("start", "velocity", "color")),
        ("surface", "f8", 4),  # the plane that it fades into
        ("cell", "i4"),
        ("frames", "i4"),
    ]
)
RANGES = LIFE, RADIUS, SPEED, ROLL, SPIN, CELL, SHADE = range(7)  # each drawn evenly for a particle
LEAST, SPAN = range(2)
Rows = NDArray[Any]
# The eye, the way that it looks, and the sine and cosine from there to a corner of the picture.
View = tuple[Vec, Vec, tuple[float, float]]
# The time, scales of size and of life, scatter and spread; then place, way, colour and a surface's normal.
Source = tuple[tuple[float, float, float, float, float], Vec, Vec, Vec, Vec]


@kernel(inline=True)
def _way(vector: Vec) -> Vec:
    size = length(vector)
    return scale(vector, 1.0 / size) if size > 1e-20 else UP


@kernel(inline=True)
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
def emit_particles(
    pool: Rows, slot: int, mould: Rows, ranges: F64, chances: F64, strays: F64, source: Source
) -> int:
    """Copies of the mould go into the pool after the slot. Gives the last one used.

    ranges: (2, RANGES). chances: (particles, RANGES), from 0 to 1. strays: (2, particles, 3), normal.
    """
    (time, size, lasting, scatter, spread), place, way, color, normal = source
    for number in range(len(chances)):
        slot = _vacancy(pool, slot, time)
        pool[slot] = mould[0]
        new, own = pool[slot], chances[number]
        for which in range(len(own)):
            own[which] = ranges[LEAST, which] + ranges[SPAN, which] * own[which]
        new["born"], new["life"], new["radius"] = time, own[LIFE] * lasting, own[RADIUS] * size
        new["stop"] = math.inf
        new["roll"], new["spin"], new["cell"] = own[ROLL], own[SPIN], int(own[CELL])
        store(new["start"], along(place, row(strays[0], number), scatter * size))
        store(new["velocity"], scale(_way(along(way, row(strays[1], number), spread)), own[SPEED] * size))
        store(new["color"], scale(color, own[SHADE]))
        store(new["surface"], normal)
        new["surface"][3] = -dot(place, normal) if dot(normal, normal) else _NO_SURFACE
    return slot


@kernel(inline=True)
def _place(particle: Any, age: float) -> Vec:
    """Under gravity and a drag in proportion to speed, until the age at which it stops."""
    age = min(age, particle["stop"])
    coasted = -math.expm1(-particle["drag"] * age) / particle["drag"]
    place = along(fetch(particle["start"]), fetch(particle["velocity"]), coasted)
    return along(place, UP, -particle["fall"] * (age - coasted) / particle["drag"])


@kernel
def confine(pool: Rows, time: float, bvh: BVH, mask: int) -> None:
    """Those born at this time stop at the first wall on their way, and fade into it."""
    for particle in pool:
        for piece in range(_CHORDS if particle["born"] == time else 0):
            young, old = (
                particle["life"] * (piece / _CHORDS) ** 2,
                particle["life"] * ((piece + 1) / _CHORDS) ** 2,
            )
            start = _place(particle, young)
            run = sub(_place(particle, old), start)
            distance, normal = _first_front(bvh, start, _way(run), length(run), mask)
            if distance < math.inf:
                particle["stop"] = _age_at(particle, young, old, distance)
                store(particle["surface"], normal)
                particle["surface"][3] = -dot(along(start, _way(run), distance), normal)
                break


@kernel(inline=True)
def _first_front(bvh: BVH, start: Vec, way: Vec, reach: float, mask: int) -> tuple[float, Vec]:
    """A particle may start on or under the floor, so the back of one face is passed by."""
    passed = 0.0
    for _ in range(2):
        distance, slot, normal = first_hit(bvh, along(start, way, passed), way, reach - passed, mask)
        if slot < 0:
            break
        if dot(normal, way) < 0.0:
            return passed + distance, normal
        passed += distance + 1e-3
    return math.inf, UP


@kernel(inline=True)
def _age_at(particle: Any, young: float, old: float, distance: float) -> float:
    """The age between these two just before which it is so far from where it was at the first."""
    start = _place(particle, young)
    for _ in range(8):
        middle = (young + old) / 2
        is_short = length(sub(_place(particle, middle), start)) < distance - particle["radius"] / 2
        young, old = middle if is_short else young, old if is_short else middle
    return young


@kernel(inline=True)
def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@kernel(inline=True)
def _right(particle: Any, age: float, sight: Vec, run: Vec) -> Vec:
    if particle["streak"] > 0.0:
        return _way(run)
    level, roll = _way(cross(sight, (0.0, 1e-3, 1.0))), particle["roll"] + particle["spin"] * age
    return along(scale(level, math.cos(roll)), cross(level, sight), math.sin(roll))


@kernel
def build_billboards(
    pool: Rows, time: float, view: View, uvs: F32, vertices: F32, order: F64
) -> tuple[int, int]:
    """Counts all that show, and the mixed among them. By `order` those are first, each lot far to near."""
    (eye, forward, (sine, cosine)), count, added = view, 0, 0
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
        drawn = max(radius, _THINNEST * distance) if particle["is_added"] else radius
        depth = dot(centre, forward)
        if length(along(centre, forward, -depth)) * cosine - depth * sine > 2.0 * drawn + length(run):
            continue  # it is outside the cone round the view
        fading = _share((1 - aged) / particle["fade"])
        opacity = particle["opacity"] * fading * math.sqrt(fading) * _share(aged / particle["onset"])
        opacity *= _share(distance / (2.5 * radius) - 0.4)  # near the eye, it would only fill the screen
        if opacity <= 0.0:
            continue
        sight = _way(centre)
        right = _right(particle, age, sight, run)
        ahead, across = along(scale(right, drawn), run, 0.5), scale(_way(cross(right, sight)), drawn)
        quad, cell = vertices[count], particle["cell"] + int(aged * particle["frames"])
        for corner in range(4):
            point = along(
                along(centre, ahead, 1.0 if 0 < corner < 3 else -1.0), across, 1.0 if corner > 1 else -1.0
            )
            put(quad, corner, point)
            quad[corner, UV], quad[corner, UV + 1] = uvs[cell, corner, 0], uvs[cell, corner, 1]
            for channel in range(4):
                quad[corner, COLOR + channel] = particle["color"][channel] if channel < 3 else opacity
            height = dot(add(point, eye), fetch(particle["surface"])) + particle["surface"][3]
            quad[corner, CLEARANCE] = height / (0.4 * radius) + 0.1
        order[count] = 1.0 / distance if particle["is_added"] else -distance
        count, added = count + 1, added + (particle["is_added"] > 0.0)
    return count, count - added
