"""Health, stamina and ammunition."""

import math
from functools import lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, CORAL, GREY, RED, WHITE
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import LARGE, SMALL, Bar, Column, Icon, Part, Plate, Row, Text
from mozu.sim.state.game import MOST_ARMOUR, PLAYER_HEALTH

HEALTH = Panel("health", "bottom left", 95, is_steady=True)
AMMUNITION = Panel("ammunition", "bottom right", 94, 340, is_steady=True)
RELOAD_HINT = Panel("reload_hint", "below", 50)
GAUGE_WIDTH = 190
_LOW = 0.3
_ARMOUR = (0.36, 0.58, 0.95, 1.0)
_STAMINA, _STAMINA_STEPS = (0.62, 0.82, 0.96, 1.0), 40


def gauge_row(*parts: Part, stretches: int | None = None) -> Row:
    """As tall as a large figure, so that the gauges along the bottom match."""
    strut = Text("", LARGE, leading=1.0)
    return Row((Row(parts, stretches=stretches), strut), 0, 0)


class Gauges(HudLayer):
    def show(self, frame: Frame) -> None:
        player, hud, texts = frame.me, self._hud, self._texts
        stamina = round(player.stamina * _STAMINA_STEPS) / _STAMINA_STEPS
        hud.show(
            HEALTH, _health(math.ceil(player.health), math.ceil(player.armour), stamina, player.is_exhausted)
        )
        if not (gun := player.gun):
            return
        kind = frame.sim.catalog.weapons[gun.kind]
        mode = texts(f"mode.{gun.mode}") if len(kind.modes) > 1 else ""
        hud.show(AMMUNITION, *_ammunition(texts(kind.title), mode, gun.ammo, gun.reserve, kind.magazine))
        if kind.magazine and not gun.ammo and gun.reserve and gun.state == "ready":
            hud.show(RELOAD_HINT, Plate(Text(texts("hud.reload"), 15, AMBER, 2), padding=(10, 5)))


@lru_cache(64)
def _health(health: int, armour: int, stamina: float, is_exhausted: bool) -> Part:
    """Stamina shows only while some is spent."""
    is_low = health < _LOW * PLAYER_HEALTH
    color = CORAL if is_low else WHITE
    parts: list[Part] = [Icon("cross", 18, color), Text(str(health), LARGE, color, leading=1.0)]
    if stamina < 1.0:
        legs = AMBER if is_exhausted else _STAMINA
        parts.append(Row((Icon("chevron", 14, legs, 90.0), Bar(stamina, legs, 5, width=56)), 2))
    bars = [Bar(health / PLAYER_HEALTH, RED if is_low else WHITE)]
    if armour:
        bars.append(Bar(armour / MOST_ARMOUR, _ARMOUR))
    return Plate(Column((gauge_row(*parts, stretches=1), *bars), 4), GAUGE_WIDTH)


@lru_cache(64)
def _ammunition(title: str, mode: str, ammo: int, reserve: int, magazine: int) -> tuple[Part, Part]:
    if not magazine:
        name = Plate(gauge_row(Text(title)), padding=(12, 11))
        return name, name
    share = ammo / magazine
    color = CORAL if not ammo else AMBER if share < _LOW else WHITE
    rounds = (
        Text(str(ammo), LARGE, color, align="right", leading=1.0),
        Text(f"/ {reserve}", 15, GREY, leading=1.0),
    )
    count, modes = Row(rounds, 5, 0, "baseline"), (Text(mode, SMALL, AMBER, leading=1.0),) * bool(mode)
    full, brief = (
        Plate(Column((gauge_row(*words, count, stretches=len(words)), Bar(share, color)), 4), width)
        for words, width in (((Text(title, SMALL, GREY, leading=1.0), *modes), 230), (modes, GAUGE_WIDTH))
    )
    return full, brief
