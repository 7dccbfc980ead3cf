"""Hair and ears, which keep still, and so are sculpted and baked with the body."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.people import weights
from forge.people.fabrics import Color
from forge.people.fields import Field, Loft, blend, capsule, ellipsoid, outline, union
from forge.people.portraits.features import CRANIUM, Features
from forge.people.sculpture import Layer, Piece
from mozu.core.arrays import F32, Vec

Combing = Callable[[F32], F32]  # the same all along a strand, and 1 more for each lock

ON_THE_HEAD = weights.rigid("head")

_TEMPLES = Loft(
    (1.575, 0, 0.005, 0.069, 0.07), (1.61, 0, 0, 0.0735, 0.086), (1.66, 0, 0, 0.0735, 0.086), squareness=2.5
)
_SCALP = union(blend(0.02, CRANIUM, ellipsoid((0.06, 0.062, 0.06)).at((0, -0.014, 1.598))), _TEMPLES.field)
_ROUND_THE_EAR = (0.017, 1.611), (0.014, 1.634), (0.0, 1.644), (-0.02, 1.636), (-0.034, 1.595), (-0.05, 1.572)


def _hairline(*front: tuple[float, float]) -> Field:
    """As seen from the side, from the brow to the sideburn."""
    return outline("yz", *front, *_ROUND_THE_EAR, (-0.2, 1.54), (-0.2, 1.8), (0.2, 1.8))


_SHORT = _hairline((0.2, 1.7), (0.058, 1.688), (0.046, 1.662), (0.033, 1.644), (0.026, 1.612))
_RECEDING = _hairline(
    (0.2, 1.73), (0.066, 1.704), (0.036, 1.696), (0.038, 1.66), (0.028, 1.64), (0.026, 1.61)
)


def _from(crown: Vec, axis: str, locks: int) -> Combing:
    """Strands that fan out from a line through the crown."""
    one, other = (row for row in range(3) if row != "xyz".index(axis))
    return lambda p: np.arctan2(p[one] - crown[one], p[other] - crown[other]) * locks / (2 * np.pi)


_DOWN, _BACK = _from((0, -0.02, 0), "z", 30), _from((0, 0, 1.62), "y", 30)


def _combed(color: Color, mass: Field, combing: Combing, depth: float = 0.0018) -> Layer:
    def wander(p: F32) -> F32:
        return combing(p) + 0.3 * noise(p.T, 0.035, octaves=1, seed=44)

    def ridges(p: F32) -> F32:
        return np.sqrt(np.sin(np.pi * wander(p)) ** 2 + 0.03)

    def paint(texels: Texels) -> Coat:
        p = texels.position.T
        strands = noise(np.column_stack([5 * wander(p), 14 * p[1], 14 * p[2]]), 1.0, octaves=2, seed=40)
        lit = 0.2 * (ridges(p) - 0.7) + 0.11 * strands
        return Coat(color, 0.62).shaded(1 + lit).tinted(np.add(color, 60), np.maximum(lit, 0))

    return Layer(mass.raised(lambda p: depth * (ridges(p) - 0.6)), paint)


def _cap(line: Field, top: float, sides: float) -> Field:
    """It thins towards its edge, so that it grows out of the skin."""

    def depth(p: F32) -> F32:
        return (sides + (top - sides) * ramp(p[2], 1.63, 1.71)) * (
            0.45 + 0.55 * ramp(line.distance(p), 0, -0.016)
        )

    return _SCALP.raised(depth).within(line, 0.003)


def _lock(*points: tuple[float, float, float, float]) -> Field:
    """Through places, each with a radius."""
    return union(*(capsule(a[:3], b[:3], a[3], b[3]) for a, b in pairwise(points)))


def cropped(color: Color) -> list[Layer]:
    """To go under a hat."""
    return [_combed(color, _cap(_SHORT, 0.003, 0.0036), _DOWN, 0.001)]


def swept_back(color: Color) -> list[Layer]:
    wave = ellipsoid((0.054, 0.064, 0.03)).at((0, 0.014, 1.714), (-8, 0, 0))
    wings = ellipsoid((0.018, 0.048, 0.026)).at((0.068, -0.026, 1.665), (14, 0, -10)).paired()
    return [_combed(color, blend(0.014, _cap(_RECEDING, 0.009, 0.007), wave, wings), _BACK)]


def side_parting(color: Color) -> list[Layer]:
    sweep = ellipsoid((0.056, 0.062, 0.026)).at((0.012, 0.034, 1.716), (-16, 14, 0))
    combing = _from((-0.035, 0, 1.66), "x", 26)
    return [_combed(color, blend(0.01, _cap(_SHORT, 0.009, 0.006), sweep), combing)]


def _side_locks() -> Field:
    return _lock(
        (0.062, 0.04, 1.68, 0.012), (0.075, 0.03, 1.635, 0.008), (0.071, 0.034, 1.585, 0.003)
    ).paired()


def _fringe(color: Color) -> list[Layer]:
    """Parted over the left eye, with a lock down before each ear."""
    locks = [
        _lock(
            (-0.02, 0.062, 1.72, 0.014),
            (0.016, 0.083, 1.695, 0.014),
            (0.05, 0.074, 1.668, 0.01),
            (0.069, 0.048, 1.645, 0.004),
        ),
        _lock((-0.024, 0.062, 1.718, 0.012), (-0.048, 0.068, 1.688, 0.012), (-0.069, 0.046, 1.65, 0.005)),
        _side_locks(),
    ]
    under = outline(
        "xz", (-0.022, 1.712), (0.016, 1.695), (0.08, 1.645), (0.08, 1.8), (-0.08, 1.8), (-0.08, 1.645)
    )
    return [
        _combed(
            color,
            blend(0.006, CRANIUM.grown(0.005).within(under), *locks),
            _from((-0.022, 0, 1.735), "y", 34),
            0.0016,
        )
    ]


def bun(color: Color) -> list[Layer]:
    knot = ellipsoid((0.044, 0.042, 0.04)).at((0, -0.082, 1.742))
    return [_combed(color, blend(0.008, _cap(_SHORT, 0.012, 0.009), knot), _BACK), *_fringe(color)]


def ponytail(color: Color) -> list[Layer]:
    tail = _lock(
        (0, -0.095, 1.68, 0.016), (0, -0.14, 1.675, 0.026), (0, -0.162, 1.62, 0.026), (0, -0.16, 1.53, 0.008)
    )
    return [_combed(color, blend(0.008, _cap(_SHORT, 0.008, 0.006), tail, _side_locks()), _BACK)]


def _ear(face: Features) -> list[Layer]:
    """The right one."""
    shell = blend(
        0.008,
        ellipsoid((0.0055, 0.0165, 0.021)).at((0, -0.002, 0.006)),
        ellipsoid((0.0048, 0.009, 0.011)).at((0, 0.003, -0.017)),
        ellipsoid((0.009, 0.009, 0.015)).at((-0.007, 0.006, 0)),
    )
    bowl = blend(
        0.004,
        ellipsoid((0.0045, 0.0115, 0.0145)).at((0.0062, -0.001, 0.007)),
        ellipsoid((0.006, 0.0065, 0.008)).at((0.005, 0.004, -0.002)),
    )
    place = (0.0775, -0.001, 1.608), (10, 8, 24)
    return [Layer(shell.without(bowl, 0.002).at(*place), _ear_paint(face.skin, bowl.at(*place)))]


def headwear(face: Features, *worn: list[Layer], triangles: int = 1100) -> list[Piece]:
    """All of a bare head but its face."""
    return [
        Piece([layer for each in worn for layer in each], ON_THE_HEAD, triangles, grain=0.002, detail=2.4),
        Piece(_ear(face), ON_THE_HEAD, triangles=130, grain=0.001, detail=2.4, paired=True),
    ]


def _ear_paint(tone: Color, bowl: Field) -> Paint:
    def paint(texels: Texels) -> Coat:
        within = ramp(bowl.distance(texels.position.T), 0.0015, 0.0)
        return Coat(np.multiply(tone, (1.0, 0.93, 0.91)), 0.6).tinted(
            np.multiply(tone, (0.8, 0.6, 0.56)), 0.7 * within
        )

    return paint
