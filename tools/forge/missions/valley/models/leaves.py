"""The pictures on the cards of the valley's plants. They are pale, for config/terrain.toml to tint."""

import numpy as np

from forge.props.cards import Drawing
from forge.props.foliage import TWIG, heading_of, shoot_of
from mozu.core.arrays import F64

_FOOT = np.array([0.5, 0.0])


def _fits(points: F64) -> bool:
    return bool(np.abs(points[:, 0] - 0.5).max() < 0.49 and points[:, 1].max() < 0.99)


def _taper(drawing: Drawing, spine: F64, width: float, color: F64) -> None:
    """A blade that narrows to its tip."""
    if _fits(spine):
        ways = np.gradient(spine, axis=0)[:, ::-1] * (1, -1)
        edge = ways / np.linalg.norm(ways, axis=1)[:, None] * np.linspace(1, 0.05, len(spine))[:, None] ** 0.6
        drawing.fill(np.vstack([spine + edge * width, (spine - edge * width)[::-1]]), color)


def cedar_spray() -> Drawing:
    """Round tufts of cord-like shoots, light at their tips."""
    random, drawing = np.random.default_rng(11), Drawing(320)
    drawing.stroke(shoot_of(_FOOT, 0, 0.7, 0, 4), 0.014, TWIG)
    for light in (0.6, 0.8, 1.0):
        for along in random.uniform(0.16, 0.8, 13):
            aside = random.uniform(-0.33, 0.33) * np.sin(np.pi * along**1.2) ** 0.7
            green = np.array([92, 118, 62]) * light * random.uniform(0.88, 1.12)
            for angle in aside * 2.5 + random.normal(0, 0.85, 34):
                root = np.array([0.5 + aside, along]) + random.normal(0, 0.018, 2)
                cord = shoot_of(root, angle, random.uniform(0.06, 0.15), random.normal(0, 0.5), 4)
                _taper(drawing, cord, 0.009, green * random.choice((0.85, 1.0, 1.15)))
    return drawing


def maple_spray() -> Drawing:
    random, drawing = np.random.default_rng(12), Drawing(320)
    stem = shoot_of(_FOOT, 0.05, 0.85, -0.15, 9)
    twigs = [
        shoot_of(at, (-1) ** n * (1.1 - 0.08 * n), 0.44 - 0.03 * n, 0, 6) for n, at in enumerate(stem[1:])
    ]
    for twig in (stem, *twigs):
        drawing.stroke(twig, 0.006, TWIG)
    angles = np.linspace(-2.3, 2.3, 11)
    lobes = np.where(np.arange(11) % 2, 1 - 0.13 * np.abs(angles), 0.36)
    for light in (0.68, 0.84, 1.0):
        for at in np.concatenate(twigs)[random.random(6 * len(twigs)) < 0.95].repeat(2, axis=0):
            star = (
                heading_of(angles + random.normal(0, 1.3)).T * lobes[:, None] * random.uniform(0.035, 0.055)
            )
            if _fits(leaf := at + random.normal(0, 0.035, 2) + star) and leaf[:, 1].min() > 0:
                drawing.fill(leaf, np.array([240, random.choice((190, 215, 240)), 200]) * light)
    return drawing


def fern_frond() -> Drawing:
    drawing, rib = Drawing(128), shoot_of(_FOOT, 0, 0.97, 0.06, 22)
    drawing.stroke(rib, 0.014, (110, 120, 70))
    for number, root in enumerate(rib[3:]):
        for side in (-1, 1):
            pinna = shoot_of(root, side * 1.35, 0.44 * np.sin(np.pi * (0.25 + number / 25.5)), -side * 0.3, 4)
            _taper(drawing, pinna, 0.021, np.array([140, 164, 92]) * (1 + 0.08 * side))
    return drawing


def sward() -> Drawing:
    random, drawing = np.random.default_rng(13), Drawing(256)
    for offset in random.uniform(-0.42, 0.42, 96):
        length = random.uniform(0.25, 1.0) * (1 - 2.8 * offset**2)
        blade = shoot_of(np.add(_FOOT, (offset, 0)), random.normal(0, 0.1), length, random.normal(0, 0.28), 6)
        _taper(drawing, blade, 0.0062, np.array([214, 214, 190]) * random.choice((0.78, 0.9, 1.0, 1.12)))
    return drawing


def plumes() -> Drawing:
    """Susuki: arching leaves under silver heads."""
    random, drawing = np.random.default_rng(14), Drawing(256)
    for lean in random.normal(0, 0.26, 70):
        leaf = shoot_of(np.add(_FOOT, (lean * 0.2, 0)), lean, random.uniform(0.3, 0.68), lean * 3.2, 8)
        _taper(drawing, leaf, 0.007, np.array([142, 136, 72]) * random.choice((0.75, 0.9, 1.1)))
    for lean in np.linspace(-0.3, 0.24, 11):
        stalk = shoot_of(np.add(_FOOT, (lean * 0.2, 0)), lean, random.uniform(0.45, 0.83), 0.12, 6)
        drawing.stroke(stalk, 0.005, (168, 146, 92))
        for spread in random.normal(0.25, 0.16, 7):
            _taper(
                drawing, shoot_of(stalk[-1], lean + spread, 0.16, 0.7, 5), 0.004, np.array([212, 184, 140])
            )
    return drawing
