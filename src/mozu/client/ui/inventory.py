"""What the player carries, shown on changing weapon; what he would throw; what he has picked up."""

from functools import lru_cache
from itertools import groupby

from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, CORAL, GREY, WHITE
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Column, Flow, Part, Plate, Row, Text, fade
from mozu.client.viewer import Viewer
from mozu.sim.clock import ticks
from mozu.sim.events import Event, PickUp, ThrowableChange
from mozu.sim.state.game import Gun
from mozu.sim.weapons.inventory import carried, slots_in_order
from mozu.sim.weapons.throwing import chosen_throwable

WEAPONS = Panel("weapons", "top", 40, 860)
THROWABLE = Panel("throwable", "bottom right", 62, 300, is_steady=True)
PICKUPS = Panel("pickups", "bottom right", 20, 300)
STRIP_TICKS = ticks(1.8)
PICKUP_TICKS = ticks(3.0)
_FADE_TICKS = ticks(0.4)
_MOST_PICKUPS = 3
_CHIP = 12, 4  # the padding round a few small words


class WeaponStrip(HudLayer):
    """A column for each number key, with rounds in the one in use. With little room, only that one."""

    _in_hand, _until = "", -1

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        in_hand = viewer.me.gun.kind if viewer.me.gun else ""
        if self._in_hand and in_hand != self._in_hand and len(viewer.me.guns) > 1:
            self._until = viewer.sim.state.tick + STRIP_TICKS
        self._in_hand = in_hand

    def show(self, frame: Frame) -> None:
        if frame.tick >= self._until or not frame.me.guns:
            return
        player, kinds, weapons = frame.me, frame.sim.catalog.weapons, []
        for gun in (player.guns[slot] for slot in slots_in_order(frame.sim, player)):
            kind = kinds[gun.kind]
            rounds = str(gun.ammo + gun.reserve) if kind.magazine else ""
            weapons.append((kind.group, self._texts(kind.title), rounds, gun is player.gun))
        self._hud.show(WEAPONS, *_strip(tuple(weapons)), fade(self._until - frame.tick, _FADE_TICKS))


@lru_cache(4)
def _strip(weapons: tuple[tuple[int, str, str, bool], ...]) -> tuple[Part, Part]:
    columns: list[Part] = []
    in_hand = 0
    for key, own in groupby(weapons, lambda weapon: weapon[0]):
        rows, key_color, group = [], GREY, list(own)
        is_open = any(weapon[3] for weapon in group)
        for _, title, rounds, is_drawn in group:
            count = Text(rounds, SMALL, CORAL if rounds == "0" else AMBER if is_drawn else GREY)
            name = Text(title, SMALL, AMBER if is_drawn else WHITE)
            rows.append(Row((name, count) if rounds == "0" or (rounds and is_open) else (name,), 10, 0))
            if is_drawn:
                in_hand, key_color = len(columns), AMBER
        column = Row((Text(str(key), SMALL, key_color), Column(tuple(rows))), 9, None, "top")
        columns.append(Plate(column, padding=(10, 7)))
    return Flow(tuple(columns)), columns[in_hand]


class ThrowableGauge(HudLayer):
    """What the grenade key would throw. It lights up when that changes."""

    _kind, _lit_until = "", -1
    _kit: object = None  # all that the choice goes by
    _slot: int | None = None

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        gun = self._chosen(viewer)
        is_chosen = any(isinstance(each, ThrowableChange) and viewer.is_me(each.number) for each in events)
        if gun and (is_chosen or self._kind not in ("", gun.kind)):
            self._lit_until = viewer.sim.state.tick + STRIP_TICKS
        self._kind = gun.kind if gun else self._kind

    def show(self, frame: Frame) -> None:
        me = frame.me
        gun = carried(me, me.gun.lobbed) if me.gun and me.gun.state == "lobbing" else None
        gun = gun or self._chosen(frame.viewer)
        if gun and gun is not me.gun:
            title = self._texts(frame.sim.catalog.weapons[gun.kind].title)
            self._hud.show(THROWABLE, _throwable(title, gun.ammo + gun.reserve, frame.tick < self._lit_until))

    def _chosen(self, viewer: Viewer) -> Gun | None:
        me = viewer.me
        kit = me.throwable, [(gun.kind, gun.ammo + gun.reserve > 0) for gun in me.guns]
        if kit != self._kit:
            gun = chosen_throwable(viewer.sim, me)
            self._kit, self._slot = kit, me.guns.index(gun) if gun else None
        return None if self._slot is None else me.guns[self._slot]


@lru_cache(4)
def _throwable(title: str, count: int, is_lit: bool) -> Part:
    words = Text(title, SMALL, AMBER if is_lit else GREY), Text(f"× {count}", 14, AMBER if is_lit else WHITE)
    return Plate(Row(words, 6, None, "baseline"), padding=_CHIP)


class PickUpNotices(HudLayer):
    """The newest is lowest, and several of one kind are one row."""

    _taken: tuple[tuple[str, int, int], ...] = ()  # a title, how many, and the tick at which it goes

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, PickUp) and event.who_id == viewer.me.id:
                rows = {row[0]: row for row in self._taken if row[2] > event.tick}
                _, count, _ = rows.pop(event.title, ("", 0, 0))
                newest = event.title, count + 1, event.tick + PICKUP_TICKS
                self._taken = (*rows.values(), newest)[-_MOST_PICKUPS:]

    def show(self, frame: Frame) -> None:
        rows = tuple(
            Plate(
                Text(f"+ {self._texts(title)}" + f" × {count}" * (count > 1), 14),
                padding=_CHIP,
                opacity=opacity,
            )
            for title, count, until in self._taken
            if (opacity := fade(until - frame.tick, _FADE_TICKS))
        )
        if rows:
            self._hud.show(PICKUPS, Column(rows, 3, "right"), rows[-1])
        else:
            self._taken = ()
