"""A panel of chain-link fence. It has a post at -X only, so that panels join into a run."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import joined, lathe, rod, tube
from forge.props.cards import WHOLE_PICTURE, Cards, Drawing, card
from forge.props.paints import galvanised, rust
from forge.props.prop import Prop
from mozu.core.arrays import Vec

_WIDTH, _HEIGHT = 3.0, 2.1
_TILE = 0.375  # metres of mesh in the picture
_DIAMONDS = 4


def fence() -> Prop:
    left = -_WIDTH / 2
    profile = [(0, 0.06), (0.03, 0.06), (0.04, 0.036), (2.13, 0.036), (2.13, 0.044), (2.17, 0.03)]
    post = lathe(profile, "z", 10, at=(left, 0)) + tube([(left, 0, 2.14), (left, 0.28, 2.5)], 0.018, sides=6)
    rails = [rod("x", (left, -left), radius, (0, z), 6) for z, radius in ((0.08, 0.014), (_HEIGHT, 0.022))]
    stay = rod("z", (0, _HEIGHT), 0.02, sides=6)
    frame = painted(joined([post, *rails, stay]), galvanised, crease_degrees=65)

    corners = card((0, 0.024, 0.06), (0, 0, _HEIGHT - 0.06), (-_WIDTH, 0, 0))[None]
    normals, uvs = np.tile((0.0, 1.0, 0.0), (1, 4, 1)), WHOLE_PICTURE * (_WIDTH / _TILE, _HEIGHT / _TILE)
    return Prop([frame, *_barbed_wire()], cards=Cards(_chain_link, corners, normals, uvs, np.ones(3)))


def _barbed_wire() -> list[Part]:
    def sagging(x: float) -> Vec:
        return x, 0.08, 2.21 + 0.12 * (x / _WIDTH) ** 2

    wire = tube([sagging(x) for x in np.linspace(-_WIDTH / 2, _WIDTH / 2, 5)], 0.004, sides=3)
    barb = Manifold.tetrahedron().scale((0.003, 0.003, 0.025))
    barbs = joined(barb.rotate((90 * x, 30, 0)).translate(sagging(x)) for x in np.linspace(-1.25, 1.25, 6))
    higher = [move((0, 0.09 * strand, 0.118 * strand)) for strand in (1, 2)]
    return [painted(solid, rust, crease_degrees=130).repeated(*higher) for solid in (wire, barbs)]


def _chain_link() -> Drawing:
    """Wires that zigzag upward, each hooked through its neighbours."""
    drawing, bends = Drawing(128), np.arange(-1, 2 * _DIAMONDS + 2)
    for wire in range(-1, 2 * _DIAMONDS + 1):
        path = np.column_stack([wire + 0.5 + 0.55 * (-1.0) ** (bends + wire), bends]) / (2 * _DIAMONDS)
        drawing.stroke(path, 0.024, (104, 106, 106))
        drawing.stroke(path, 0.011, (164, 168, 170))
    return drawing
