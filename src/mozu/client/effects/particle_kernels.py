"""The kernels that throw particles into the pool, and that make a quad of each for a frame."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, UV
from mozu.core.arrays import F32, F64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, ZERO, add, along, cross, dot, fetch, length, put, row, scale, store, sub

_NO_SURFACE = 1e3  # metres from it
_OFF_THE_SURFACE = 0.01  # metres at which one starts, so that it cannot start behind it
_BOUNCE, _SKID = 0.25, 0.45  # the shares of its speed off a wall and along it that it keeps
_WIDE = 0.04  # metres of radius, from which a puff's edge could show through a wall
_CHORDS = 6  # that stand for a flight, to find a sphere round it
_THINNEST = 0.0011  # radians; a thinner streak would fall between pixels

SHARED = (
    "growth",
    "drag",
    "fall",
    "streak",
    "opacity",
    "fade",
    "onset",
    "is_added",
    "pierces",
)  # by all of one kind
PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("born", "life", "bounces", "rests", "radius", "roll", "spin", *SHARED)),
        *((name, "f8", 3) for name in ("origin", "start", "velocity", "rebound", "color")),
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
# The time, scales of size and of life, scatter and spread; then place, way, colour, a surface's normal,
# and a point that is surely on their side of any wall.
Source = tuple[tuple[float, float, float, float, float], Vec, Vec, Vec, Vec, Vec]


class Pool(NamedTuple):
    """What is asked of every slot in each frame lies apart from the rows, which are long."""

    rows: Rows
    deaths: F64  # seconds
    are_new: Bools  # it has yet to look for walls
    spheres: F64  # (slots, 4): round all its flight


@kernel(internal=True)
def _way(vector: Vec) -> Vec:
    size = length(vector)
    return scale(vector, 1.0 / size) if size > 1e-20 else UP


@kernel(inline=True)
def _vacancy(deaths: F64, after: int, time: float) -> int:
    """The next that is dead, or else the one nearest its end."""
    soonest, end = 0, math.inf
    for step in range(1, len(deaths) + 1):
        slot = (after + step) % len(deaths)
        if deaths[slot] < end:
            soonest, end = slot, deaths[slot]
            if end < time:
                break
    return soonest


@kernel(keep_gil=True)
def emit_particles(
    pool: Pool, slot: int, mould: Rows, ranges: F64, chances: F64, strays: F64, source: Source
) -> int:
    """Copies of the mould go into the pool after the slot. Gives the last one used.

    ranges: (2, RANGES). chances: (particles, RANGES), from 0 to 1. strays: (2, particles, 3), normal.
    """
    (time, size, lasting, scatter, spread), place, way, color, normal, origin = source
    for number in range(len(chances)):
        slot = _vacancy(pool.deaths, slot, time)
        pool.rows[slot] = mould[0]
        new, own = pool.rows[slot], chances[number]
        for which in range(len(own)):
            own[which] = ranges[LEAST, which] + ranges[SPAN, which] * own[which]
        new["born"], new["life"], new["radius"] = time, own[LIFE] * lasting, own[RADIUS] * size
        new["bounces"], new["rests"] = math.inf, math.inf
        pool.deaths[slot], pool.are_new[slot] = time + new["life"], True
        new["roll"], new["spin"], new["cell"] = own[ROLL], own[SPIN], int(own[CELL])
        store(new["origin"], along(origin, normal, _OFF_THE_SURFACE))
        stray = along(scale(normal, _OFF_THE_SURFACE), row(strays[0], number), scatter * size)
        store(new["start"], add(place, stray))
        store(new["velocity"], scale(_way(along(way, row(strays[1], number), spread)), own[SPEED] * size))
        store(new["color"], scale(color, own[SHADE]))
        store(new["surface"], normal)
        new["surface"][3] = -dot(place, normal) if dot(normal, normal) else _NO_SURFACE
    return slot


@kernel(internal=True)
def _flown(particle: Any, start: Vec, velocity: Vec, seconds: float) -> Vec:
    """Under gravity and a drag in proportion to speed."""
    coasted = -math.expm1(-particle["drag"] * seconds) / particle["drag"]
    return along(
        along(start, velocity, coasted), UP, -particle["fall"] * (seconds - coasted) / particle["drag"]
    )


@kernel(internal=True)
def _place(particle: Any, age: float) -> Vec:
    """It flies, bounces off the first wall on its way, and rests at the second."""
    place = _flown(
        particle, fetch(particle["start"]), fetch(particle["velocity"]), min(age, particle["bounces"])
    )
    if age <= particle["bounces"]:
        return place
    return _flown(
        particle, place, fetch(particle["rebound"]), min(age, particle["rests"]) - particle["bounces"]
    )


@kernel(keep_gil=True)
def confine(pool: Pool, bvh: BVH, mask: int) -> None:
    """Finds where each new particle meets walls, and how far it gets, once for all its life."""
    for slot in range(len(pool.rows)):
        if pool.are_new[slot]:
            particle, pool.are_new[slot] = pool.rows[slot], False
            if not particle["pierces"]:
                _meet_walls(particle, bvh, mask)
            _surround(particle, pool.spheres[slot])


@kernel(internal=True)
def _surround(particle: Any, sphere: F64) -> None:
    """Between two places on its flight it strays by less than the longest such step."""
    middle, last = _place(particle, 0.4 * particle["life"]), fetch(particle["start"])
    reach, chord = length(sub(last, middle)), 0.0
    for step in range(1, _CHORDS + 1):
        place = _place(particle, particle["life"] * step / _CHORDS)
        reach, chord, last = (
            max(reach, length(sub(place, middle))),
            max(chord, length(sub(place, last))),
            place,
        )
    store(sphere, middle)
    sphere[3] = reach + chord + 2.0 * particle["radius"] * max(particle["growth"], 1.0)


@kernel(internal=True)
def _meet_walls(particle: Any, bvh: BVH, mask: int) -> None:
    origin, velocity = fetch(particle["origin"]), fetch(particle["velocity"])
    stray = sub(fetch(particle["start"]), origin)
    start = along(origin, stray, min(0.9 * _first_front(bvh, origin, stray, mask)[0], 1.0))
    store(particle["start"], start)
    age, normal = _landing(particle, start, velocity, particle["life"], bvh, mask)
    if age == math.inf:
        return
    slowed = math.exp(-particle["drag"] * age)
    arriving = along(scale(velocity, slowed), UP, -particle["fall"] * (1.0 - slowed) / particle["drag"])
    rebound = along(scale(arriving, _SKID), normal, -(_SKID + _BOUNCE) * min(dot(arriving, normal), 0.0))
    store(particle["rebound"], rebound)
    place, left = _flown(particle, start, velocity, age), particle["life"] - age
    particle["bounces"], particle["rests"] = (
        age,
        age + _landing(particle, place, rebound, left, bvh, mask)[0],
    )


@kernel(internal=True)
def _landing(particle: Any, start: Vec, velocity: Vec, left: float, bvh: BVH, mask: int) -> tuple[float, Vec]:
    """The seconds until just before it meets a wall, and that wall's normal. It will fade into that wall.

    Three chords stand for its flight. One ends at the top of it, or it might pass a ceiling and come back.
    """
    drag, fall, young, top = particle["drag"], particle["fall"], 0.0, left / 9
    if velocity[2] * fall > 0.0:
        top = min(math.log1p(drag * velocity[2] / fall) / drag, left)
    for old in (top, top + 0.4 * (left - top), left):
        here, met, end = _flown(particle, start, velocity, young), ZERO, old
        for _ in range(3):  # the chord may meet the floor, where the arc above it meets a wall first
            run = sub(_flown(particle, start, velocity, end), here)
            share, normal = _first_front(bvh, here, run, mask)
            if share == math.inf:
                break
            wall, early, late, met = dot(along(here, run, share), normal), young, end, normal
            room = min(particle["radius"], dot(here, normal) - wall) / 2
            for _ in range(12):
                middle = (early + late) / 2
                is_short = dot(_flown(particle, start, velocity, middle), normal) - wall > room
                early, late = middle if is_short else early, late if is_short else middle
            store(particle["surface"], normal)
            particle["surface"][3], end = -wall, early
        if end < old:
            return end, met
        young = old
    return math.inf, UP


@kernel(internal=True)
def _first_front(bvh: BVH, start: Vec, run: Vec, mask: int) -> tuple[float, Vec]:
    """The share of a run at which it meets a wall. It may start in a lamp, so one back face is passed."""
    passed, reach, way = 0.0, length(run), _way(run)
    for _ in range(2 if reach > 1e-6 else 0):
        distance, slot, normal = first_hit(bvh, along(start, way, passed), way, reach - passed, mask)
        if slot < 0:
            break
        if dot(normal, way) < 0.0:
            return (passed + distance) / reach, normal
        passed += distance + 1e-3
    return math.inf, UP


@kernel(inline=True)
def is_aside(view: View, from_eye: Vec, radius: float) -> bool:
    """Whether a sphere is outside the cone round the view."""
    _, forward, (sine, cosine) = view
    depth = dot(from_eye, forward)
    return length(along(from_eye, forward, -depth)) * cosine - depth * sine > radius


@kernel(inline=True)
def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@kernel(internal=True)
def _right(particle: Any, age: float, sight: Vec, run: Vec) -> Vec:
    if particle["streak"] > 0.0:
        return _way(run)
    level, roll = (
        _way(cross(sight, (0.0, 1e-3, 1.0))),
        particle["roll"] + particle["spin"] * min(age, particle["rests"]),
    )
    return along(scale(level, math.cos(roll)), cross(level, sight), math.sin(roll))


@kernel(keep_gil=True)
def build_billboards(
    pool: Pool, time: float, view: View, bvh: BVH, mask: int, uvs: F32, vertices: F32, order: F64
) -> tuple[int, int]:
    """Counts all that show, and the mixed among them. By `order` those are first, each lot far to near."""
    eye, count, added = view[0], 0, 0
    for slot in range(len(pool.rows)):
        if pool.deaths[slot] < time:
            continue
        middle = sub(row(pool.spheres, slot), eye)
        if is_aside(view, middle, pool.spheres[slot, 3] + 2.0 * _THINNEST * length(middle)):
            continue
        particle = pool.rows[slot]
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
        if is_aside(view, centre, 2.0 * drawn + length(run)):
            continue
        fading = _share((1 - aged) / particle["fade"])
        opacity = particle["opacity"] * fading * math.sqrt(fading) * _share(aged / particle["onset"])
        opacity *= _share(distance / (2.5 * radius) - 0.4)  # near the eye, it would only fill the screen
        if opacity <= 0.0:
            continue
        sight = _way(centre)
        right = _right(particle, age, sight, run)
        ahead, across = along(scale(right, drawn), run, 0.5), scale(_way(cross(right, sight)), drawn)
        quad, cell = vertices[count], particle["cell"] + int(aged * particle["frames"])
        # A wall hides what is beyond it from the eye's side, so only a puff on its far side must be held in.
        middle = add(centre, eye)
        is_held = radius > _WIDE and _first_front(bvh, middle, scale(centre, -1.0), mask)[0] < 1.0
        for corner in range(4):
            spoke = along(scale(ahead, 1.0 if 0 < corner < 3 else -1.0), across, 1.0 if corner > 1 else -1.0)
            share = min(0.97 * _first_front(bvh, middle, spoke, mask)[0], 1.0) if is_held else 1.0
            point = along(centre, spoke, share)
            put(quad, corner, point)
            quad[corner, UV], quad[corner, UV + 1] = uvs[cell, corner, 0], uvs[cell, corner, 1]
            for channel in range(4):
                quad[corner, COLOR + channel] = particle["color"][channel] if channel < 3 else opacity
            height = dot(add(point, eye), fetch(particle["surface"])) + particle["surface"][3]
            quad[corner, CLEARANCE] = height / (0.4 * radius) + 0.1
        order[count] = 1.0 / distance if particle["is_added"] else -distance
        count, added = count + 1, added + (particle["is_added"] > 0.0)
    return count, count - added
