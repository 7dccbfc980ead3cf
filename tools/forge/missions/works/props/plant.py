"""The vessels and machines that make copper."""

import numpy as np
from manifold3d import Manifold

from forge.missions.works.props.fabric import (
    COPPER,
    DARK,
    GREEN,
    MOLTEN,
    PALE,
    PLATE,
    RED,
    RUST,
    YELLOW,
    Piece,
    Skin,
    bar,
    bars,
    circle,
    plates,
    round_railing,
    rounded,
    wire_ring,
)
from forge.modelling.outlines import arc
from forge.modelling.shapes import box, extrude, hoop, lathe, rod, tube

LADLE_HEIGHT = 2.1
CONVERTER_AXIS = 3.4
CYCLONE_HEIGHT = 15.0
DUCT_LENGTH = 6.0  # at a scale of 1, at which the radius is 1 m and a bend's legs are 2 m


def converter() -> list[Piece]:
    """A barrel that lies along Y on two riding rings, rolled over so that its mouth looks along -X."""

    def rolled(solid: Manifold) -> Manifold:
        return solid.rotate((0, -68, 0)).translate((0, 0, CONVERTER_AXIS))

    barrel = lathe([(-4.3, 0.7), (-4.15, 1.5), (-3.8, 2.1), (3.8, 2.1), (4.15, 1.5), (4.3, 0.7)], "y", 24)
    mouth = hoop([(1.5, 1.45), (2.7, 1.1), (2.72, 1.25), (2.95, 1.22), (2.95, 0.92), (1.5, 0.8)], "z", 14)
    rings = [rod("y", (y - 0.2, y + 0.2), 2.42, sides=24) for y in (-2.9, 2.9)]
    teeth = [(2.42 + 0.18 * (step // 2 % 2)) * point[:2] for step, point in enumerate(circle(1, 0, 72))]
    cradle = [(-2.6, 0), (2.6, 0), (2.1, 1.5), (0, 0.8), (-2.1, 1.5)]
    stands = [extrude(cradle, "y", (y - 0.45, y + 0.45)) for y in (-2.9, 2.9)]
    rollers = [rod("y", (y - 0.55, y + 0.55), 0.42, (x, 1.4), 10) for x in (-1.9, 1.9) for y in (-2.9, 2.9)]
    wind_main = [tube([(-1.55, -2.5, 1.95), (-1.55, 2.5, 1.95)], 0.2)]
    return [
        plates(PLATE, rolled(barrel)),
        plates(RUST, rolled(mouth), *rollers),
        plates(DARK, *map(rolled, rings), *stands),
        rounded(DARK, rolled(extrude(teeth, "y", (-3.55, -3.25))), *wind_main),
        rounded(MOLTEN, rolled(rod("z", (2, 2.7), 0.93))),
    ]


def _pot() -> list[Piece]:
    wall = [
        (0, 0),
        (0, 0.75),
        (0.3, 1.0),
        (1.9, 1.25),
        (1.92, 1.38),
        (2.1, 1.38),
        (2.1, 1.14),
        (1.6, 1.05),
        (1.6, 0),
    ]
    band = [rod("z", (1.15, 1.45), 1.27, sides=18), rod("x", (-1.6, 1.6), 0.16, (0, 1.3), 8)]
    return [plates(RUST, hoop(wall, "z", 18)), plates(DARK, *band)]


def ladle() -> list[Piece]:
    """Full, with its bail up. The bail's eye is 4 m above the foot."""
    bail = bars([(-1.5, 0, 1.2), (-1.5, 0, 3.2), (0, 0, 4), (1.5, 0, 3.2), (1.5, 0, 1.2)], 0.2)
    bail += [bar((-1.5, 0, 3.2), (1.5, 0, 3.2), 0.2)]
    return [
        *_pot(),
        rounded(DARK, *bail),
        rounded(MOLTEN, lathe([(1.7, 1.1), (2.08, 1.15), (2.2, 0.6)], "z")),
    ]


def cold_ladle() -> list[Piece]:
    return _pot()


def casting_wheel() -> list[Piece]:
    """A turntable of moulds, poured at +X, whose plates cool as they go round."""
    turns = [(0, 0, 30 * step) for step in range(12)]
    moulds = [box((2.75, 4.2), (-0.62, 0.62), (0.55, 0.85)).rotate(turn) for turn in turns]
    cast = [box((2.92, 4.05), (-0.47, 0.47), (0.8, 0.87)).rotate(turn) for turn in turns]
    hot, cold, cooling = cast[:3] + cast[9:], cast[3:6], cast[6:9]
    hub = lathe([(0, 3.6), (0.55, 3.8), (0.6, 1.0), (1.3, 0.8), (1.35, 0.3), (2.6, 0.25)], "z", 18)
    stays = [bar((0, 0, 2.5), foot, 0.06) for foot in circle(2.7, 0.7, 6)]
    return [
        plates(DARK, hub),
        plates(RUST, *moulds),
        rounded(YELLOW, *stays),
        rounded(MOLTEN, *hot),
        rounded(Skin(MOLTEN.texture, tint=(1.0, 0.25, 0.2), glow=1.6), *cooling),
        plates(COPPER, *cold),
    ]


def cyclone() -> list[Piece]:
    """A dust separator on four legs, with its outlet on top."""
    body = [(2.2, 0.3), (3, 0.35), (8, 2.3), (13, 2.3), (13.6, 1.0), (CYCLONE_HEIGHT, 1.0)]
    feet, knees, heads = (circle(2.45, z, 4) for z in (0, 4.4, 8.4))
    legs = [bar(foot, head, 0.28) for foot, head in zip(feet, heads, strict=True)]
    for start, end in (
        (knees, np.roll(heads, 1, 0)),
        (heads, np.roll(knees, 1, 0)),
        (knees, np.roll(knees, 1, 0)),
    ):
        legs += [bar(a, b, 0.1) for a, b in zip(start, end, strict=True)]
    hoops = [wire_ring(2.28, z, 0.2) for z in (8.2, 10.6, 12.9)]
    return [plates(PALE, lathe(body, "z", 20)), rounded(RED, *legs, *hoops, *round_railing(2.2, 13, 10))]


def tank() -> list[Piece]:
    """For acid: 10 m across, with a stair wound round it."""
    shell = lathe([(0, 5), (9, 5), (9.05, 5.1), (10.1, 0.7), (10.6, 0.7)], "z", 28)
    winding = [
        (5.45 * np.cos(turn), 5.45 * np.sin(turn), z) for turn, z in np.linspace((2.9, 0.2), (5.2, 9), 10)
    ]
    stair = [tube(winding, 0.3, 4), tube(np.add(winding, (0, 0, 1.1)) * (1.04, 1.04, 1), 0.04, 4)]
    stair += [bar(step, np.add(step, (0, 0, 1.1)) * (1.04, 1.04, 1), 0.05) for step in winding]
    hoops = [wire_ring(4.99, z, 0.14, 28) for z in (0.2, 3, 6)]
    return [plates(PALE, shell), rounded(RUST, *hoops, *stair, *round_railing(4.9, 9, 14))]


def duct() -> list[Piece]:
    """From the origin along +Y."""
    flanges = [rod("y", (y, y + 0.14), 1.1, sides=16) for y in (0, DUCT_LENGTH / 2)]
    return [plates(PLATE, rod("y", (0, DUCT_LENGTH), 1, sides=16)), plates(RUST, *flanges)]


def duct_bend() -> list[Piece]:
    """It rises from 2 m below the origin, and leaves 2 m along +Y."""
    path = [(0, 0, -2.2), *((0, y, z) for y, z in arc((2, -2), 2, 180, 90, 5)), (0, 2.2, 0)]
    return [plates(PLATE, tube(path, 1, 16)), plates(RUST, rod("z", (-2.2, -2.05), 1.1, sides=16))]


def hopper_wagon() -> list[Piece]:
    """Loaded, on a track along X whose rails are at the origin's height."""
    section = [(-0.5, 0.75), (0.5, 0.75), (1.35, 1.7), (1.35, 2.7), (-1.35, 2.7), (-1.35, 1.7)]
    body = extrude(section, "x", (-3, 3)) ^ extrude(
        [(-1.7, 0.7), (1.7, 0.7), (3, 1.9), (3, 3), (-3, 3), (-3, 1.9)], "y", (-2, 2)
    )
    frame = [box((-3.5, 3.5), (-1.1, 1.1), (0.75, 1.0)), box((-3.08, 3.08), (-1.43, 1.43), (2.62, 2.76))]
    frame += [box((x - 0.5, x + 0.5), (-1.0, 1.0), (0.32, 0.75)) for x in (-2.1, 2.1)]
    wheels = [rod("y", (y - 0.07, y + 0.07), 0.45, (x, 0.45)) for x in (-2.1, 2.1) for y in (-0.76, 0.76)]
    ribs = [bar((x, y * 0.8, 1), (x, y, 1.7), 0.1) for x in (-2.95, -1, 1, 2.95) for y in (-1.37, 1.37)]
    ribs += [bar((x, y, 1.7), (x, y, 2.65), 0.1) for x in (-2.95, -1, 1, 2.95) for y in (-1.37, 1.37)]
    load = (
        Manifold.sphere(1, 12).scale((3.1, 1.35, 0.6)).translate((0, 0, 2.65)).trim_by_plane((0, 0, 1), 2.75)
    )
    ore = Skin("gravel", tint=(0.8, 0.55, 0.4), roughness=0.95)
    return [
        plates(GREEN, body),
        plates(DARK, *frame),
        plates(RUST, *wheels),
        rounded(DARK, *ribs),
        plates(ore, load),
    ]
