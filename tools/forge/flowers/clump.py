"""Petals, leaves and stems are all blades: strips that widen and narrow along a curve. In metres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forge.flowers.tints import uvs_of
from mozu.core.arrays import F64
from mozu.formats.model import Mesh, PbrMaterial
from mozu.formats.transforms import unit

_RADIUS = 0.4
_FLOWERS, _LEAVES = 34, 64
_GOLDEN_ANGLE = 2.39996
_UP = np.array([0.0, 0.0, 1.0])


class Blade(NamedTuple):
    tint: str
    spine: F64  # (stations, 3)
    sideways: F64  # (3,)
    half_widths: Sequence[float] | F64


class Species(NamedTuple):
    tint: str
    petals: int
    radius: float
    outline: tuple[float, float, float]  # a petal's half widths, as shares of the radius
    cup: float  # how far its petals rise, likewise
    height: float


_SPECIES = (
    Species("pink", 8, 0.058, (0.05, 0.27, 0.17), 0.2, 0.42),
    Species("white", 11, 0.044, (0.05, 0.17, 0.08), 0.1, 0.3),
    Species("blush", 8, 0.055, (0.05, 0.27, 0.17), 0.25, 0.38),
    Species("violet", 5, 0.044, (0.1, 0.42, 0.02), 0.6, 0.32),
    Species("pink", 8, 0.05, (0.05, 0.27, 0.17), 0.3, 0.33),
    Species("white", 11, 0.046, (0.05, 0.17, 0.08), 0.1, 0.36),
    Species("yellow", 5, 0.028, (0.1, 0.46, 0.25), 0.4, 0.22),
)


def _outward(turn: float) -> F64:
    return np.array([np.cos(turn), np.sin(turn), 0.0])


def _rosette(species: Species, middle: F64, facing: F64) -> Iterator[Blade]:
    first = unit(np.cross(facing, (1.0, 0.0, 0.0)))
    for turn in np.linspace(0, 2 * np.pi, species.petals, endpoint=False):
        out = first * np.cos(turn) + np.cross(facing, first) * np.sin(turn)
        spine = np.outer((0, 0.68, 1), out) + species.cup * np.outer((0, 0.8, 1), facing)
        widths = np.multiply(species.outline, species.radius)
        yield Blade(species.tint, middle + species.radius * spine, np.cross(facing, out), widths)


def _flower(random: Generator, number: int) -> Iterator[Blade]:
    """Those at the clump's edge are shorter, and lean out."""
    species, out = _SPECIES[number % len(_SPECIES)], _outward(number * _GOLDEN_ANGLE)
    share = np.sqrt((number + 0.5) / _FLOWERS)
    height = species.height * random.uniform(0.8, 1.2) * (1.1 - 0.5 * share**2)
    spine = np.outer((0.7, 0.8, 1), out * share * _RADIUS) + np.outer((0, 0.55, 1), _UP * height)
    facing = unit(_UP + out * share * 0.9 + random.normal(0, 0.28, 3) * (1, 1, 0))
    for sideways in (out, np.cross(_UP, out)):
        yield Blade("stem", spine, sideways, (0.004, 0.003, 0.002))
    yield from _rosette(species, spine[-1], facing)
    eye = spine[-1] + facing * species.radius * (0.06 + 0.3 * species.cup)
    across, size = unit(np.cross(facing, (1.0, 0.0, 0.0))), 0.24 * species.radius
    disc = eye + np.outer((-1, -0.5, 0.5, 1), np.cross(across, facing) * size)
    yield Blade("yellow", disc, across, np.multiply((0.35, 0.9, 0.9, 0.35), size))


def _leaf(random: Generator, number: int) -> Blade:
    root = _outward(number * _GOLDEN_ANGLE) * 0.85 * _RADIUS * np.sqrt(number / _LEAVES)
    out, length = _outward(number * _GOLDEN_ANGLE + random.normal(0, 1)), random.uniform(0.15, 0.26)
    tint, width, rise = ("grass", 0.009, 1.25) if number % 2 else ("leaf", 0.03, 0.55)
    spine = root + length * (np.outer((0, 0.2, 0.5, 0.85), out) + rise * np.outer((0, 0.6, 0.95, 1), _UP))
    return Blade(tint, spine, np.cross(_UP, out), np.multiply((0.3, 1, 0.85, 0.05), width))


def clump(random: Generator, finish: PbrMaterial) -> Mesh:
    blades = [blade for number in range(_FLOWERS) for blade in _flower(random, number)]
    blades += [_leaf(random, number) for number in range(_LEAVES)]
    points: list[F64] = []
    normals, uvs, triangles = [], [], []
    for tint, spine, sideways, half_widths in blades:
        first, stations = sum(map(len, points)), len(spine)
        sides = np.tile((-1.0, 1.0), stations)
        points.append(np.repeat(spine, 2, axis=0) + np.outer(sides * np.repeat(half_widths, 2), sideways))
        faces = unit(np.cross(np.gradient(spine, axis=0), sideways))
        normals.append(np.repeat(faces, 2, axis=0))
        uvs.append(uvs_of(tint, sides, np.repeat(np.linspace(0, 1, stations), 2)))
        for corner in range(first, first + 2 * stations - 2, 2):
            triangles += [(corner, corner + 2, corner + 1), (corner + 1, corner + 2, corner + 3)]
    places, facings, on_map = (np.concatenate(each).astype(np.float32) for each in (points, normals, uvs))
    return Mesh("flowers", finish, places, facings, on_map, np.array(triangles, np.int32))
