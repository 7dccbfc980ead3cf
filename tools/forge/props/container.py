"""A shipping container."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import band, lettering
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, MIRROR_Y, Part, move, painted
from forge.modelling.shapes import Axis, Span, box, extrude, joined, rod
from forge.props.paints import CHALK, SOOT, corroded, galvanised, stencilled, weathered
from forge.props.prop import Prop
from mozu.core.arrays import F64

_HALF_WIDTH, _HALF_LENGTH, _HEIGHT = 1.22, 3.03, 2.59


def _corrugated(half_span: float, face: float, waves: int, depth: float = 0.04) -> F64:
    """The section of a sheet as (along it, out from the centre) rows, with its crests at `face`."""
    along = (np.arange(waves)[:, None] + np.array([0.12, 0.38, 0.62, 0.88])).ravel() / waves
    out = np.tile([face, face - depth, face - depth, face], waves)
    front = np.column_stack([(2 * along - 1) * half_span, out])
    back = face - depth - 0.02
    return np.vstack([(-half_span, back), (-half_span, face), front, (half_span, face), (half_span, back)])


def _sheet(section: F64, axis: Axis, span: Span, detail: float) -> Part:
    return painted(extrude(section, axis, span), _container_steel, 20, detail)


def container() -> Prop:
    """Twenty feet long, with its doors at +Y."""
    x, y, walls = _HALF_WIDTH, _HALF_LENGTH, (0.14, _HEIGHT - 0.08)
    side = _sheet(_corrugated(y - 0.12, x - 0.015, 21)[:, ::-1], "z", walls, 1.0)
    back = _sheet(_corrugated(x - 0.12, y - 0.015, 8) * (1, -1), "z", walls, 0.85)
    roof = _sheet(_corrugated(y - 0.1, _HEIGHT - 0.025, 14, 0.02), "x", (0.05 - x, x - 0.05), 0.4)
    door_section = _corrugated(1.19, y - 0.06, 5, 0.03)[:, ::-1] + np.array([0, 1.32])
    doors = _sheet(door_section, "x", (0.12 - x, x - 0.12), 1.15)
    levels = ((0.02, 0.17), (_HEIGHT - 0.11, _HEIGHT - 0.01))
    rails = joined(box((x - 0.09, x - 0.005), (0.1 - y, y - 0.1), z) for z in levels)
    rails -= joined(box((x - 0.06, 2), (at - 0.18, at + 0.18), (0.045, 0.14)) for at in (-1.03, 1.03))
    sills = joined(box((0.1 - x, x - 0.1), (y - 0.11, y - 0.005), z) for z in levels)
    post = box((x - 0.14, x - 0.004), (y - 0.15, y - 0.004), (0.1, _HEIGHT - 0.1), 0.01)
    post += _corner_casting(0) + _corner_casting(_HEIGHT - 0.12)
    half_turn = move(degrees=(0, 0, 180))
    parts = [
        side.repeated(half_turn),
        painted(rails, _container_steel, detail=0.8).repeated(half_turn),
        painted(sills, _container_steel, detail=0.8).repeated(half_turn),
        painted(post, _container_steel).repeated(MIRROR_X).repeated(MIRROR_Y),
        painted(box((0.06 - x, x - 0.06), (0.1 - y, y - 0.1), (0.1, 0.15)), _container_steel, detail=0.1),
        painted(_locking_bar(0.2), galvanised, 65).repeated(move((0.52, 0, 0))).repeated(MIRROR_X),
    ]
    return Prop([back, roof, doors, *parts], map_size=1280, edge_reach=0.03)


def _corner_casting(z: float) -> Manifold:
    x, y = _HALF_WIDTH, _HALF_LENGTH
    holes = rod("x", (x - 0.04, 2), 0.04, at=(y - 0.09, z + 0.06), sides=4)
    holes += rod("y", (y - 0.04, 4), 0.04, at=(x - 0.08, z + 0.06), sides=4)
    return box((x - 0.16, x), (y - 0.18, y), (z, z + 0.12)) - holes


def _locking_bar(x: float) -> Manifold:
    y = _HALF_LENGTH
    keepers = [box((x - 0.05, x + 0.05), (y - 0.09, y + 0.004), (z, z + 0.06)) for z in (0.08, 0.6, 2.49)]
    handle = box((x, x + 0.4), (y - 0.035, y - 0.02), (1.08, 1.12))
    return joined([rod("z", (0.08, 2.54), 0.018, (x, y - 0.025), 6), handle, *keepers])


def _container_steel(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    words = lettering(texels, "N O R D H A V", "+x", (0, -0.2, 1.45), 0.66, bold=1)
    words += lettering(texels, "NHVU 407218 3\n22G1", "+x", (0, 2.2, 2.2), 0.15, bold=2)
    words += lettering(texels, "NHVU\n407218", "+y", (-0.46, 0, 2.25), 0.11, bold=2)
    words += lettering(texels, "MAX 30480\nTARE 2230\nNET 28250", "+y", (-0.46, 0, 1.56), 0.075, bold=2)
    coat = stencilled(Coat((116, 58, 44), 0.55), texels, words, CHALK)
    coat = corroded(coat, texels, 0.28 + 0.4 * ramp(np.abs(z - _HEIGHT / 2), 0.8, 1.3))
    between_doors = band(x, -0.02, 0.02) * band(z, 0.17, 2.47) * texels.facing("+y", 0.3) * (y > 0)
    return weathered(coat.tinted(SOOT, between_doors), texels, 0.5)
