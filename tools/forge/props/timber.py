"""Things nailed together from boards."""

import numpy as np

from forge.modelling.marks import distance_to_line, distance_to_repeat, lettering
from forge.modelling.noise import noise
from forge.modelling.outlines import oval, spline
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, MIRROR_Y, Part, move, painted
from forge.modelling.shapes import box, extrude, joined, lathe, rod, tube
from forge.props.paints import (
    CHALK,
    OLIVE,
    SOOT,
    WARNING_YELLOW,
    boarded,
    cloth,
    enamel,
    rubber,
    sawn_wood,
    stencilled,
    weathered,
)
from forge.props.prop import Prop
from mozu.core.arrays import F64, Vec

_PINE = (176, 142, 96)
_OLD_PINE = (146, 122, 92)
_HALF_TURN = move(degrees=(0, 0, 180))


def _board(size: Vec, place: F64, color: Vec = _PINE, detail: float = 1.0) -> Part:
    """Its grain runs along x before it is moved, and it is nailed through z at both ends."""
    length, width, thickness = size
    cut_from = np.float32(place[:3] @ (3, 5, 7, 11) * 5)  # each from another part of the tree

    def paint(texels: Texels) -> Coat:
        at = (length / 2 - 0.04, width / 4)
        to_nail = distance_to_line(np.abs(texels.local[:, :2]), at, at)
        coat = sawn_wood(texels, color, texels.local + cut_from)
        coat = coat.tinted((70, 50, 36), 0.4 * ramp(to_nail, 0.02, 0))
        return weathered(coat.under(Coat((48, 40, 36), 0.6, 0.5), ramp(to_nail, 0.007, 0.004)), texels, 0.14)

    x, y, z = ((-half, half) for half in (length / 2, width / 2, thickness / 2))
    return painted(box(x, y, z, bevel=0.004), paint, detail=detail).moved(place)


def crate() -> Prop:
    def side(turn: float, brace: Vec | None) -> list[Part]:
        face = move((0, 0, 0.5), (90, 0, turn)) @ move((0, 0, 0.487))
        rails = [_board((0.996, 0.11, 0.026), face @ move((0, y, 0))) for y in (-0.445, 0.445)]
        posts = [_board((0.778, 0.11, 0.026), face @ move((x, 0, 0), (0, 0, 90))) for x in (-0.443, 0.443)]
        braces = [_board((1.14, 0.1, 0.02), face @ move((0, 0, -0.004), brace))] if brace else []
        return [board.repeated(_HALF_TURN) for board in rails + posts + braces]

    lid = [_board((0.946, 0.11, 0.026), move((0, y, 0.986))) for y in (-0.418, 0, 0.418)]
    walls = painted(box((-0.475, 0.475), (-0.475, 0.475), (0.01, 0.974)), _crate_walls)
    return Prop([walls, *side(0, None), *side(90, (0, 0, 45)), *lid], map_size=1024)


def _crate_walls(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    flat = np.abs(texels.normal[:, 2]) > 0.5
    coat = boarded(texels, _PINE, np.where(flat, y, x + y), np.where(flat, x, z - 0.11), 0.156).shaded(0.92)
    marks = lettering(texels, "MZ-4471", "y", (0, 0, 0.66), 0.13, bold=2)
    marks += lettering(texels, "MACHINE PARTS\nGROSS 214 KG", "y", (0, 0, 0.49), 0.058)
    marks += lettering(texels, "↑↑  KEEP DRY", "y", (0, 0, 0.29), 0.075, bold=2)
    return weathered(stencilled(coat, texels, marks, SOOT), texels)


def crate_long() -> Prop:
    chest = box((-0.62, 0.62), (-0.235, 0.235), (0.035, 0.33), 0.005)
    lid = box((-0.625, 0.625), (-0.24, 0.24), (0.335, 0.395), 0.006)
    cleats = [box((0.36, 0.44), (-0.24, 0.24), z, 0.005) for z in ((0, 0.036), (0.394, 0.42))]
    cleats += [box((0.619, 0.645), y, (0.035, 0.33), 0.005) for y in ((-0.235, -0.16), (0.16, 0.235))]
    slack = spline([(0.635, -0.16, 0.25), (0.65, -0.09, 0.18), (0.65, 0.09, 0.18), (0.635, 0.16, 0.25)], 7)
    rope = tube(slack, 0.011, sides=5)
    latch = box((0.375, 0.425), (0.234, 0.246), (0.25, 0.38), 0.003)
    latch += box((0.387, 0.413), (0.24, 0.258), (0.23, 0.325), 0.005)
    corner = box((0.565, 0.629), (0.18, 0.244), (0.338, 0.399), 0.006)
    steel = enamel((52, 56, 46), age=0.4)
    fittings = [
        painted(joined(cleats), _army_boards),
        painted(rope, lambda texels: cloth(texels, (150, 130, 94)), 80),
        painted(latch + corner, steel).repeated(MIRROR_Y),
    ]
    parts = [painted(chest + lid, _army_boards), *(part.repeated(MIRROR_X) for part in fittings)]
    return Prop(parts, map_size=768, edge_reach=0.012)


def _army_boards(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    on_end, flat = (np.abs(texels.normal[:, axis]) > 0.7 for axis in (0, 2))
    wood = boarded(texels, _PINE, np.where(on_end, y, x), np.where(flat, y + 0.08, z - 0.012), 0.16)
    green = Coat(OLIVE, 0.68).shaded(wood.brightness / 300 + 0.58)
    contents = lettering(texels, "7.62 × 39   10 PCS", "y", (0, 0, 0.25), 0.07, bold=2)
    lot = lettering(texels, "LOT 71-539   NET 46 KG", "y", (0, 0, 0.11), 0.05)
    green = stencilled(stencilled(green, texels, contents, CHALK), texels, lot, WARNING_YELLOW)
    chips = 0.7 * texels.convexity + 0.5 * noise(texels.position, (0.09, 0.02, 0.02), 4)
    return weathered(wood.under(green, ramp(chips, 0.95, 0.7)), texels, 0.12)


def pallet() -> Prop:
    """A European pallet."""
    deck = [(-0.3275, 0.145), (-0.164, 0.1), (0, 0.145), (0.164, 0.1), (0.3275, 0.145)]
    parts = [_board((1.2, width, 0.022), move((0, y, 0.133)), _OLD_PINE, 1.3) for y, width in deck]
    along = [move((0.5275 * step, 0, 0)) for step in (1, 2)]
    across = [move((0, 0.3275 * step, 0)) for step in (1, 2)]
    bearer = _board((0.8, 0.145, 0.022), move((-0.5275, 0, 0.111), (0, 0, 90)), _OLD_PINE)
    block = _board((0.145, 0.14, 0.078), move((-0.5275, -0.3275, 0.061)), _OLD_PINE)
    runner = _board((1.2, 0.145, 0.022), move((0, -0.3275, 0.011)), _OLD_PINE, 0.8)
    parts += [bearer.repeated(*along), block.repeated(*along).repeated(*across), runner.repeated(*across)]
    return Prop(parts)


def cable_spool() -> Prop:
    bore = rod("z", (-1, 1), 0.05, sides=10)
    top, bottom = (rod("z", z, 0.65, sides=28, bevel=0.008) - bore for z in ((0.77, 0.84), (0, 0.07)))
    drum = lathe([(0.07, 0.47), (0.4, 0.48), (0.56, 0.47), (0.6, 0.42), (0.77, 0.42)], "z", 20)
    plate = extrude(oval(0.26, 0.26, 8, 6), "z", (0.838, 0.846)) - bore
    nuts = joined(rod("z", (0.838, 0.862), 0.024, at, sides=6) for at in oval(0.66, 0.66, 6))
    loose_end = [(0.45, 0, 0.2), (0.42, 0.3, 0.15), (0.3, 0.6, 0.09), (0.05, 0.8, 0.02), (-0.35, 0.82, 0.02)]
    return Prop(
        [
            painted(top, _flange_boards, detail=1.2),
            painted(bottom, _flange_boards, detail=0.7),
            painted(drum, _wound_cable),
            painted(plate + nuts, enamel((70, 66, 62), age=0.8)),
            painted(tube(spline(loose_end, 10), 0.02, 6), rubber, 70),
        ],
        map_size=768,
    )


def _flange_boards(texels: Texels) -> Coat:
    x, y, _ = texels.position.T
    coat = boarded(texels, _OLD_PINE, x, y + 0.07, 0.14)
    marks = lettering(texels, "KABEL 4×35", "+z", (0, 0.46, 0), 0.11, bold=2)
    marks += lettering(texels, "No 218  →", "+z", (0, -0.45, 0), 0.1)
    return weathered(stencilled(coat, texels, marks * (texels.position[:, 2] > 0.8), SOOT), texels, 0.1)


def _wound_cable(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    off_centre = distance_to_repeat(z + 0.04 * np.arctan2(y, x) / (2 * np.pi), 0.04) / 0.02
    coat = rubber(texels).roughened(-0.3).raised(-0.014 * off_centre**2).shaded(1.25 - 0.8 * off_centre**3)
    return weathered(coat, texels, 0.15)
