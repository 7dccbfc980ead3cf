"""Banks of earth, and what grows on them."""

from itertools import pairwise

import numpy as np

from forge.levels.firing_range.plan import GROUND
from forge.levels.kit import grime
from forge.levels.kit.site import Site, Span, around

# A bank's section, as shares of its half width and of its height.
_SECTION = np.array([(-1, 0), (-0.5, 0.68), (-0.18, 0.97), (0.18, 0.97), (0.5, 0.68), (1, 0)])
_SPREAD = 1.55  # its half width, in heights


def bank(site: Site, x: Span, height: float, face: str = "grass") -> None:
    """Along X, with an uneven crest and ends that run out beyond `x`. Its front is of `face`."""
    random = np.random.default_rng(round(abs(x[1] * height)))
    stations = np.linspace(*x, min(round((x[1] - x[0]) / (2.5 * height)), 14) + 2)
    sections = [
        [(at, y, z + GROUND) for y, z in _SECTION * (_SPREAD, 1) * height * random.uniform(0.88, 1.12)]
        for at in stations
    ]
    toes = [
        [
            (end + way * height * _SPREAD * np.cos(angle), height * _SPREAD * np.sin(angle), GROUND)
            for angle in (-0.9, -0.3, 0.3, 0.9)
        ]
        for end, way in zip(x, (-1, 1), strict=True)
    ]
    for near, far in pairwise([toes[0], *sections, toes[1]]):
        brush = site.hull(np.round([*near, *far], 2), "grass")
        for side in brush:
            if np.cross(side.u, side.v) @ site.axes[:, 1] > 0.3:
                side.texture = face


def revetment(site: Site, x: Span, height: float) -> None:
    """Old sleepers between steel posts, which hold back the foot of a bank."""
    site.box(x, (0, 0.25), (GROUND, height), "wood_old")
    foot = [(end, y, GROUND) for end in x for y in (0.25, 3.5)]
    crest = [(end, y, height - 0.08) for end in (x[0] + 0.1, x[1] - 0.1) for y in (0.25, 1.6)]
    site.hull([*foot, *crest], "dirt", top="grass", back="grass")
    grime.damp(site.at(z=GROUND), x, 0.8)
    for post in np.linspace(*x, round((x[1] - x[0]) / 2.6) + 1):
        site.box(around(post, 0.16), (-0.12, 0), (GROUND, height + 0.2), "metal_rust")


def plant(site: Site, name: str, start: Span, end: Span, count: int, scale: float, z: float = GROUND) -> None:
    """A loose row, of mixed sizes."""
    random = np.random.default_rng(round(abs(7 * start[0] + 13 * end[1]) + count))
    for share in (np.arange(count) + random.uniform(0.15, 0.85, count)) / count:
        x, y = np.add(start, np.subtract(end, start) * share) + random.normal(0, 0.35 * scale, 2)
        size = round(scale * random.uniform(0.75, 1.25), 2)
        site.prop(name, x, y, z, turn=random.uniform(0, 360), scale=size, solid=0)
