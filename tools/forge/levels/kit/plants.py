"""Plants that a man can crouch in."""

import numpy as np

from forge.levels.kit import grime
from forge.levels.kit.site import Site


def grow(site: Site, name: str, x: float, y: float, z: float, random: np.random.Generator) -> None:
    site.prop(name, x, y, z, turn=random.uniform(0, 360), scale=round(random.uniform(0.8, 1.3), 2), solid=0)


def thickets(site: Site, places: tuple[tuple[float, float, float], ...], random: np.random.Generator) -> None:
    """Each is its middle and the heading of its length: a ring of bushes and tall grass, 4 m by 3."""
    for x, y, turn in places:
        plot = site.at(x, y, turn=turn)
        grime.patch(plot, "grass_patch", 4.6, 3.2)
        for step, angle in enumerate(np.linspace(0, 2 * np.pi, 7, endpoint=False)):
            east, north, _ = plot.place((1.35 * np.cos(angle), 0.75 * np.sin(angle), 0)) - site.origin
            grow(site, "susuki" if step % 3 == 1 else "bush", east, north, 0, random)
