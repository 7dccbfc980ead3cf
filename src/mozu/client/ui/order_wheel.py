"""Draws the wheel of orders. What it means is in client/input/order_wheel.py."""

import math

import numpy as np
from panda3d.core import GeomNode, NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.input.order_wheel import VERBS, OrderWheel
from mozu.client.render.geoms import make_geom
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.squad import BLUE
from mozu.core.content.localization import Texts

_RADIUS, _HUB = 205, 0.47  # the second as a share of the first
_SECTOR = math.tau / len(VERBS)
_STEPS = 48


class OrderWheelLayer(Layer):
    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts, self._sheet = canvas, texts, canvas.sheet("order wheel", 12)
        self._disc = self._sheet.attach_new_node("disc")
        self._disc.set_two_sided(True)
        _sector(self._disc, 0.0, _HUB - 0.025, math.tau).set_color(faded(INK, 0.72))
        self._sectors = [_sector(self._disc, _HUB, 1.0, _SECTOR - 0.025) for _ in VERBS]
        self._rims = [_sector(self._disc, 1.015, 1.04, _SECTOR - 0.025) for _ in VERBS]
        for index, nodes in enumerate(zip(self._sectors, self._rims, strict=True)):
            for node in nodes:
                node.set_r(math.degrees(index * _SECTOR))
                node.set_color(BLUE)
        self._words = [Label(canvas, self._sheet, 18, "centre", has_shadow=False) for _ in VERBS]
        self._about = [Label(canvas, self._sheet, 14, "centre") for _ in range(3)]
        self._cursor = Box(self._sheet)

    def update(self, frame: Frame) -> None:
        wheel, canvas = frame.wheel, self._canvas
        if not (wheel and wheel.is_open(frame.sim.state.tick)):
            self._sheet.hide()
            return
        self._sheet.show()
        x, y, radius = canvas.width // 2, canvas.height // 2, min(canvas.px(_RADIUS), canvas.height * 0.46)
        self._disc.set_pos_hpr_scale((x, 0, -y), (0, 0, 0), radius)
        squad = frame.sim.state.player_squads[frame.me.number]
        for index, verb in enumerate(VERBS):
            is_possible, is_chosen = wheel.pointed.order(verb) is not None, verb == wheel.choice
            is_lit, word, out = is_chosen and is_possible, self._words[index], radius * (1 + _HUB) / 2
            self._sectors[index].set_color(
                faded(BLUE, 0.92) if is_lit else faded(INK, 0.85 if is_chosen else 0.66)
            )
            is_standing = verb in (squad.order.verb, "quiet" if squad.is_quiet else "assault")
            self._rims[index].show() if is_standing else self._rims[index].hide()
            word.show(
                self._texts(f"squad.order.{verb}"),
                x + round(out * math.sin(index * _SECTOR)),
                y - round(out * math.cos(index * _SECTOR) - 0.38 * word.pixels),
                INK if is_lit else WHITE if is_possible else faded(WHITE, 0.3),
            )
        self._show_hub(wheel, x, y, radius * _HUB)

    def close(self) -> None:
        self._sheet.remove_node()

    def _show_hub(self, wheel: OrderWheel, x: int, y: int, radius: float) -> None:
        verb, first = wheel.choice, self._about[0]
        text, color = (f"squad.about.{verb}", WHITE) if verb else ("squad.wheel.cancel", FAINT)
        if verb and wheel.pointed.order(verb) is None:
            text, color = "squad.wheel.no_enemy" if verb == "attack" else "squad.wheel.no_place", AMBER
        rows, leading = first.wrapped(self._texts(text), round(1.4 * radius))[:3], round(1.3 * first.pixels)
        top = y + round(0.38 * first.pixels - (len(rows) - 1) * leading / 2)
        for index, label in enumerate(self._about):
            label.show(rows[index] if index < len(rows) else "", x, top + index * leading, color)
        half, (right, up) = self._canvas.px(4), wheel.cursor
        if verb:  # at the hub's edge, clear of its words
            right, up = right / math.hypot(*wheel.cursor), up / math.hypot(*wheel.cursor)
        left, top = x + round(0.9 * radius * right) - half, y - round(0.9 * radius * up) - half
        self._cursor.show(left, top, 2 * half, 2 * half, faded(BLUE, float(any(wheel.cursor))))


def _sector(parent: NodePath, inner: float, outer: float, radians: float) -> NodePath:
    """Of a ring, at the top."""
    angles, radii = np.linspace(-radians / 2, radians / 2, _STEPS + 1), np.array([[inner], [outer]])
    places = np.dstack([radii * np.sin(angles), np.zeros((2, _STEPS + 1)), radii * np.cos(angles)])
    triangles = np.add.outer(np.arange(_STEPS), (0, 1, _STEPS + 2, 0, _STEPS + 2, _STEPS + 1))
    node = GeomNode("sector")
    node.add_geom(make_geom({"vertex": places.reshape(-1, 3)}, triangles.astype(np.int32)))
    return parent.attach_new_node(node)
