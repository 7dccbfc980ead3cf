"""What the player carries, shown on changing weapon; what he would throw; what he has picked up."""

from collections import deque
from itertools import groupby

from panda3d.core import NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import AMBER, FAINT, INK, RED, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.hud import MARGIN, WAVES_WIDTH
from mozu.client.viewer import Viewer
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks
from mozu.sim.events import Event, PickUp, ThrowableChange
from mozu.sim.weapons.inventory import carried, slots_in_order
from mozu.sim.weapons.throwing import chosen_throwable

STRIP_TICKS = ticks(1.8)
PICKUP_TICKS = ticks(3.0)
_FADE_TICKS = ticks(0.4)
_MOST_PICKUPS = 4
_WEAPONS_NAME, _LEADING = 62, 1.45  # the baseline above which rows are stacked, and their spacing in ems
_TILE_EMS = 12  # its width goes by its text, which stops shrinking in a small window
_TILE_HEIGHT, _GAP = 28, 4


def _opacity(ticks_left: float) -> float:
    return min(max(ticks_left / _FADE_TICKS, 0.0), 1.0)


def _row_over_ammunition(canvas: Canvas, label: Label, row: int) -> int:
    return canvas.height - canvas.px(MARGIN + _WEAPONS_NAME) - row * round(_LEADING * label.pixels)


class _Tile:
    """One weapon: the key that chooses it, its name and all its rounds."""

    def __init__(self, canvas: Canvas, sheet: NodePath) -> None:
        self._px, self.node = canvas.px, sheet.attach_new_node("tile")
        self._ground, self._edge = Box(self.node), Box(self.node)
        self._title, self._rounds = Label(canvas, self.node, 13), Label(canvas, self.node, 12, "right")

    def show(self, x: int, y: int, width: int, title: str, rounds: int | None, is_drawn: bool) -> None:
        px, height = self._px, self._px(_TILE_HEIGHT)
        baseline = y + (height + round(0.75 * self._title.pixels)) // 2
        self.node.show()
        self._ground.show(x, y, width, height, faded(INK, 0.8 if is_drawn else 0.5))
        self._edge.show(x, y, px(3), height, faded(AMBER, is_drawn))
        self._title.show(title, x + px(10), baseline, AMBER if is_drawn else WHITE)
        count = "" if rounds is None else str(rounds)
        self._rounds.show(count, x + width - px(8), baseline, FAINT if rounds else RED)


class WeaponStrip(Layer):
    """A column for each number key."""

    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = canvas.sheet("weapons", 10)
        self._tiles: list[_Tile] = []
        self._keys = {group: Label(canvas, self._sheet, 13) for group in range(1, 7)}
        self._in_hand, self._until = "", -1

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        in_hand = viewer.me.gun.kind if viewer.me.gun else ""
        if self._in_hand and in_hand != self._in_hand and len(viewer.me.guns) > 1:
            self._until = viewer.sim.state.tick + STRIP_TICKS
        self._in_hand = in_hand

    def update(self, frame: Frame) -> None:
        opacity = _opacity(self._until - frame.tick)
        if not (opacity and self._settings[options.HUD] and frame.me.is_alive):
            self._sheet.hide()
            return
        self._sheet.show()
        self._sheet.set_alpha_scale(opacity)
        self._lay_out(frame.viewer)

    def close(self) -> None:
        self._sheet.remove_node()

    def _lay_out(self, viewer: Viewer) -> None:
        px, player, kinds = self._canvas.px, viewer.me, viewer.sim.catalog.weapons
        guns = [player.guns[slot] for slot in slots_in_order(viewer.sim, player)]
        columns = {group: list(own) for group, own in groupby(guns, lambda gun: kinds[gun.kind].group)}
        self._tiles += [_Tile(self._canvas, self._sheet) for _ in guns[len(self._tiles) :]]
        for tile in self._tiles[len(guns) :]:
            tile.node.hide()
        for group in self._keys.keys() - columns.keys():
            self._keys[group].hide()
        tiles, top = iter(self._tiles), px(MARGIN + 10)
        has_waves = viewer.sim.state.skirmish.phase != "opening"
        right = self._canvas.width - (px(MARGIN + WAVES_WIDTH + _GAP) if has_waves else 0)
        step = min(_TILE_EMS * self._keys[1].pixels, right // max(len(columns), 1))
        left = min((self._canvas.width - step * len(columns)) // 2, right - step * len(columns))
        for index, (group, own) in enumerate(columns.items()):
            x = left + index * step
            self._keys[group].show(str(group), x + px(10), top - px(6))
            for row, gun in enumerate(own):
                kind, y = kinds[gun.kind], top + row * px(_TILE_HEIGHT + _GAP)
                rounds = gun.ammo + gun.reserve if kind.magazine else None
                next(tiles).show(x, y, step - px(_GAP), self._texts(kind.title), rounds, gun is player.gun)


class ThrowableGauge(Layer):
    """Above the ammunition: what the grenade key would throw. It lights up when that changes."""

    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = canvas.sheet("throwable", 10)
        self._label = Label(canvas, self._sheet, 15, "right")
        self._kind, self._lit_until = "", -1

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        gun = chosen_throwable(viewer.sim, viewer.me)
        is_chosen = any(isinstance(each, ThrowableChange) and viewer.is_me(each.number) for each in events)
        if gun and (is_chosen or self._kind not in ("", gun.kind)):
            self._lit_until = viewer.sim.state.tick + STRIP_TICKS
        self._kind = gun.kind if gun else self._kind

    def update(self, frame: Frame) -> None:
        canvas, px, me = self._canvas, self._canvas.px, frame.me
        gun = carried(me, me.gun.lobbed) if me.gun and me.gun.state == "lobbing" else None
        gun = gun or chosen_throwable(frame.sim, me)
        if not (gun and gun is not me.gun and self._settings[options.HUD] and me.is_alive):
            self._sheet.hide()
            return
        self._sheet.show()
        right, baseline = canvas.width - px(MARGIN), _row_over_ammunition(canvas, self._label, 1)
        color = AMBER if frame.tick < self._lit_until else WHITE
        title = self._texts(frame.sim.catalog.weapons[gun.kind].title)
        self._label.show(f"{title} × {gun.ammo + gun.reserve}", right, baseline, color)

    def close(self) -> None:
        self._sheet.remove_node()


class PickUpNotices(Layer):
    """Above that, the newest lowest."""

    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = canvas.sheet("pickups", 10)
        self._labels = [Label(canvas, self._sheet, 16, "right") for _ in range(_MOST_PICKUPS)]
        self._taken: deque[PickUp] = deque(maxlen=_MOST_PICKUPS)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._taken.extendleft(
            event for event in events if isinstance(event, PickUp) and event.who_id == viewer.me.id
        )

    def update(self, frame: Frame) -> None:
        canvas, px = self._canvas, self._canvas.px
        self._sheet.show() if self._settings[options.HUD] else self._sheet.hide()
        for row, (label, taken) in enumerate(zip(self._labels, self._taken, strict=False)):
            opacity = _opacity(taken.tick + PICKUP_TICKS - frame.tick)
            text = f"+ {self._texts(taken.title)}" if opacity else ""
            baseline = _row_over_ammunition(canvas, label, row + 2)
            label.show(text, canvas.width - px(MARGIN), baseline, faded(WHITE, opacity))

    def close(self) -> None:
        self._sheet.remove_node()
