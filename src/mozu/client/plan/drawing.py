"""A plan and what lies flat on it, as nodes. X is east and Z is north, in metres unless pixels are named."""

import math
from functools import lru_cache

import numpy as np
from panda3d.core import (
    GeomNode,
    GraphicsStateGuardian,
    NodePath,
    RenderState,
    TextureAttrib,
)

from mozu.client.plan.survey import GUTTER, TILE, Plan
from mozu.client.render.geoms import make_geom
from mozu.client.render.textures import byte_texture, mipmapped
from mozu.client.ui import shapes
from mozu.client.ui.canvas import INK, Color, faded
from mozu.core.arrays import F64

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_DASH = 3.5  # times a line's width


@lru_cache(1)
def storey_nodes(plan: Plan) -> list[GeomNode]:
    """From the plan's low corner."""
    states, nodes = [], [GeomNode("storey") for _ in plan.cuts]
    for tile in plan.tiles:
        texture = mipmapped(byte_texture(np.insert(tile[::-1], 3, 255, axis=2), "plan"))
        states.append(RenderState.make(TextureAttrib.make(texture)))
    for storey, row, column in np.argwhere(plan.layout >= 0).tolist():
        columns = {
            "vertex": np.insert(np.add(_SQUARE, (column, row)) * TILE * plan.pixel, 1, 0, axis=1),
            "texcoord": (_SQUARE * TILE + GUTTER) / (TILE + 2 * GUTTER),
            "color": np.ones((4, 4)),
        }
        geom = make_geom(columns, np.array([(0, 1, 2), (0, 2, 3)], np.int32))
        nodes[storey].add_geom(geom, states[plan.layout[storey, row, column]])
    return nodes


def upload(plan: Plan, gsg: GraphicsStateGuardian) -> None:
    """Now, rather than when it is first shown."""
    for node in storey_nodes(plan):
        NodePath(node).prepare_scene(gsg)


def polyline(points: F64, width: float, color: Color, is_dashed: bool, has_arrow: bool) -> GeomNode:
    """Through (count, 2) pixels, on a dark casing."""
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    at = np.linspace(0, along[-1], min(math.ceil(along[-1] / 1.5), 8000) + 2)
    middles = np.column_stack([np.interp(at, along, points[:, axis]) for axis in (0, 1)])
    ahead = np.gradient(middles, axis=0)
    aside = ahead[:, ::-1] * (1, -1) / np.maximum(np.hypot(*ahead.T), 1e-9)[:, None]
    ink = at % (1.7 * _DASH * width) < _DASH * width if is_dashed else np.ones(len(at))
    girth, geoms = np.ones(len(at)), []
    if has_arrow:  # the line itself swells and comes to a point
        left = (along[-1] - at) / (5 * width)
        girth, ink = np.where(left < 1, 4.5 * left, 1.0), np.maximum(ink, left < 1.2)
    for half, paint in ((width / 2 + 1, faded(INK, 0.55 * color[3])), (width / 2, color)):
        offsets = np.outer(half + (girth - 1) * width / 2, (-1, -1, 1, 1)) + np.array([-0.5, 0.5, -0.5, 0.5])
        places = middles[:, None] + aside[:, None] * offsets[..., None]
        geoms.append(shapes.strip(places, np.outer(ink, (0, paint[3], paint[3], 0)), paint))
    return shapes.node_of(*geoms)


@lru_cache(32)
def disc(radius: int, rim: int, color: Color) -> GeomNode:
    """In pixels: a faint fill and a firm rim."""
    angles = np.linspace(0, math.tau, 65)
    radii = np.maximum([0, radius - rim - 0.5, radius - rim + 0.5, radius - 0.5, radius + 0.5], 0)
    opacities = np.multiply((0.12, 0.22, 0.9, 0.9, 0), color[3])
    return shapes.node_of(
        shapes.bands(angles, np.outer(radii, [1] * 65), np.outer(opacities, [1] * 65), color)
    )
