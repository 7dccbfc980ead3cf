"""The crosshair."""

import math
from functools import lru_cache

import numpy as np
from panda3d.core import ColorAttrib, GeomNode

from mozu.client.frame import Frame, Layer
from mozu.client.render.geoms import make_geom
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import INK, WHITE, Canvas, faded
from mozu.client.ui.shapes import node_of
from mozu.client.viewmodel.recoil import aim_point
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.weapons.firing import spread


class Crosshair(Layer):
    """It stands on the group that the gun would shoot now, and its gap is that group's width."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings = viewpoint, settings
        self._canvas, self._sheet = canvas, canvas.sheet("crosshair", 10)
        self._sheet.set_attrib(ColorAttrib.make_vertex())
        self._gap, self._opacity = 0.0, 1.0
        self._shown: tuple[object, ...] = ()

    def update(self, frame: Frame) -> None:
        canvas, player = self._canvas, frame.me
        is_wanted = self._settings[options.HUD] and player.is_alive and not frame.is_wheel_open
        self._sheet.show() if is_wanted and not frame.viewer.free_camera else self._sheet.hide()
        focal = canvas.height / 2 / math.tan(math.radians(self._viewpoint.vertical_fov) / 2)
        ease = 1 - math.exp(-frame.seconds * 22) if self._gap else 1.0
        self._gap += (
            max(focal * math.tan(math.radians(spread(frame.sim, player))), canvas.px(4)) - self._gap
        ) * ease
        is_needed = frame.is_third_person or not (player.is_aiming or player.is_sprinting)
        self._opacity += (is_needed - self._opacity) * ease
        opacity = round(0.9 * self._opacity, 2)
        thick, long, gap = 2 * canvas.px(0.8), canvas.px(7), round(self._gap)
        right, up = (round(focal * each) for each in aim_point(frame, self._viewpoint))
        x, y = canvas.width // 2 + right, canvas.height // 2 - up
        if (wanted := (x, y, thick, long, gap, opacity)) == self._shown:
            return
        self._shown = wanted
        self._sheet.set_pos(x, 0, -y)
        self._sheet.set_alpha_scale(opacity)
        self._sheet.node().remove_all_children()
        if opacity:
            self._sheet.node().add_child(_cross(thick, long, gap))

    def close(self) -> None:
        self._sheet.remove_node()


@lru_cache(256)
def _cross(thick: int, long: int, gap: int) -> GeomNode:
    """A dot and four arms over their dark edges, in pixels from the middle."""
    half = thick // 2
    arms = [(-half, -half, thick, thick)]
    for offset in (gap, -gap - long):
        arms += [(offset, -half, long, thick), (-half, offset, thick, long)]
    boxes = [(left - 1, top - 1, width + 2, height + 2) for left, top, width, height in arms] + arms
    corners = [
        (left + across * width, 0, -top - down * height)
        for left, top, width, height in boxes
        for across, down in ((0, 1), (1, 1), (1, 0), (0, 0))
    ]
    colors = np.repeat([faded(INK, 0.7), WHITE], len(corners) // 2, axis=0)
    triangles = np.add.outer(np.arange(0, len(corners), 4), (0, 1, 2, 0, 2, 3)).astype(np.int32)
    return node_of(make_geom({"vertex": np.array(corners), "color": colors}, triangles))
