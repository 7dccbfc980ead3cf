"""What is cut, moulded or printed into a surface, too fine to spend triangles on. In millimetres.

A region says how far outside it each texel lies. A touch changes a coat within one.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from skimage.measure import points_in_poly

from forge.modelling.marks import distance_to_line, distance_to_repeat, lettering
from forge.modelling.noise import noise
from forge.modelling.outlines import filleted
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.modelling.shapes import Axis, Span
from forge.weapons.forms import Corners
from mozu.core.arrays import F32

Region = Callable[[Texels], F32]
Touch = Callable[[Coat, Texels], Coat]

WHITE, RED, YELLOW, BLACK = (208, 205, 192), (186, 44, 32), (196, 166, 66), (22, 22, 23)
_ANYWHERE = (-1e4, 1e4)


def finished(paint: Paint, *touches: Touch) -> Paint:
    """The touches are placed where the part was modelled, and go with it if it is moved."""

    def with_touches(texels: Texels) -> Coat:
        coat = paint(texels)
        for touch in touches:
            coat = touch(coat, replace(texels, position=texels.local))
        return coat

    return with_touches


def zone(x: Span = _ANYWHERE, y: Span = _ANYWHERE, z: Span = _ANYWHERE) -> Region:
    low, high = np.array([x, y, z], np.float32).T
    return lambda texels: np.maximum(low - texels.position, texels.position - high).max(axis=1)


def spot(centre: ArrayLike, radius: float) -> Region:
    return lambda texels: distance_to_line(texels.position, centre, centre) - radius


def stroke(side: ArrayLike, radius: float) -> Region:
    """A line with round ends through a side view's points, on both flanks."""
    legs = list(pairwise(np.asarray(side)))
    return lambda texels: np.min([distance_to_line(texels.position[:, 1:], *leg) for leg in legs], 0) - radius


def panel(side: Corners) -> Region:
    """An outline in the side view, on both flanks."""
    outline = filleted(side, steps=2)
    to_edge = stroke([*outline, outline[0]], 0)
    return lambda texels: to_edge(texels) * np.where(points_in_poly(texels.position[:, 1:], outline), -1, 1)


def either(*regions: Region) -> Region:
    return lambda texels: np.min([region(texels) for region in regions], axis=0)


def cover(region: Region, texels: Texels) -> F32:
    return ramp(region(texels), 0.7 * texels.size, -0.7 * texels.size)


def embossed(region: Region, height: float, slope: float = 1.2) -> Touch:
    """Raised, or sunk if `height` is negative. Dirt lies at the foot of the slope and its top is rubbed."""

    def touch(coat: Coat, texels: Texels) -> Coat:
        outside = region(texels)
        rise = ramp(outside, slope, -slope)
        foot, brow = (ramp(np.abs(outside - way * np.sign(height) * slope), slope, 0) for way in (0.7, -0.7))
        return coat.raised(height * rise).shaded(1 - 0.3 * foot + 0.22 * brow - 0.14 * rise * (height < 0))

    return touch


def grooved(region: Region, across: Axis, spacing: float, depth: float = 0.4) -> Touch:
    def touch(coat: Coat, texels: Texels) -> Coat:
        to_groove = distance_to_repeat(texels.position[:, "xyz".index(across)], spacing)
        inside, cut = cover(region, texels), ramp(to_groove, 0.36 * spacing, 0.05 * spacing)
        return coat.raised(-depth * cut * inside).shaded(1 + inside * (0.12 - 0.55 * cut))

    return touch


def chequered(region: Region, spacing: float = 3.6) -> Touch:
    def touch(coat: Coat, texels: Texels) -> Coat:
        _, y, z = texels.position.T
        to_cut = np.minimum(
            distance_to_repeat(y + 0.7 * z, spacing), distance_to_repeat(y - z, 1.2 * spacing)
        )
        inside = cover(region, texels)
        coat = coat.raised(inside * (0.35 * to_cut - 0.12 * spacing)).roughened(0.1 * inside)
        return coat.shaded(1 - 0.42 * inside * ramp(to_cut, 0.22 * spacing, 0))

    return touch


def stippled(region: Region) -> Touch:
    def touch(coat: Coat, texels: Texels) -> Coat:
        inside, grit = cover(region, texels), noise(texels.position, max(0.7, 1.5 * texels.size), 1, seed=13)
        coat = coat.raised(inside * (0.16 * grit - 0.25)).roughened(0.18 * inside)
        return coat.shaded(1 + inside * (0.12 * grit - 0.1))

    return touch


def dabbed(region: Region, color: ArrayLike) -> Touch:
    return lambda coat, texels: coat.under(Coat(color, 0.6), cover(region, texels) * _surviving(texels))


def label(text: str, facing: str, centre: ArrayLike, height: float, color: ArrayLike = WHITE) -> Touch:
    """Printed, or engraved and filled with paint."""

    def touch(coat: Coat, texels: Texels) -> Coat:
        ink = lettering(texels, text, facing, centre, height, bold=2)
        return coat.under(Coat(color, 0.7), 0.85 * ink * _surviving(texels))

    return touch


def moulded(text: str, facing: str, centre: ArrayLike, height: float, relief: float = 0.25) -> Touch:
    """Letters of the surface's own stuff, standing out, or struck in if `relief` is negative."""

    def touch(coat: Coat, texels: Texels) -> Coat:
        letters = lettering(texels, text, facing, centre, height, bold=2)
        return coat.raised(relief * letters).shaded(1 + 0.55 * letters)

    return touch


def _surviving(texels: Texels) -> F32:
    return 1 - 0.4 * ramp(noise(texels.position, 5, 4, seed=14), 0.2, 1.1)
