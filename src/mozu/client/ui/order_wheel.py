"""Draws the wheel of orders. What it means is in client/input/order_wheel.py."""

import math
from typing import NamedTuple

from mozu.client.frame import Frame
from mozu.client.input.order_wheel import VERBS, OrderWheel
from mozu.client.ui.canvas import AMBER, BLUE, GREY, INK, WHITE, Color, faded
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import LEAST_TEXT, PLATE, Block, Figure, Icon, Style, Text, laid
from mozu.client.ui.shapes import sector

ORDER_WHEEL = Panel("order_wheel", "centre", 100)
_RADIUS, _LEAST_RADIUS = 190, 9.5 * LEAST_TEXT  # designed pixels, and real ones
_HUB = 0.46  # of the radius
_SECTOR = math.tau / len(VERBS)
_IMPOSSIBLE: Color = (0.62, 0.63, 0.65, 1.0)


class _Choice(NamedTuple):
    word: str
    is_possible: bool
    is_chosen: bool
    is_standing: bool


class _Wheel(NamedTuple):
    choices: tuple[_Choice, ...]
    about: Text
    cursor: tuple[float, float]  # right and up, in the hub's radii

    def lay(self, style: Style, room: int, fill: int) -> Block:
        half = round(min(max(style.px(_RADIUS), _LEAST_RADIUS), style.tallest // 2))
        style = style._replace(unit=min(style.unit, half / _RADIUS))
        gap, hub = max(style.px(4), 2), round(half * _HUB)
        outer = half - gap - max(style.px(2), 1)
        figures, middle = [Figure(sector(0, hub - gap, math.tau, 0), half, half, PLATE)], (hub + outer) / 2
        inner = [(0.0, 0.0, laid(self.about, style, round(1.45 * hub)))]
        for index, (word, is_possible, is_chosen, is_standing) in enumerate(self.choices):
            is_lit, angle = is_chosen and is_possible, index * _SECTOR
            ground = faded(BLUE, 0.95) if is_lit else faded(INK, 0.92) if is_chosen else PLATE
            rings = [(hub, outer, ground)] + [(half - gap, half, BLUE)] * is_standing
            figures += [
                Figure(sector(start, end, _SECTOR, gap), half, half, color, turn=math.degrees(angle))
                for start, end, color in rings
            ]
            color = INK if is_lit else WHITE if is_possible else _IMPOSSIBLE
            block = laid(Text(word, color=color, rows=2, align="centre"), style, outer - hub - 2)
            inner.append((middle * math.sin(angle), middle * math.cos(angle), block))
        if any(self.cursor):
            right, up = (each * (hub - gap / 2) for each in self.cursor)
            inner.append((right, up, laid(Icon("dot", 12, BLUE), style, room)))
        placed = (
            (round(half + x - own.width / 2), round(half - y - own.height / 2), own) for x, y, own in inner
        )
        return Block(2 * half, 2 * half, tuple(figures), tuple(placed))


class OrderWheelLayer(HudLayer):
    def update(self, frame: Frame) -> None:
        """It is a control, so it shows even with `r_hud` off."""
        if frame.wheel and frame.is_wheel_open and not frame.sim.state.story.scene:
            self._show(frame, frame.wheel)

    def _show(self, frame: Frame, wheel: OrderWheel) -> None:
        squad, verb = frame.sim.state.player_squads[frame.me.number], wheel.choice
        standing = squad.order.verb, "quiet" if squad.is_quiet else "assault"
        choices = tuple(
            _Choice(
                self._texts(f"squad.order.{each}"),
                wheel.pointed.order(each) is not None,
                each == verb,
                each in standing,
            )
            for each in VERBS
        )
        text, color = (f"squad.about.{verb}", WHITE) if verb else ("squad.wheel.cancel", GREY)
        if verb and wheel.pointed.order(verb) is None:
            text, color = "squad.wheel.no_enemy" if verb == "attack" else "squad.wheel.no_place", AMBER
        reach = math.hypot(*wheel.cursor) if verb else 1.0  # at the hub's edge, clear of its words
        cursor = round(wheel.cursor[0] / reach, 2), round(wheel.cursor[1] / reach, 2)
        self._hud.show(ORDER_WHEEL, _Wheel(choices, Text(self._texts(text), 14, color, 3, "centre"), cursor))
