"""The key items that the player carries, and a sign over any that lies near him in plain view."""

import math
from functools import lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Column, Flow, Part, Plate, Row, Text, fade
from mozu.client.ui.script_panels import TINTS, icon_part
from mozu.level.collision import CollisionMask
from mozu.sim.physics.objects import centre_of
from mozu.sim.state.keys import KeyItem

KEYS = Panel("keys", "bottom left", 61, 300, is_steady=True)
_NOTICED, _FADING = 14.0, 4.0  # metres
_ABOVE = 0.15  # metres


class KeyRing(HudLayer):
    def show(self, frame: Frame) -> None:
        if keys := frame.me.keys.values():
            self._hud.show(KEYS, *_ring(tuple((key, self._texts(key.title)) for key in keys)))
        for row, obj in enumerate(frame.sim.state.physics_objects):
            if obj.key and obj.state == "lying" and obj.key.name not in frame.me.keys:
                is_marked = (
                    obj.name == frame.sim.state.objective_name and "objective_marker" in self._hud.drawn
                )
                if not is_marked:
                    self._mark(frame, row, obj.key)

    def _mark(self, frame: Frame, row: int, key: KeyItem) -> None:
        (x, y, z), eye = centre_of(frame.sim, row), self._viewpoint.eye
        opacity = fade(_NOTICED - math.dist((x, y, z), eye), _FADING)
        at = opacity and self._hud.project(self._viewpoint, (x, y, z + _ABOVE))
        if at and not frame.sim.level.collision.trace(frame.viewer.eye, (x, y, z), CollisionMask.SIGHT):
            forms = (icon_part(key.icon, 22, TINTS[key.color]),)
            self._hud.mark(
                Marker(f"key_{frame.sim.state.physics_objects[row].id}", 55, *at, forms, 30, False, opacity)
            )


@lru_cache(4)
def _ring(keys: tuple[tuple[KeyItem, str], ...]) -> tuple[Part, Part]:
    """With little room, only their icons."""
    icons = [icon_part(key.icon, 18, TINTS[key.color]) for key, _ in keys]
    rows = tuple(Row((icon, Text(title, SMALL)), 7) for icon, (_, title) in zip(icons, keys, strict=True))
    return Plate(Column(rows), padding=(12, 5)), Plate(Flow(tuple(icons)), padding=(8, 5))
