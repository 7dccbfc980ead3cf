"""Cedars, maples and what grows under them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from forge.missions.valley.models import leaves
from forge.missions.valley.models.joinery import Joinery
from forge.modelling.outlines import spline
from forge.modelling.shapes import tube
from forge.props.cards import WHOLE_PICTURE, Cards, Drawing, card
from forge.props.plants import GOLDEN_ANGLE, UP, bearing, crown, limb
from mozu.core.arrays import F64, Vec
from mozu.formats.transforms import unit

_MAPLE_BARK = (0.62, 0.68, 0.72)


def _cedar(height: float, bare: float, spread: float, boughs: int) -> Joinery:
    random, tree = np.random.default_rng(boughs), Joinery()
    heights = np.array([-0.8, 0.15, 0.9, bare + 1, height - 1])
    radii = np.array([1.7, 1.3, 1.0, 0.8, 0.08]) * height * 0.015
    tree.add(tube(np.outer(heights, UP), radii, 8), "wood_bark", crease=60)
    cards = [card((height - 1.7) * UP, 2.2 * UP, 1.4 * bearing(turn)) for turn in (0, 1.05, 2.1)]
    for number, up in enumerate(np.linspace(0, 1, boughs)):
        fullness = (1 - up) ** 0.75 * min(0.65 + 2.5 * up, 1)
        length = (0.9 + spread * fullness) * random.uniform(0.75, 1.15)
        turn, root = number * GOLDEN_ANGLE + random.normal(0, 0.3), (bare + (height - bare - 1) * up) * UP
        reach = bearing(turn, -0.5 + 1.1 * up**2 + random.normal(0, 0.12)) * length
        across = bearing(turn + np.pi / 2, (-1) ** (number // 2) * random.uniform(0.5, 2.5))
        cards.append(card(root, reach, max(0.85 * length, 1.3) * across))
    corners = np.array(cards)
    outward = corners * (1, 1, 0)
    girth = 0.5 + spread * ((height - corners[..., 2]) / (height - bare)).clip(0, 1)
    tree.add_leaves(
        "cedar", crown(leaves.cedar_spray, corners, outward, 1 - np.linalg.norm(outward, axis=-1) / girth)
    )
    return tree


def tree_cedar() -> Joinery:
    return _cedar(height=19.0, bare=6.0, spread=2.9, boughs=120)


def tree_cedar_young() -> Joinery:
    return _cedar(height=10.0, bare=1.9, spread=2.1, boughs=76)


def tree_maple() -> Joinery:
    return _maple((1.0, 1.0, 1.0))


def tree_maple_red() -> Joinery:
    """For a misc_model, which nothing tints."""
    return _maple((0.86, 0.27, 0.16))


def _maple(tint: Vec) -> Joinery:
    """It forks low, and holds its leaves in level tiers."""
    random, tree = np.random.default_rng(21), Joinery()
    centre, radii = np.array([0, 0, 4.3]), np.array([3.3, 3.3, 2.9])
    stem = spline([(0, 0, -0.6), (0.02, 0, 0.9), (-0.14, 0.1, 2.4), (0.2, -0.1, 4.2), (0, 0, 6.2)], 9)
    tree.add(tube(stem, np.geomspace(0.25, 0.04, 9), 6), "wood_bark", _MAPLE_BARK, 70)
    cards = []
    for number in range(13):
        way = bearing(number * GOLDEN_ANGLE, np.tan(-0.3 + 0.14 * number))
        bough = limb(stem[3 + number // 3], centre + way * radii * random.uniform(0.65, 0.95), random, 4)
        tree.add(tube(bough, np.linspace(0.085 - 0.003 * number, 0.015, 4), 3), "wood_bark", _MAPLE_BARK, 130)
        for root in bough[[1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3]] + random.normal(0, 0.3, (13, 3)):
            reach = unit((way * 0.7 + random.normal(0, 0.7, 3)) * (1, 1, 0.4))
            across = unit(np.cross(reach, UP + random.normal(0, 0.9, 3)))
            cards.append(card(root - 0.3 * reach, 1.75 * reach, 1.75 * across))
    corners = np.array(cards)
    depth = 1.1 - np.linalg.norm((corners - centre + 0.6 * UP) / radii, axis=-1)
    foliage = crown(leaves.maple_spray, corners, corners - centre, depth)
    tree.add_leaves("maple", replace(foliage, tints=foliage.tints * tint))
    return tree


def shrub() -> Joinery:
    random, plant = np.random.default_rng(22), Joinery()
    ways = [bearing(number * GOLDEN_ANGLE, 0.2 + 0.006 * number**2) for number in range(22)]
    corners = np.array(
        [card(0.15 * way, 1.35 * way, 1.3 * unit(np.cross(way, random.normal(0, 1, 3)))) for way in ways]
    )
    depth = 1.0 - 0.7 * np.linalg.norm(corners, axis=-1)
    plant.add_leaves("maple", crown(leaves.maple_spray, corners, corners + 0.2 * UP, depth))
    return plant


def _low(picture: str, draw: Callable[[], Drawing], corners: F64, foot: float) -> Joinery:
    """Lit much as the ground is, and darker towards its foot."""
    plant, up = Joinery(), WHOLE_PICTURE[None, :, 1:]
    normals = unit(UP + 0.45 * unit(corners * (1, 1, 0) + 1e-6))
    shades = np.random.default_rng(1).uniform(0.85, 1, (len(corners), 1, 1))
    plant.add_leaves(picture, Cards(draw, corners, normals, WHOLE_PICTURE, (foot + (1 - foot) * up) * shades))
    return plant


def meadow() -> Joinery:
    """Enough grass for a cell two metres wide."""
    random, cards = np.random.default_rng(23), []
    for number in range(15):
        root = bearing(number * GOLDEN_ANGLE) * 0.33 * np.sqrt(number + 0.5) - 0.04 * UP
        reach = (UP + random.normal(0, 0.22, 3) * (1, 1, 0)) * random.uniform(0.36, 0.66)
        cards.append(card(root, reach, 0.85 * bearing(random.uniform(0, np.pi))))
    return _low("meadow", leaves.sward, np.array(cards), foot=0.74)


def susuki() -> Joinery:
    turns = np.arange(5) * 2 * np.pi / 5
    cards = [
        card(0.14 * bearing(turn) - 0.1 * UP, 1.7 * bearing(turn, 6), 1.7 * bearing(turn + 1.4))
        for turn in turns
    ]
    return _low("susuki", leaves.plumes, np.array(cards), foot=0.7)


def ferns() -> Joinery:
    random, cards = np.random.default_rng(24), []
    for root in np.array([(0.6, 0.3, 0), (-0.55, 0.45, 0), (0, -0.65, 0)]):
        for turn in np.arange(7) * GOLDEN_ANGLE + random.uniform(0, 6):
            reach = bearing(turn, random.uniform(0.45, 1.3)) * random.uniform(0.6, 0.95)
            cards.append(card(root, reach, 0.42 * bearing(turn + np.pi / 2, random.normal(0, 0.3))))
    return _low("ferns", leaves.fern_frond, np.array(cards), foot=0.6)
