"""What soldiers hide behind."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import band, lettering
from forge.modelling.noise import noise
from forge.modelling.outlines import arc, filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, Part, move, painted
from forge.modelling.shapes import both_sides, box, extrude, joined, loft, ring, tube
from forge.props.paints import CHALK, SOOT, cloth, runs, rust, speckle, stencilled, weathered
from forge.props.prop import Prop

_COURSES = 7
_COURSE_HEIGHT = 0.139


def sandbags() -> Prop:
    random, bags = np.random.default_rng(4), []
    for course in range(_COURSES):
        ends = np.array([-1, -0.72, -0.24, 0.24, 0.72, 1] if course % 2 else [-1, -0.5, 0, 0.5, 1])
        ends[1:-1] += random.normal(0, 0.02, len(ends) - 2)
        for start, length in zip(ends, np.diff(ends), strict=False):
            at = (start + length / 2, random.normal(0, 0.012), 0.075 + course * _COURSE_HEIGHT)
            tilt = (random.normal(0, 3), random.normal(0, 2), random.normal(0, 4))
            bags.append(_sandbag(length + 0.035, 0.42 - 0.014 * course, random).moved(move(at, tilt)))
    return Prop(bags, map_size=1024)


def _sandbag(length: float, width: float, random: np.random.Generator) -> Part:
    """A pillow along x, sewn flat at both ends."""
    stations = [(-0.5, 0.76, 0.42), (-0.41, 0.97, 0.92), (0, 1, 1), (0.41, 0.97, 0.92), (0.5, 0.76, 0.42)]
    section = np.array([(1, 0), (0.88, 0.74), (0.2, 1.05), (-0.88, 0.74)])
    section = np.vstack([section, -section]) * (width / 2, 0.088)
    rings = np.array([ring(section * (wide, thick), "x", along * length) for along, wide, thick in stations])
    redness = random.normal() * np.array([5, 2, 0])
    color = random.uniform(0.82, 1.08) * np.array([158, 140, 104]) + redness
    pattern = random.uniform(0, 9, 3)

    def sacking(texels: Texels) -> Coat:
        x, _, z = texels.local.T
        gathered = ramp(np.abs(x) / length, 0.15, 0.5)
        folds = np.abs(noise(texels.local + pattern, (0.2, 0.05, 0.035), 2)) * (0.25 + gathered)
        seam = ramp(np.abs(z + 0.012 * noise(texels.local + pattern, 0.2, 1)), 0.009, 0.002)
        lumps = noise(texels.position, 0.09, 2)
        coat = cloth(texels, color).raised(0.009 * folds + 0.003 * seam + 0.006 * lumps)
        return weathered(coat.shaded(0.93 + 0.16 * folds + 0.08 * seam), texels)

    return painted(loft(rings + random.normal(0, 0.005, rings.shape)), sacking, crease_degrees=100)


def barrier() -> Prop:
    """A road barrier of the New Jersey section."""
    section = symmetric(filleted([(0.3, 0), (0.3, 0.09), (0.135, 0.33, 0.05), (0.09, 0.83), (0.07, 0.85)], 2))
    drain = extrude([(0.35, -0.1), (0.38, 0.065), (0.62, 0.065), (0.65, -0.1)], "y", (-1, 1))
    random = np.random.default_rng(2)
    corners = [
        (-1, 0.09, 0.85),
        (0.25, -0.1, 0.86),
        (1, 0.3, 0.06),
        (1, -0.11, 0.6),
        (-0.1, 0.32, 0.1),
        (0.7, 0.1, 0.86),
    ]
    chips = [Manifold.hull_points(random.normal(at, (0.045, 0.022, 0.025), (14, 3))) for at in corners]
    block = extrude(section, "x", (-1, 1), bevel=0.016) - both_sides(drain) - joined(chips)
    block -= both_sides(box((0.96, 1.1), (-0.03, 0.03), (-0.1, 0.9)))
    eye = tube(ring(arc((0.55, 0.845), 0.05, -10, 190, 6), "y", 0), 0.008, 5)
    parts = [painted(block, _striped_concrete, 35), painted(eye, rust, 80).repeated(MIRROR_X)]
    return Prop(parts, map_size=1024, edge_reach=0.025)


def _striped_concrete(texels: Texels) -> Coat:
    at, (x, _, z) = texels.position, texels.position.T
    blotches, grit = noise(at, 0.35, 6), speckle(texels)
    pits = ramp(noise(at, 0.012, 2, seed=2) + 0.3 * blotches, 1.05, 1.35)
    spalled = ramp(texels.convexity + 0.4 * noise(at, 0.05, 3, seed=3), 0.6, 0.9)
    coat = Coat((146, 142, 132), roughness=0.9)

    white = band(z, 0.52, 0.76) * texels.facing("y") * (1 - spalled)
    coat = stencilled(coat, texels, white, CHALK)
    coat = stencilled(coat, texels, white * band((x + z) % 0.44, 0.11, 0.33), (160, 50, 40))
    coat = stencilled(coat, texels, lettering(texels, "B-14", "+y", (-0.7, 0, 0.42), 0.1, bold=2), SOOT)

    coat = coat.raised(0.0003 * grit + 0.002 * blotches - 0.002 * pits - 0.003 * spalled)
    coat = coat.shaded(1 + 0.1 * blotches + (0.04 + 0.1 * spalled) * grit - 0.4 * pits)
    below_eyes = ramp(np.abs(np.abs(x) - 0.55), 0.1, 0)
    bleeding = ramp(z + 0.2 * noise(at, (0.015, 1, 1), 2), 0.4, 0.95)
    coat = coat.shaded(1 - 0.18 * runs(texels, 0.02)).tinted((120, 76, 44), 0.5 * below_eyes * bleeding)
    return weathered(coat, texels)
