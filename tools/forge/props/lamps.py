"""Lamps. Their light is the level's business; only the bulbs glow."""

from manifold3d import Manifold

from forge.modelling.outlines import filleted, oval
from forge.modelling.paint import Coat, Texels
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import box, joined, lathe, loft, ring, rod, tube
from forge.props.paints import CHALK, corroded, enamel, galvanised, rubber
from forge.props.prop import Prop
from mozu.core.arrays import Vec

_IRON = enamel((50, 54, 54), age=0.35, splash_height=0.001)


def lamp_post() -> Prop:
    foot = lathe([(0.02, 0.12), (0.1, 0.095), (1.0, 0.095), (1.08, 0.066)], "z", 12)
    plate = box((-0.17, 0.17), (-0.17, 0.17), (0, 0.025), 0.006)
    bolts = joined(rod("z", (0.02, 0.06), 0.016, at, sides=6) for at in oval(0.37, 0.37, 4))
    hatch = box((-0.04, 0.04), (0.07, 0.101), (0.5, 0.82), 0.008)
    path = filleted([(0, 0, 1), (0, 0, 4.92, 0.55), (0, 0.76, 5)], steps=5, dimensions=3)
    mast = tube(path, [0.064, 0.042, 0.04, 0.038, 0.036, 0.034, 0.032, 0.03], sides=10)
    stations = [
        (0.62, 0.08, 0.08),
        (0.68, 0.15, 0.12),
        (0.85, 0.27, 0.16),
        (1.15, 0.28, 0.13),
        (1.29, 0.2, 0.08),
        (1.32, 0.1, 0.04),
    ]
    head = loft([ring(oval(wide, high, 12, 2.8, (0, 5)), "y", y) for y, wide, high in stations])
    bowl = [(4.97, 1), (4.92, 0.9), (4.885, 0.55)]
    lens = loft([ring(oval(0.21 * scale, 0.38 * scale, 12, 2.8, (0, 1.03)), "z", z) for z, scale in bowl])
    parts = [
        painted(foot + plate + bolts + hatch, enamel((62, 74, 68), age=0.4), detail=1.4),
        painted(mast, galvanised),
        painted(head, enamel((150, 154, 152))),
    ]
    return Prop(parts, bulb=lens)


def _shade(top: Vec, radius: float) -> tuple[Part, Manifold]:
    """An enamelled shade that hangs from `top`, and the bulb inside it."""
    outside = [(0, 0.16), (-0.04, 0.24), (-0.36, 0.26), (-0.48, 0.52), (-0.72, 0.86), (-0.96, 1), (-1, 1.02)]
    inside = [(-1, 0.97), (-0.72, 0.8), (-0.52, 0.4)]
    globe = lathe([(-0.5, 0.1), (-0.82, 0.15), (-1.05, 0.25), (-1.22, 0.2), (-1.31, 0.06)], "z", 10)
    place = move(top, scale=(radius, radius, 0.85 * radius))

    def paint(texels: Texels) -> Coat:
        coat = Coat((46, 68, 58), 0.42).tinted(CHALK, texels.facing("-z", least=0.15))
        return corroded(coat, texels, 0.35)

    return painted(lathe(outside + inside, "z", 18).transform(place[:3]), paint), globe.transform(place[:3])


def lamp_wall() -> Prop:
    shade, bulb = _shade((0, 0.28, 0.12), 0.17)
    plate = lathe([(0, 0.065), (0.02, 0.065), (0.035, 0.045), (0.04, 0.02)], "y", 12)
    crook = filleted([(0.02, 0), (0.08, 0, 0.04), (0.08, 0.23, 0.09), (0.28, 0.23, 0.09), (0.28, 0.11)], 4)
    bracket = plate + tube(ring(crook, "x", 0), 0.011, sides=6)
    return Prop([shade, painted(bracket, _IRON, 65)], map_size=256, edge_reach=0.01, bulb=bulb)


def lamp_hanging() -> Prop:
    shade, bulb = _shade((0, 0, -0.56), 0.26)
    rose = lathe([(0, 0.06), (-0.025, 0.06), (-0.05, 0.015)], "z", 12)
    flex = rod("z", (-0.57, -0.04), 0.007, sides=6)
    return Prop(
        [shade, painted(rose, _IRON), painted(flex, rubber, 65)], map_size=256, edge_reach=0.01, bulb=bulb
    )
