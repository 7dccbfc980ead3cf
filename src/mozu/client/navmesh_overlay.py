"""The `d_rendernode` overlay: the polygons round the eye, their links, and the routes being walked."""

from itertools import pairwise

import numpy as np
from panda3d.core import ColorAttrib, GeomNode, TransparencyAttrib

from mozu.client.frame import Frame, Layer
from mozu.client.render.cascades import CASTS
from mozu.client.render.debug_lines import DebugLines
from mozu.client.render.geoms import make_geom
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64, Vec
from mozu.core.settings import options
from mozu.formats.colors import to_linear
from mozu.nav.mesh import LinkKind, NavMesh, outlines
from mozu.sim.simulation import Simulation

REACH = 80.0  # metres from the eye
OPEN, SHUT, LINK = (0.1, 0.7, 1.0), (1.0, 0.2, 0.15), (1.0, 0.65, 0.1)
WHOLE_ROUTE, PARTIAL_ROUTE = (0.35, 1.0, 0.3), (1.0, 0.3, 0.9)
_FILL_OPACITY = 0.22
_LIFT = np.array([0.0, 0.0, 0.08])
_REDRAWN_EVERY = 16.0  # metres that the eye moves


class NavmeshOverlay(Layer):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._fill = scene, GeomNode("polygons")
        self._root = scene.root.attach_new_node("navmesh")
        self._edges, self._routes = DebugLines(self._root), DebugLines(self._root, through_walls=True)
        self._drawn_for: tuple[float, ...] | None = None
        fill = self._root.attach_new_node(self._fill)
        fill.hide(CASTS)
        fill.set_light_off()
        fill.set_depth_write(False)
        fill.set_attrib(ColorAttrib.make_vertex())
        fill.set_transparency(TransparencyAttrib.M_alpha)

    def update(self, frame: Frame) -> None:
        if not self._scene.settings[options.SHOW_NAVMESH]:
            self._root.hide()
            return
        self._root.show()
        wanted = (frame.sim.state.nav_revision, *(self._scene.viewpoint.eye // _REDRAWN_EVERY).tolist())
        if wanted != self._drawn_for:
            self._drawn_for = wanted
            self._draw_mesh(frame.sim.nav.mesh)
        self._draw_routes(frame.sim)

    def _draw_mesh(self, mesh: NavMesh) -> None:
        eye, polygons = self._scene.viewpoint.eye[:2], mesh.polygons
        is_near = np.abs(np.clip(eye, polygons["low"], polygons["high"]) - eye).max(axis=1) < REACH
        corners = outlines(polygons[is_near]) + _LIFT
        colors = np.repeat(np.where(polygons["is_open"][is_near, None], OPEN, SHUT), 4, axis=0)
        links = mesh.links[
            is_near[mesh.links["source"]] & mesh.links["is_open"] & (mesh.links["gait"] != LinkKind.WALK)
        ]
        leaps = _over_and_down(links["a"], links["b"]) + _LIFT
        edges = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2, 3)
        self._edges.draw(
            np.concatenate([edges, leaps]), self._shown(np.vstack([colors, np.tile(LINK, (len(leaps), 1))]))
        )
        self._fill.remove_all_geoms()
        if len(corners):
            fill = np.column_stack([self._shown(colors), np.full(len(colors), _FILL_OPACITY)])
            triangles = np.add.outer(4 * np.arange(len(corners), dtype=np.int32), (0, 1, 2, 0, 2, 3))
            self._fill.add_geom(make_geom({"vertex": corners.reshape(-1, 3), "color": fill}, triangles))

    def _draw_routes(self, sim: Simulation) -> None:
        segments: list[tuple[Vec, Vec]] = []
        colors = []
        for creature in sim.living():
            if (route := creature.route).status == "walking":
                points = [sim.position(creature), *route.points[route.next :]]
                segments += pairwise(points)
                colors += [WHOLE_ROUTE if route.is_whole else PARTIAL_ROUTE] * (len(points) - 1)
        self._routes.draw(
            np.reshape(segments, (-1, 2, 3)) + 2 * _LIFT, self._shown(np.reshape(colors, (-1, 3)))
        )

    def _shown(self, colors: F64) -> F64:
        return colors if self._scene.is_fixed else to_linear(colors)


def _over_and_down(starts: F64, ends: F64) -> F64:
    """Two segments for each link, so that it is not drawn through the ledge."""
    is_down = starts[:, 2:] > ends[:, 2:]
    bends = np.column_stack([np.where(is_down, ends, starts)[:, :2], np.maximum(starts[:, 2], ends[:, 2])])
    return np.concatenate([np.stack([starts, bends], axis=1), np.stack([bends, ends], axis=1)])
