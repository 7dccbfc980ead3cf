"""What lies about: heaps, ingots, the loot, and the change house's furniture."""

from itertools import product

import numpy as np
from manifold3d import Manifold

from forge.missions.works.props.fabric import (
    BRONZE,
    COPPER,
    DARK,
    GREEN,
    PALE,
    Piece,
    Skin,
    bar,
    circle,
    plates,
    rounded,
    wire_ring,
)
from forge.modelling.noise import noise
from forge.modelling.outlines import arc
from forge.modelling.shapes import box, hoop, lathe, loft, tube

TIMBER = Skin("wood_planks", 3.0)


def _heap(seed: int) -> Manifold:
    """12 m across and 3.6 m high."""
    rings = np.array(
        [circle(6.4 * out, 3.9 * (1 - np.hypot(out, 0.08)), 26) for out in np.linspace(1, 0.04, 8)]
    )
    points = rings.reshape(-1, 3)
    points[:, :2] *= 1 + 0.14 * noise(points, (3, 3, 9), 2, seed)[:, None]
    points[26:, 2] += 0.3 * noise(points[26:], 2.2, 2, seed + 1)
    return loft(rings).translate((0, 0, -0.1))


def ore_heap() -> list[Piece]:
    return [plates(Skin("gravel", 2.6, (0.95, 0.56, 0.34), 0.95), _heap(1))]


def slag_heap() -> list[Piece]:
    return [plates(Skin("gravel", 2.6, (0.22, 0.22, 0.26), 0.55), _heap(5))]


def ingots() -> list[Piece]:
    """A bundle a metre each way, laid crosswise."""
    stack = []
    for layer, row in product(range(6), range(3)):
        y, z = (row - 1) * 0.39, 0.1 + layer * 0.15
        section = [(y - 0.15, z), (y + 0.15, z), (y + 0.09, z + 0.15), (y - 0.09, z + 0.15)]
        corners = [(side * (0.56 - (up - z) / 3), across, up) for side in (-1, 1) for across, up in section]
        stack.append(Manifold.hull_points(corners).rotate((0, 0, 90 * layer)))
    return [
        plates(COPPER, *stack),
        plates(DARK, box((-0.4, 0.4), (-0.4, 0.4), (0.1, 0.84))),
        plates(TIMBER, *(box((x, x + 0.14), (-0.56, 0.56), (0, 0.1)) for x in (-0.5, 0.36))),
    ]


def _bell() -> list[Manifold]:
    side = [(0, 0.5), (0, 0.64), (0.1, 0.64), (0.14, 0.59), (0.9, 0.56), (1.35, 0.5), (1.52, 0.38), (1.6, 0)]
    cup = hoop([*side, (1.45, 0), (1.3, 0.42)], "z", 20)
    bands = [
        wire_ring(radius, z, 0.035) for z, radius in ((0.3, 0.58), (0.44, 0.575), (0.9, 0.555), (1.36, 0.49))
    ]
    loop = tube([(x, 0, z) for x, z in arc((0, 1.57), 0.17, 0, 180, 5)], 0.055, 5)
    bosses = [
        lathe([(0.47, 0.045), (0.72 - z / 9, 0.02)], "x", 3, (0, z)).rotate((0, 0, 90 * panel + 17 * column))
        for panel, column, z in product(range(4), range(4), (1.02, 1.14, 1.26))
    ]
    return [cup, *bands, loop, *bosses]


def temple_bell() -> list[Piece]:
    return [rounded(BRONZE, *_bell())]


def fallen_bell() -> list[Piece]:
    """With its mouth to +Y."""
    return [rounded(BRONZE, *(part.rotate((94, 0, 0)).translate((0, 0.8, 0.62)) for part in _bell()))]


def cable_coil() -> list[Piece]:
    """Stripped, and wound by hand."""
    turns = np.linspace(0, 14 * np.pi, 78)
    radii = 0.55 + 0.1 * np.sin(turns * 0.37) + 0.04 * np.sin(turns * 1.3)
    heights = 0.05 + turns / 130 + 0.03 * np.sin(turns * 0.8)
    return [
        rounded(
            COPPER, tube(np.column_stack([radii * np.cos(turns), radii * np.sin(turns), heights]), 0.045, 4)
        )
    ]


def lockers() -> list[Piece]:
    """Five, with their backs at the origin, and one left ajar."""
    doors, fittings = [], [box((-1.05, 1.05), (0, 0.45), (0, 1.85))]
    for number in range(5):
        hung = (0, 0, 24 * (number == 3)), (number * 0.42 - 1.04, 0.45, 0)
        doors.append(box((0, 0.4), (0, 0.02), (0.1, 1.83)).rotate(hung[0]).translate(hung[1]))
        slots = [box((0.1, 0.3), (0.02, 0.026), (z, z + 0.022)) for z in (1.55, 1.61, 1.67)]
        for part in (*slots, box((0.33, 0.36), (0.02, 0.05), (0.95, 1.1))):
            fittings.append(part.rotate(hung[0]).translate(hung[1]))
    return [plates(Skin(GREEN.texture, tint=(1.7, 1.7, 2.0)), *doors), plates(DARK, *fittings)]


def mess_table_bare() -> list[Piece]:
    """Along X, between two benches."""
    boards = [box((-1.2, 1.2), (-0.4, 0.4), (0.71, 0.76))]
    boards += [box((-1.2, 1.2), (y - 0.14, y + 0.14), (0.41, 0.45)) for y in (-0.72, 0.72)]
    legs = [bar((x, y, 0), (x, y * 0.4, 0.72), 0.05) for x, y in product((-0.95, 0.95), (-0.7, 0.7))]
    legs += [bar((x, -0.82, 0.39), (x, 0.82, 0.39), 0.05) for x in (-0.95, 0.95)]
    return [plates(TIMBER, *boards), rounded(DARK, *legs)]


def mess_table() -> list[Piece]:
    """With breakfast on it."""
    bowl = [(0.76, 0), (0.76, 0.04), (0.83, 0.09), (0.78, 0)]
    crockery = [hoop(bowl, "z", 8, at) for at in ((-0.7, 0.2), (0.1, -0.22), (0.75, 0.18))]
    crockery += [lathe([(0.76, 0.035), (0.86, 0.04)], "z", 6, at) for at in ((-0.5, 0.25), (0.32, -0.15))]
    kettle = lathe([(0.76, 0.1), (0.85, 0.12), (0.93, 0.07), (0.96, 0.015)], "z", 8, (-0.1, 0.08))
    china = Skin(PALE.texture, tint=(1.9, 1.9, 1.9), roughness=0.3)
    return [*mess_table_bare(), rounded(china, *crockery), rounded(COPPER, kettle)]
