"""The foresters' deer fence round the part of the valley that is played."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from forge.levels.kit import fences
from forge.levels.kit.site import Site
from forge.missions.valley import plan
from forge.missions.valley.models.joinery import Joinery
from forge.missions.valley.relief import NEAR, Relief
from forge.modelling.shapes import rod
from forge.props.cards import WHOLE_PICTURE, Cards, Drawing
from mozu.core.arrays import F64
from mozu.formats.transforms import unit

_BAY, _HEIGHT, _BURIED = 4.5, 2.4, 0.4
_RUNS = 6  # models, so that what is behind the eye is not drawn
_GATE = (591.6, 140.0)  # on the road over the pass


def build(site: Site, relief: Relief, root: Path) -> None:
    """Writes the fence's models too, as they follow the ground. A wall of clip stands close behind it."""
    corners = np.array([*plan.BOUNDS, plan.BOUNDS[0]], float)
    posts = []
    for start, end in pairwise(corners):
        way = end - start
        behind = unit(np.array([-way[1], way[0]])) * 0.5
        site.beam((*start + behind, 50), (*end + behind, 50), 1.0, 100, "clip")
        posts.append(np.linspace(start, end, round(float(np.hypot(*way)) / _BAY), endpoint=False))
    site.box((490, 582), (712, 713), (28, 100), "clip")  # the ridge's top
    line = np.vstack([*posts, corners[:1]])
    feet = np.column_stack([line, NEAR.sample(relief.ground, *line.T)])
    for number, (first, last) in enumerate(pairwise(np.linspace(0, len(feet) - 1, _RUNS + 1).astype(int)), 1):
        _run(feet[first : last + 1] - feet[first]).write(root, f"valley_fence_{number}")
        site.prop(f"valley_fence_{number}", *feet[first], solid=0, merge=1)
    fences.road_closure(relief.on_ground(site, *_GATE, 180).at(y=-0.15, z=-0.2), (-3.6, 3.6), 2.7)


def _run(feet: F64) -> Joinery:
    model, up = Joinery(), np.array([0.0, 0.0, 1.0])
    for foot in feet[:-1]:
        model.add(rod("z", (-_BURIED, _HEIGHT + 0.2), 0.1, sides=3).translate(foot), "wood_old", crease=130)
    low, high = feet - _BURIED * up, feet + _HEIGHT * up
    corners = np.stack([low[:-1], low[1:], high[1:], high[:-1]], axis=1)
    inward = unit(np.cross(np.diff(feet, axis=0), up) + _BAY * up)  # and upward, so no side is black
    normals, uvs = inward[:, None].repeat(4, axis=1), WHOLE_PICTURE * (2, 0.995)
    model.add_leaves("valley_fence", Cards(_panel, corners, normals, uvs, np.ones(3)))
    return model


def _panel() -> Drawing:
    """Half a bay: bamboo, crossed and lashed to three rails."""
    drawing, random = Drawing(256), np.random.default_rng(3)

    def pole(ends: list[tuple[float, float]], width: float, tone: float) -> None:
        for shift in (-1, 0, 1):  # so that it joins the next
            path = np.add(ends, (shift, 0))
            drawing.stroke(path, width, np.multiply((104, 90, 56), tone))
            drawing.stroke(path, width / 2, np.multiply((168, 150, 100), tone))

    for lean in (-1 / 3, 1 / 3):
        for foot in np.arange(6) / 6:
            top = random.uniform(0.95, 0.985)
            pole([(foot, 0.012), (foot + lean * top, top)], 0.02, random.uniform(0.75, 1.1))
    for height in (0.25, 0.5, 0.75):
        pole([(0, height), (1, height)], 0.022, 0.85)
        for x in np.arange(7) / 6 + height % 0.5 / 3:
            drawing.stroke([(x, height - 0.015), (x, height + 0.015)], 0.014, (40, 32, 26))
    return drawing
