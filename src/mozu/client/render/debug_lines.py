"""Lines for the debug overlays. They are one pixel wide, as a core profile has none wider."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import ColorAttrib, Geom, GeomEnums, GeomLines, GeomNode, NodePath, RenderState

from mozu.client.render.cascades import CASTS
from mozu.client.render.geoms import vertex_data
from mozu.core.arrays import F64

_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
_EDGES = [(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit]


def box_edges(boxes: F64) -> F64:
    """(boxes × 12, 2, 3), for boxes (boxes, 5, 3) as in `mozu.geometry.oriented_boxes`."""
    corners = boxes[:, :1] + (_CORNERS * boxes[:, 4:]) @ boxes[:, 1:4]
    return corners[:, _EDGES].reshape(-1, 2, 3)


class DebugLines:
    def __init__(self, parent: NodePath, through_walls: bool = False) -> None:
        self._node = GeomNode("lines")
        path = parent.attach_new_node(self._node)
        path.hide(CASTS)
        path.set_light_off()
        path.set_fog_off()
        path.set_depth_test(not through_walls)
        path.set_bin("fixed", 100)

    def draw(self, segments: F64, colors: ArrayLike) -> None:
        """Replaces what was drawn. segments: (count, 2, 3). colors: RGB from 0 to 1, one or one for each."""
        self.clear()
        if count := len(segments):
            rgba = np.column_stack([np.broadcast_to(colors, (count, 3)), np.ones(count)])
            geom = Geom(vertex_data({"vertex": segments.reshape(-1, 3), "color": np.repeat(rgba, 2, axis=0)}))
            lines = GeomLines(GeomEnums.UH_static)
            lines.add_next_vertices(2 * count)
            geom.add_primitive(lines)
            self._node.add_geom(geom, RenderState.make(ColorAttrib.make_vertex()))

    def clear(self) -> None:
        self._node.remove_all_geoms()
