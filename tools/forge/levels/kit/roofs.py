"""Pitched roofs, with their gables, gutters and trusses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening, glazing_bars, wall


@dataclass(frozen=True)
class Pitch:
    """A roof's section: from the eaves on one wall, over the ridge, to those `span` behind."""

    span: float
    eaves: float
    rise: float

    @property
    def ridge(self) -> float:
        return self.eaves + self.rise

    @property
    def rafter(self) -> float:
        return math.hypot(self.span / 2, self.rise)

    def height(self, across: float) -> float:
        return self.ridge - self.rise * abs(2 * across / self.span - 1)

    def slope(self, side: Site) -> Site:
        """The frame in which one slope is a wall: Z runs up it, and its front is the sky."""
        return side.at(z=self.eaves, lean=math.degrees(math.atan2(self.span / 2, self.rise)))


def roof(
    site: Site,
    x: Span,
    pitch: Pitch,
    overhang: float,
    texture: str,
    lights: Sequence[Opening] = (),
    **sides: str,
) -> None:
    """Both slopes, each with the roof lights, a gutter, and the ridge between them."""
    for side in (site, site.at(sum(x), pitch.span, turn=180)):
        slope = pitch.slope(side)
        wall(slope, x, (-0.1, 0), (-overhang, pitch.rafter), texture, lights, **sides)
        for light in lights:
            glazing_bars(slope, light, -0.08)
        _, y, z = side.axes.T @ (slope.place((0, 0, -overhang)) - side.origin)
        gutter(side, x, y, z)
    middle, top = pitch.span / 2, pitch.ridge
    site.moulding(
        x, [(middle - 0.25, top - 0.03), (middle, top + 0.24), (middle + 0.25, top - 0.03)], texture
    )


def gutter(site: Site, x: Span, y: float, z: float) -> None:
    profile = [(y + 0.04, z + 0.02), (y + 0.02, z - 0.13), (y - 0.1, z - 0.13), (y - 0.16, z + 0.02)]
    site.moulding(x, profile, "metal_green")


def downpipe(site: Site, x: float, z: Span, reach: float) -> None:
    """From a gutter `reach` out from the wall, back to the wall and down to a shoe."""
    bottom, top = z
    path = [(x, -reach, top), (x, -0.16, top - 0.55), (x, -0.16, bottom + 0.2), (x, -0.34, bottom + 0.06)]
    for start, end in pairwise(path):
        site.tube(start, end, 0.06, "metal_green", sides=6)


def gable(
    site: Site, pitch: Pitch, thickness: float, texture: str, parapet: float = 0.0, **sides: str
) -> None:
    """The triangle over an end wall. With a `parapet` it stands that far above the roof, under a coping."""
    line = [(x, pitch.height(x) + parapet) for x in (0, pitch.span / 2, pitch.span)]
    site.slab([(0, pitch.eaves), *line, (pitch.span, pitch.eaves)], (0, thickness), texture, **sides)
    if not parapet:
        return
    for foot in (-0.3, pitch.span + 0.3):
        rake = [(foot, pitch.height(foot) + parapet), line[1]]
        site.slab([*rake, *((x, z + 0.2) for x, z in rake)], (-0.16, thickness + 0.1), "concrete")
        site.slab([*rake, *((x, z - 0.36) for x, z in rake)], (-0.08, 0), "brick_grey")
        site.box(
            around(foot, 0.7),
            (-0.2, thickness + 0.14),
            (pitch.eaves - 0.05, pitch.eaves + parapet + 0.2),
            "concrete",
        )


def truss(site: Site, pitch: Pitch, texture: str, panels: int = 8) -> None:
    """A tie, two rafters and a zigzag between them, spanning along Y."""
    below, middle = 0.32, pitch.span / 2
    tie = pitch.eaves - below
    site.box(around(0, 0.16), (0.2, pitch.span - 0.2), around(tie, 0.18), texture)
    for foot in (0.2, pitch.span - 0.2):
        site.beam((0, foot, pitch.height(foot) - below), (0, middle, pitch.ridge - below), 0.16, 0.2, texture)
    nodes = [pitch.span * step / panels for step in range(1, panels)]
    zigzag = [(0, y, tie if step % 2 == 0 else pitch.height(y) - below) for step, y in enumerate(nodes)]
    for start, end in pairwise(zigzag):
        site.beam(start, end, 0.08, 0.1, texture)


def purlins(site: Site, x: Span, pitch: Pitch, count: int, texture: str) -> None:
    for side in (site, site.at(sum(x), pitch.span, turn=180)):
        for step in range(count):
            pitch.slope(side).box(x, (0, 0.2), around(pitch.rafter * (step + 0.6) / count, 0.09), texture)
