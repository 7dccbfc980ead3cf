"""The pictures on plants' cards. Each grows upward from the middle of its bottom edge."""

from itertools import pairwise

import numpy as np

from forge.props.cards import Drawing
from mozu.core.arrays import F64, Vec

TWIG = (74, 60, 44)
_NEW_GROWTH = np.array([28, 30, 8])  # added to the green at the tips


def heading_of(radians: float | F64) -> F64:
    return np.array([np.sin(radians), np.cos(radians)])


def shoot_of(root: F64, radians: float, length: float, curl: float, points: int) -> F64:
    """A gently bending line. Angles are clockwise from straight up."""
    steps = [
        heading_of(angle) * length / (points - 1) for angle in radians + np.linspace(0, curl, points - 1)
    ]
    return np.cumsum([root, *steps], axis=0)


def _leaf(drawing: Drawing, root: F64, radians: float, length: float, color: F64) -> None:
    """Folded along its rib, so that one half is lighter."""
    along = np.linspace(0, 1, 8)[:, None]
    rib = root + along * heading_of(radians) * length
    blade = 0.31 * length * np.sin(np.pi * along**0.8) * heading_of(radians + np.pi / 2)
    if np.abs(rib - 0.5).max() < 0.48:
        drawing.fill(rib + blade, color * 1.08)
        drawing.fill(rib - blade, color * 0.88)


def leafy_spray(green: Vec, leaf_length: float, seed: int) -> Drawing:
    random, drawing = np.random.default_rng(seed), Drawing(512)
    stem = shoot_of(np.array([0.5, 0]), 0.08, 0.86, -0.2, 11)
    twigs = [stem]
    for index, root in enumerate(stem[2:-1]):
        side, length = (-1) ** index, (0.48 - 0.03 * index) * random.uniform(0.65, 1.1)
        leaves = 3 + int(1.3 * length / leaf_length)
        twigs.append(shoot_of(root, side * (1.15 - 0.04 * index), length, -side * 0.45, leaves))
    for twig in twigs:
        drawing.stroke(twig, 0.009 if twig is stem else 0.005, TWIG)
    for brightness in (0.72, 1.0):  # the leaves behind are in shade
        for twig in twigs:
            for before, root in pairwise(twig[1:]):
                angle = np.arctan2(*(root - before)) + random.choice((-1, 1)) * random.uniform(0.3, 1.2)
                color = np.multiply(green, brightness * random.uniform(0.82, 1.18))
                yellowing = random.normal() * np.array([7, 3, 0])
                _leaf(drawing, root, angle, leaf_length * random.uniform(0.75, 1.2), color + yellowing)
    return drawing


def needled_bough() -> Drawing:
    random, drawing = np.random.default_rng(5), Drawing(512)
    stem = shoot_of(np.array([0.5, 0]), 0.02, 0.95, -0.05, 26)
    shoots = [stem[8:]]
    for index, root in enumerate(stem[3:-1]):
        side, along = (-1) ** index, index / 22
        length = (0.06 + 0.42 * np.sin(np.pi * (0.2 + 0.8 * along))) * random.uniform(0.75, 1.05)
        branch = shoot_of(root, side * 1.0, length, -side * 0.35, 3 + int(length * 16))
        forks = [shoot_of(at, side * 0.85 + 0.7 * (-1) ** n, 0.11, 0, 4) for n, at in enumerate(branch[2:-2])]
        shoots += [*forks, branch]
    drawing.stroke(stem, 0.012, TWIG)
    for shoot in shoots:
        green = np.array([54, 80, 48]) * random.uniform(0.75, 1.15)
        drawing.stroke(shoot, 0.012, green * 0.7)
        for along in np.linspace(0, 1, 12 * len(shoot), endpoint=False):
            index, fraction = divmod(along * (len(shoot) - 1), 1)
            step = shoot[int(index) + 1] - shoot[int(index)]
            root, angle = shoot[int(index)] + fraction * step, np.arctan2(*step) + random.uniform(-1.1, 1.1)
            color = (green + along**3 * _NEW_GROWTH) * random.uniform(0.85, 1.15)
            drawing.stroke([root, root + 0.03 * heading_of(angle)], 0.004, color)
    return drawing


def grass_blades() -> Drawing:
    random, drawing = np.random.default_rng(6), Drawing(256)
    for _ in range(60):
        offset = random.uniform(-0.24, 0.24)
        length, curl = random.uniform(0.25, 0.98), offset + random.normal(0, 0.35)
        spine = shoot_of(np.array([0.5 + offset, 0]), 0.7 * offset, length, curl, 8)
        if np.abs(spine[:, 0] - 0.5).max() > 0.49:
            continue
        dryness = random.random() ** 2
        color = np.array([92, 116, 54]) + dryness * np.array([76, 40, 38])
        edge = np.outer(np.linspace(1, 0.05, len(spine)) ** 0.6, (0.009, 0))
        drawing.fill(np.vstack([spine + edge, (spine - edge)[::-1]]), color * random.uniform(0.8, 1.1))
    return drawing
