"""Walls with openings, and what dresses them: windows, doors, pilasters and cornices."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from forge.levels.kit import grime
from forge.levels.kit.site import Site, Span, around

PANE_M = 0.5  # in the texture of glazing bars


@dataclass(frozen=True)
class Opening:
    middle: float
    width: float
    bottom: float
    top: float
    rise: float = 0.0  # of its arch, if it has one, which stays below `top`
    segments: int = 4

    @property
    def x(self) -> Span:
        return around(self.middle, self.width)

    def arch(self, outset: float = 0.0) -> list[Span]:
        """Points along the arch from left to right, `outset` clear of it."""
        radius = (self.width**2 / 4 + self.rise**2) / (2 * self.rise)
        reach = np.arcsin(min(self.width / 2 / radius, 1))
        return [
            (
                self.middle + (radius + outset) * np.sin(angle),
                self.top - radius + (radius + outset) * np.cos(angle),
            )
            for angle in np.linspace(-reach, reach, self.segments + 1)
        ]


def wall(
    site: Site, x: Span, y: Span, z: Span, texture: str, openings: Sequence[Opening] = (), **sides: str
) -> None:
    """As few boxes as leave the openings clear. `arch` fills in the corners of those that rise."""
    cuts = sorted({*x, *(edge for opening in openings for edge in opening.x if x[0] < edge < x[1])})
    begun: dict[Span, float] = {}
    for left, right in [*pairwise(cuts), (x[1], x[1])]:
        heights = _solid_heights(z, openings, (left + right) / 2) if right > left else []
        for ended in [height for height in begun if height not in heights]:
            site.box((begun.pop(ended), left), y, ended, texture, **sides)
        for height in heights:
            begun.setdefault(height, left)


def _solid_heights(z: Span, openings: Sequence[Opening], x: float) -> list[Span]:
    gaps = sorted((each.bottom, each.top) for each in openings if each.x[0] < x < each.x[1])
    edges = np.clip([z[0], *(edge for gap in gaps for edge in gap), z[1]], *z).tolist()
    return [(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True) if high - low > 1e-6]


def arch(site: Site, opening: Opening, y: Span, depth: float, texture: str) -> None:
    """A ring of bricks on end. It must be deeper than the arch rises, or have `spandrels` behind it."""
    for inner, outer in zip(pairwise(opening.arch()), pairwise(opening.arch(depth)), strict=True):
        brush = site.slab([*inner, *outer], y, texture)
        (left, low), (right, high) = inner
        along = np.array([right - left, 0, high - low]) / np.hypot(right - left, high - low)
        site.pin(brush, (left, 0, low), np.cross(along, (0, 1, 0)), along)


def spandrels(site: Site, opening: Opening, y: Span, texture: str) -> None:
    for start, end in pairwise(opening.arch()):
        site.slab([start, end, (start[0], opening.top + 0.01), (end[0], opening.top + 0.01)], y, texture)


def head(site: Site, opening: Opening, thickness: float) -> None:
    """What carries the wall over an opening: an arch or a lintel."""
    y = (-0.04, thickness + 0.03)
    if opening.rise:
        arch(site, opening, y, opening.rise + 0.16, "brick_grey")
    else:
        site.box(
            around(opening.middle, opening.width + 0.4), y, (opening.top, opening.top + 0.26), "concrete"
        )


def sill(site: Site, opening: Opening, thickness: float) -> None:
    z, inside = opening.bottom, thickness + 0.04
    profile = [(-0.1, z - 0.12), (-0.1, z - 0.02), (0.1, z + 0.03), (inside, z + 0.03), (inside, z - 0.12)]
    site.moulding(around(opening.middle, opening.width + 0.24), profile, "concrete")


def glazing_bars(site: Site, opening: Opening, y: float, glazed: bool = True) -> None:
    """A whole number of small panes."""
    z, height = (opening.bottom, opening.top), opening.top - opening.bottom
    if glazed:
        site.box(opening.x, (y + 0.02, y + 0.03), z, "glass")
    bars = site.illusion.box(opening.x, (y, y + 0.01), z, "skip", front="metal_window", back="metal_window")
    across, down = (round(size / PANE_M) * PANE_M / size for size in (opening.width, height))
    site.pin(bars, (opening.x[0], y, opening.top), (across, 0, 0), (0, 0, -down))


def works_window(site: Site, opening: Opening, thickness: float) -> None:
    head(site, opening, thickness)
    sill(site, opening, thickness)
    glazing_bars(site, opening, thickness / 2)
    grime.drips(site.at(z=opening.bottom - 0.09), around(opening.middle, opening.width + 0.4), 1.4)


def frame(site: Site, opening: Opening, y: Span, width: float, texture: str) -> None:
    """Two jambs and a head, just inside the opening."""
    clear = Opening(opening.middle, opening.width - 2 * width, opening.bottom, opening.top - width)
    wall(site, opening.x, y, (opening.bottom, opening.top), texture, [clear])


def casement(site: Site, opening: Opening, thickness: float, texture: str) -> None:
    """A house's window, with a mullion and a transom."""
    z, y = (opening.bottom, opening.top), (0.09, 0.16)
    head(site, opening, thickness)
    sill(site, opening, thickness)
    frame(site, opening, y, 0.07, texture)
    site.box(around(opening.middle, 0.06), y, z, texture)
    for height in (opening.bottom + 0.06, opening.top - 0.45):
        site.box(opening.x, y, around(height, 0.06), texture)
    site.box(opening.x, (0.12, 0.13), z, "glass")


def roller_door(site: Site, opening: Opening, thickness: float, clearance: float) -> None:
    """A shutter whose lower edge hangs `clearance` above the floor."""
    head(site, opening, thickness)
    frame(site, opening, (-0.03, thickness + 0.03), 0.1, "metal_green")
    edge = opening.bottom + clearance
    site.box(opening.x, (0.2, 0.23), (edge, opening.top), "metal_shutter")
    site.box(opening.x, (0.17, 0.26), (edge, edge + 0.12), "metal_hazard")
    left, right = opening.x
    y, z = thickness + 0.25, opening.top + 0.2
    site.tube((left - 0.1, y, z), (right + 0.1, y, z), 0.26, "metal_green")


def pilaster(site: Site, x: float, z: Span, width: float, proud: float, texture: str) -> None:
    """A shaft with a weathered cap."""
    site.box(around(x, width), (-proud, 0), z, texture)
    profile = [(0, z[1]), (-proud - 0.06, z[1]), (-proud - 0.06, z[1] + 0.12), (0, z[1] + 0.3)]
    site.moulding(around(x, width + 0.12), profile, "concrete")


def plinth(site: Site, x: Span, top: float, proud: float, texture: str) -> None:
    site.moulding(x, [(0, -0.3), (-proud, -0.3), (-proud, top - proud), (0, top)], texture)


def cornice(site: Site, x: Span, top: float, texture: str, steps: int = 2) -> None:
    """Courses that step out towards the top, and return round the corners."""
    for step in range(steps):
        proud = 0.09 * (steps - step)
        site.box(
            (x[0] - proud, x[1] + proud), (-proud, 0), (top - 0.22 * (step + 1), top - 0.22 * step), texture
        )


def coping(site: Site, x: Span, y: Span, z: float) -> None:
    front, back = y[0] - 0.06, y[1] + 0.06
    profile = [(front, z), (front, z + 0.08), (sum(y) / 2, z + 0.17), (back, z + 0.08), (back, z)]
    site.moulding(x, profile, "concrete")
