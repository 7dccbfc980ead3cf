"""Trees, a bush and grass: wood of tubes, and foliage of cards."""

from collections.abc import Callable

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.outlines import spline
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import tube
from forge.props.cards import WHOLE_PICTURE, Cards, Drawing, card
from forge.props.foliage import grass_blades, leafy_spray, needled_bough
from forge.props.prop import Prop
from mozu.core.arrays import F64, Vec
from mozu.formats.transforms import unit

UP = np.array([0.0, 0.0, 1.0])
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # plants space their shoots by it


def bearing(turn: float, rise: float = 0.0) -> F64:
    return unit((np.cos(turn), np.sin(turn), rise))


def _bark(color: Vec) -> Paint:
    def paint(texels: Texels) -> Coat:
        at = texels.position
        ridges = ramp(np.abs(noise(at, (0.045, 0.045, 0.4), 3)), 0, 0.55)
        lichen = ridges * ramp(noise(at, 0.25, 4, seed=1), 0.3, 0.9)
        moss = ramp(at[:, 2] + 0.5 * noise(at, 0.3, 4, seed=2), 0.9, -0.1)
        coat = Coat(color, 0.92).raised(0.008 * ridges).shaded(0.55 + 0.5 * ridges + 0.08 * noise(at, 0.02))
        return coat.tinted((132, 136, 118), 0.4 * lichen).tinted((60, 72, 38), 0.6 * moss)

    return paint


def _trunk(path: F64, radius: float, top_radius: float, paint: Paint) -> Part:
    flare = 1 + 0.55 * np.exp(-np.maximum(path[:, 2], 0) / 0.25)
    radii = np.interp(path[:, 2], (0, path[-1, 2]), (radius, top_radius)) * flare
    return painted(tube(path, radii, 10), paint, 80)


def limb(root: F64, tip: F64, random: np.random.Generator, points: int) -> F64:
    """A path that sets out level, wanders, and turns up at its end."""
    length = np.linalg.norm(tip - root)
    bends = [
        root + (tip - root) * along + length * (random.normal(0, 0.04, 3) - 0.07 * UP)
        for along in (0.35, 0.7)
    ]
    return spline([root, *bends, tip], points)


def spray(root: F64, heading: F64, size: float, random: np.random.Generator) -> F64:
    reach = unit(heading + random.normal(0, 0.55, 3))
    return card(root, reach * size, unit(np.cross(reach, UP + random.normal(0, 0.8, 3))) * size)


def crown(draw: Callable[[], Drawing], corners: F64, outward: F64, depth: F64) -> Cards:
    """Foliage lit as one mass: its normals point `outward`, and it darkens with `depth`, from 0 to 1."""
    normals = unit(unit(outward) + 0.55 * UP)
    # Each card's front is the side that its normals are on.
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0])
    order = np.where(np.sum(facing * normals.mean(axis=1), axis=1)[:, None] > 0, (0, 1, 2, 3), (1, 0, 3, 2))
    hue = 1 - np.random.default_rng(1).random((len(corners), 1, 1)) * (0.2, 0.13, 0.15)
    tints = hue * (1 - 0.5 * np.clip(depth, 0, 1))[..., None]
    rows = np.arange(len(corners))[:, None]
    return Cards(draw, corners[rows, order], normals[rows, order], WHOLE_PICTURE[order], tints[rows, order])


def tree_broadleaf() -> Prop:
    random, bark = np.random.default_rng(8), _bark((104, 92, 76))
    centre, radii = np.array([0, 0, 4.9]), np.array([2.7, 2.7, 2.4])
    stem = spline([(0, 0, -0.2), (0.03, 0, 1.2), (-0.08, 0.08, 2.8), (0.14, -0.05, 4.6), (0, 0, 6.6)], 16)
    wood, sprays = [_trunk(stem, 0.27, 0.03, bark)], []
    for index in range(13):
        heading = bearing(index * GOLDEN_ANGLE, np.tan(-0.35 + 0.135 * index))
        bough = limb(stem[5 + index * 2 // 3], centre + heading * radii * random.uniform(0.7, 1), random, 7)
        wood.append(painted(tube(bough, np.linspace(0.11 - 0.005 * index, 0.015, 7), 6), bark, 80, 0.45))
        for root in bough[[3, 4, 5, 6]]:
            twig = limb(root, root + unit(0.6 * heading + random.normal(0, 0.7, 3)) * 0.95, random, 3)
            wood.append(painted(tube(twig, (0.028, 0.018, 0.008), 3), bark, 130, 0.25))
            sprays += [
                spray(at, unit(twig[-1] - centre), 1.25, random) for at in twig[[0, 0, 1, 1, 1, 2, 2, 2, 2]]
            ]
    corners = np.array(sprays)
    depth = 1.25 - np.linalg.norm((corners - centre + 0.6 * UP) / radii, axis=-1) * 0.9
    leaves = crown(lambda: leafy_spray((96, 120, 54), 0.09, 1), corners, corners - centre, depth)
    return Prop(wood, cards=leaves)


def tree_pine() -> Prop:
    random, height = np.random.default_rng(9), 10.6
    stem = np.outer([-0.2, 0.1, 0.35, 0.9, 2.5, 5, 8, height], UP)
    boughs = [card((0, 0, height - 0.7), 1.2 * UP, 0.6 * bearing(turn)) for turn in (0, np.pi / 2)]
    for index, up in enumerate(np.linspace(0, 1, 130)):
        length = (0.5 + 2.3 * (1 - up) ** 0.9) * random.uniform(0.75, 1.1)
        turn, root = index * GOLDEN_ANGLE + random.normal(0, 0.25), (2.5 + (height - 2.8) * up) * UP
        reach = bearing(turn, -0.45 + 0.85 * up**2 + random.normal(0, 0.09)) * length
        for roll in (-0.75, 0.75):  # crossed, so that a bough has depth from the side
            across = bearing(turn + np.pi / 2, roll + random.normal(0, 0.2))
            boughs.append(card(root, reach, 0.7 * length * across))
    corners = np.array(boughs)
    outward = corners * (1, 1, 0)
    depth = 1 - np.linalg.norm(outward, axis=-1) / (0.3 + 0.24 * (height - corners[..., 2]).clip(0))
    trunk = _trunk(stem, 0.2, 0.015, _bark((108, 82, 64)))
    return Prop([trunk], cards=crown(needled_bough, corners, outward, depth))


def bush() -> Prop:
    random, bark = np.random.default_rng(10), _bark((92, 78, 60))
    wood, sprays = [], []
    for index in range(11):
        heading = bearing(index * GOLDEN_ANGLE, 0.22 + 0.02 * index**2)
        stem = limb(0.08 * heading - 0.08 * UP, heading * (0.55, 0.55, 0.85), random, 4)
        wood.append(painted(tube(stem, np.linspace(0.016, 0.005, 4), 4), bark, 100))
        sprays += [spray(at, heading, 0.6, random) for at in stem[[1, 1, 1, 2, 2, 2, 2, 3, 3, 3]]]
    corners = np.array(sprays)
    depth = 1.1 - np.linalg.norm(corners, axis=-1)
    leaves = crown(lambda: leafy_spray((88, 112, 54), 0.115, 2), corners, corners - 0.3 * UP, depth)
    return Prop(wood, map_size=128, cards=leaves)


def grass_tuft() -> Prop:
    def leaning_out(turn: float) -> F64:
        root = 0.06 * bearing(turn) - 0.02 * UP
        return card(root, 0.55 * bearing(turn, rise=3), 0.7 * bearing(turn + np.pi / 2))

    corners = np.array([leaning_out(turn) for turn in np.arange(5) * 2 * np.pi / 5])
    return Prop([], cards=crown(grass_blades, corners, corners + UP, 0.6 - 2 * corners[..., 2]))
