"""What farmers, woodcutters and the weather have left about."""

import numpy as np
from manifold3d import Manifold

from forge.missions.valley.models.joinery import Joinery
from forge.modelling.shapes import box, lathe, loft, ring, rod, tube
from mozu.level.scenery.light_tracing import spiral


def rice_rack() -> Joinery:
    """Six metres of sheaves, drying over a pole. It hides a man, but stops no bullet."""
    random, model = np.random.default_rng(31), Joinery()
    model.add(rod("x", (-3.3, 3.3), 0.04, at=(0, 1.5), sides=5), "wood_bark", crease=80)
    for x in (-3.05, 3.05):
        for side in (-1, 1):
            model.add(
                tube([(x, 0.7 * side, -0.3), (x, -0.14 * side, 1.85)], 0.035, 4), "wood_bark", crease=100
            )
    sheaf = np.array(
        [(-0.3, 0.45), (-0.24, 1.1), (-0.08, 1.55), (0, 1.74), (0.08, 1.55), (0.24, 1.1), (0.3, 0.45)]
    )
    rings = [
        ring(sheaf * (1 - 0.35 * (number % 2), 1) + random.normal(0, (0.012, 0.045), sheaf.shape), "x", x)
        for number, x in enumerate(np.linspace(-2.85, 2.85, 33))
    ]
    model.add(loft(rings), "wood_straw", crease=100)
    return model


def straw_stack() -> Joinery:
    model = Joinery()
    profile = [(-0.2, 0.62), (0.8, 0.68), (0.76, 0.8), (1.45, 0.14), (1.52, 0.08), (1.75, 0.17)]
    model.add(lathe(profile, "z", 10), "wood_straw", crease=50)
    return model


def log_pile() -> Joinery:
    """4 m along Y, and chest high."""
    random, model = np.random.default_rng(32), Joinery()
    for row, count in enumerate((5, 4, 3)):
        for x in (np.arange(count) - (count - 1) / 2) * 0.48:
            radius, end = random.uniform(0.21, 0.26), random.uniform(1.8, 2.15)
            lying = (90, 0, 0), (x, random.normal(0, 0.1), 0.2 + 0.4 * row)
            model.add(
                rod("z", (-end, end), radius, sides=8).rotate(lying[0]).translate(lying[1]),
                "wood_bark",
                crease=50,
            )
            heart = rod("z", (-end - 0.01, end + 0.01), radius * 0.86, sides=8)
            model.add(heart.rotate(lying[0]).translate(lying[1]), "wood_plywood", crease=50)
    return model


def skiff() -> Joinery:
    def hull(inset: float) -> Manifold:
        stations = ((-2.2, 0.42, 0.1), (-1.2, 0.62, 0), (0.4, 0.62, 0), (1.6, 0.42, 0.1), (2.6, 0.1, 0.36))
        rings = []
        for y, half, sheer in stations:
            top, keel = 0.32 + sheer * 0.6 + inset, -0.02 + sheer + inset
            section = [(inset - half, top), (-0.6 * half, keel), (0.6 * half, keel), (half - inset, top)]
            rings.append(ring(section, "y", y * (1 - inset / 2)))
        return loft(rings)

    model = Joinery()
    model.add(hull(0) - hull(0.05), "wood_old", crease=30)
    for y in (-1.1, 0.6):
        model.add(box((-0.54, 0.54), (y - 0.12, y + 0.12), (0.22, 0.26)), "wood_planks")
    return model


def crag() -> Joinery:
    """A stack of weathered beds, 6 m high."""
    random, model, rock = np.random.default_rng(33), Joinery(), Manifold()
    for z, half in ((-0.8, 2.9), (1.0, 2.6), (2.5, 2.3), (3.9, 1.8), (5.0, 1.2)):
        for _ in range(2):
            lump = np.sign(ways := spiral(22) + random.normal(0, 0.16, (22, 3))) * np.abs(ways) ** 0.55
            place = (*random.normal(0, 0.3 * half, 2), z + random.normal(0, 0.25))
            rock += Manifold.hull_points(lump * (half * 0.8, half * 0.7, 1.25) + place)
    model.add(rock.simplify(0.08), "rock", (0.8, 0.8, 0.78), 50)
    return model


def dripstones() -> Joinery:
    """They hang from about their origin."""
    random, model = np.random.default_rng(34), Joinery()
    for length in np.linspace(0.7, 2.0, 8):
        profile = [
            (-length, 0.01),
            (-0.55 * length, 0.055 * length),
            (-0.1, 0.12 * length),
            (0.9, 0.3 * length),
        ]
        model.add(
            lathe(profile, "z", 6, at=random.normal(0, 0.6, 2).tolist()), "rock", (0.95, 0.88, 0.78), 80
        )
    return model
