"""A steel shelf and the stores on it."""

import numpy as np

from forge.modelling.marks import rectangle
from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, MIRROR_Y, Part, move, painted
from forge.modelling.shapes import box, extrude, lathe
from forge.props.paints import CHALK, OLIVE, SOOT, enamel, galvanised
from forge.props.prop import Prop
from mozu.core.arrays import Vec


def shelf() -> Prop:
    angle_iron = [(0.9, 0.3), (0.85, 0.3), (0.85, 0.292), (0.892, 0.292), (0.892, 0.25), (0.9, 0.25)]
    upright = painted(extrude(angle_iron, "z", (0, 2)), enamel((58, 82, 110), age=0.1))
    pan = box((-0.89, 0.89), (-0.29, 0.29), (1.9, 1.95), bevel=0.005)
    board = painted(pan, enamel((112, 116, 114)), detail=0.8)
    tin = lathe([(0, 0.085), (0.2, 0.085), (0.2, 0.075), (0.19, 0.074)], "z", 12)
    case = box((-0.08, 0.08), (-0.17, 0.17), (0, 0.17), bevel=0.008)
    case += box((-0.086, 0.086), (-0.176, 0.176), (0.15, 0.195), bevel=0.008)
    case += box((-0.025, 0.025), (-0.184, 0.184), (0.08, 0.17))
    large, small = _carton((0.52, 0.44, 0.38)), _carton((0.34, 0.3, 0.22))
    goods = [
        *_stocked(large, (-0.55, 0, 0.15, 3), (0.02, 0.02, 0.15, -5), (0.54, 0, 1.35, 184)),
        *_stocked(
            small,
            (-0.62, 0.06, 1.35, 8),
            (-0.6, 0.04, 1.57, -9),
            (0.6, 0.05, 0.15, 80),
            (0.16, 0.03, 0.75, 172),
        ),
        *_stocked(painted(case, enamel(OLIVE, 0.1)), *((x, 0.07, 0.75, 9 * x) for x in (-0.72, -0.52, -0.3))),
        *_stocked(
            painted(tin, _labelled_tin),
            (0.52, 0.13, 0.75, 0),
            (0.72, 0.05, 0.75, 70),
            (-0.15, 0.1, 1.35, 160),
        ),
    ]
    frame = [
        upright.repeated(MIRROR_X).repeated(MIRROR_Y),
        board.repeated(*(move((0, 0, -0.6 * n)) for n in (1, 2, 3))),
    ]
    return Prop(frame + goods, map_size=768, edge_reach=0.012)


def _stocked(item: Part, *places: tuple[float, float, float, float]) -> list[Part]:
    """One item at each x, y, z and heading."""
    first, *others = (move(place[:3], (0, 0, place[3])) for place in places)
    return [item.moved(first).repeated(*(other @ np.linalg.inv(first) for other in others))]


def _carton(size: Vec) -> Part:
    width, depth, height = size

    def cardboard(texels: Texels) -> Coat:
        x, _, z = texels.local.T
        tape = ramp(np.abs(x), 0.03, 0.026) * (z > 0.72 * height)
        label = rectangle(texels.local[:, ::2], (0.24 * width, 0.36 * height), (0.12, 0.08))
        bars = (noise(texels.local, (0.005, 9, 9), 1) > 0) * (np.abs(z - 0.34 * height) < 0.018)
        coat = Coat((164, 128, 86), 0.88, height=0.0015 * noise(texels.local, 0.1, 2))
        coat = (
            coat.under(Coat((134, 96, 54), 0.35), tape).tinted(CHALK, label).tinted(SOOT, 0.8 * label * bars)
        )
        return coat.shaded(1 + 0.06 * noise(texels.local, 0.12, 4) + 0.14 * texels.convexity)

    return painted(box((-width / 2, width / 2), (-depth / 2, depth / 2), (0, height), 0.006), cardboard)


def _labelled_tin(texels: Texels) -> Coat:
    from_middle = np.abs(texels.local[:, 2] - 0.095)
    label = Coat(CHALK, 0.6).tinted((150, 52, 40), ramp(from_middle, 0.034, 0.03))
    return galvanised(texels).under(label, ramp(from_middle, 0.072, 0.068))
