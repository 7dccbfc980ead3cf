"""The crosshair."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import INK, WHITE, Box, Canvas, faded
from mozu.client.viewmodel.recoil import aim_point
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.weapons.firing import spread


class Crosshair(Layer):
    """It stands on the group that the gun would shoot now, and its gap is that group's width."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings = viewpoint, settings
        self._canvas, self._sheet = canvas, canvas.sheet("crosshair", 10)
        self._edges, self._arms = [Box(self._sheet) for _ in range(5)], [Box(self._sheet) for _ in range(5)]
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
        color = faded(WHITE, round(0.9 * self._opacity, 2))
        thick, long, gap = 2 * canvas.px(0.8), canvas.px(7), round(self._gap)
        right, up = (round(focal * each) for each in aim_point(frame, self._viewpoint))
        x, y, half = canvas.width // 2 + right, canvas.height // 2 - up, thick // 2
        if (wanted := (x, y, thick, long, gap, color)) == self._shown:
            return
        self._shown = wanted
        places = [(x - half, y - half, thick, thick)]
        for offset in (gap, -gap - long):
            places += [(x + offset, y - half, long, thick), (x - half, y + offset, thick, long)]
        for edge, arm, (left, top, width, height) in zip(self._edges, self._arms, places, strict=True):
            edge.show(left - 1, top - 1, width + 2, height + 2, faded(INK, color[3] * 0.7))
            arm.show(left, top, width, height, color)

    def close(self) -> None:
        self._sheet.remove_node()
