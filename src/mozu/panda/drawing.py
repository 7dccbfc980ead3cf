"""Debug pictures of a navmesh and its paths. They are unlit, cast no shadow, and are no part of any scene."""

from typing import Any

import numpy as np
from panda3d.core import (
    BitMask32,
    ColorAttrib,
    Geom,
    GeomLines,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    RenderState,
    TransformState,
    TransparencyAttrib,
)

from mozu.core.arrays import F64
from mozu.nav.mesh import NavMesh, outlines
from mozu.panda.arguments import as_array, as_node, refusal
from mozu.panda.scene_graph import IGNORED
from mozu.panda.shadows import Shadows
from mozu.panda.space import Space

Color = tuple[float, float, float]

OPEN, SHUT = (0.1, 0.7, 1.0), (1.0, 0.2, 0.15)
WHOLE, PARTIAL = (1.0, 0.85, 0.1), (1.0, 0.3, 0.9)
_FILL_OPACITY, _EDGE_OPACITY = 0.45, 0.6
_LIFT = np.array([0.0, 0.0, 0.1])  # in the engine's units
_OVERRIDE = 10


def as_color(color: Any) -> Color:
    array = as_array("color", color)
    if array.shape not in ((3,), (4,)):
        raise refusal("color", "red, green and blue, from 0 to 1", color)
    return float(array[0]), float(array[1]), float(array[2])


def sheet(parent: NodePath, space: Space, name: str) -> NodePath:
    """To draw on, from the space's origin, whatever transform the parent has."""
    picture = as_node("parent", parent).attach_new_node(GeomNode(name))
    picture.set_transform(space.node, TransformState.make_pos(space.origin))
    picture.set_tag(IGNORED, "")
    picture.set_collide_mask(BitMask32.all_off())
    picture.hide(Shadows.CASTS)
    for switch_off in ("light", "texture", "material", "color_scale"):
        getattr(picture, f"set_{switch_off}_off")(_OVERRIDE)
    picture.set_two_sided(True)
    picture.set_depth_write(False)
    picture.set_transparency(TransparencyAttrib.M_alpha)
    return picture


def draw_mesh(picture: NodePath, mesh: NavMesh, space: Space, color: Color) -> None:
    picture.node().remove_all_geoms()
    corners, is_open = space.ways_out(outlines(mesh.polygons) + _LIFT), mesh.polygons["is_open"]
    for quads, tint in ((corners[is_open], color), (corners[~is_open], SHUT)):
        _add(picture, GeomTriangles, quads[:, [0, 1, 2, 0, 2, 3]], (*tint, _FILL_OPACITY))
        _add(
            picture, GeomLines, quads[:, [0, 1, 1, 2, 2, 3, 3, 0]], (*np.multiply(tint, 0.55), _EDGE_OPACITY)
        )


def draw_line(picture: NodePath, points: F64, space: Space, color: Color) -> None:
    points = space.ways_out(points + 2 * _LIFT)
    _add(picture, GeomLines, np.stack([points[:-1], points[1:]], axis=1), (*color, 1.0))
    picture.set_render_mode_thickness(4)
    picture.set_bin("fixed", 0)  # after the mesh


def _add(picture: NodePath, kind: Any, points: F64, color: tuple[float, ...]) -> None:
    if points.size:
        data = GeomVertexData(picture.name, GeomVertexFormat.get_v3(), Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(points.astype(np.float32).tobytes())
        primitive, geom = kind(Geom.UH_static), Geom(data)
        primitive.add_next_vertices(points.size // 3)
        geom.add_primitive(primitive)
        picture.node().add_geom(geom, RenderState.make(ColorAttrib.make_flat(color), _OVERRIDE))
