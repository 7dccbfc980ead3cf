"""The squad on the HUD: a panel of its men, a tag over each, and a marker on the place of the last order."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import AMBER, INK, RED, WHITE, Box, Canvas, Color, Label, faded
from mozu.client.ui.hud import MARGIN
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.ai.soldier import above
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, SquadOrder
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.orders import target_of
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import full_health
from mozu.sim.state.game import Creature
from mozu.sim.state.squads import MOST_MATES

BLUE: Color = (0.45, 0.78, 1.0, 1.0)
_WIDTH, _ROW, _ABOVE_GAUGES = 190, 29, 104
_LINGERS = ticks(1.5)  # a marker, once its order is done or refused
_LONGEST_NAME = 10
_DOINGS = {"stack": "stack", "breach": "breach", "help": "help", "flee": "flee"}


def name_of(creature: Creature, texts: Texts) -> str:
    """One whom nobody has named goes by his slot's."""
    if creature.mate and creature.name.startswith(creature.classname.removeprefix("npc_") + "_"):
        return texts(f"squad.name.{creature.mate.slot}")
    name = texts(creature.name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def seconds_left(sim: Simulation, creature: Creature) -> int:
    return max(math.ceil((sim.state.wounded[creature.number].until - sim.state.tick) * TICK), 0)


class SquadPanel(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("squad", 10)
        self._plate, self._rule = Box(sheet), Box(sheet)
        self._title, self._stance = Label(canvas, sheet, 12), Label(canvas, sheet, 12, "right")
        self._rows = [
            (Label(canvas, sheet, 14), Label(canvas, sheet, 13, "right"), Box(sheet), Box(sheet))
            for _ in range(MOST_MATES)
        ]

    def update(self, frame: Frame) -> None:
        sim, px, mates = frame.sim, self._canvas.px, mates_of(frame.sim, frame.me)
        is_shown = self._settings[options.HUD] and frame.me.is_alive
        if not (is_shown and mates):
            self._sheet.hide()
            return
        self._sheet.show()
        pad, step = px(9), max(px(_ROW), self._rows[0][0].pixels + 11)
        width, height = max(px(_WIDTH), 130), len(mates) * step + self._title.pixels + 2 * pad
        left, top = px(MARGIN), self._canvas.height - px(_ABOVE_GAUGES) - height
        self._plate.show(left, top, width, height, faded(INK, 0.55))
        self._rule.show(left, top, px(3), height, BLUE)
        left, right, line = left + pad + px(3), left + width - pad, top + pad + self._title.pixels * 3 // 4
        lift = max(px(6), 5)
        is_quiet = sim.state.player_squads[frame.me.number].is_quiet
        self._title.show(self._texts("squad.title"), left, line, BLUE)
        self._stance.show(self._texts("squad.order.quiet").upper() if is_quiet else "", right, line, AMBER)
        for (name, doing, trough, bar), mate in zip(self._rows, mates, strict=False):
            line += step
            share, is_down = mate.health / full_health(sim, mate), mate.number in sim.state.wounded
            name.show(name_of(mate, self._texts), left, line - lift, RED if is_down else WHITE)
            doing.show(self._doing(sim, mate), right, line - lift, RED if is_down else BLUE)
            trough.show(left, line, right - left, px(3), faded(WHITE, 0.15))
            bar.show(
                left, line, round((right - left) * min(share, 1.0)), px(3), RED if share < 0.3 else WHITE
            )
        for row in self._rows[len(mates) :]:
            for part in row:
                part.hide()

    def close(self) -> None:
        self._sheet.remove_node()

    def _doing(self, sim: Simulation, creature: Creature) -> str:
        assert creature.mate and creature.mind
        if creature.number in sim.state.wounded:
            return self._texts("squad.doing.down", seconds=seconds_left(sim, creature))
        if doing := "hide" if creature.mate.hiding_since else _DOINGS.get(creature.mind.state):
            return self._texts(f"squad.doing.{doing}")
        return self._texts(f"squad.order.{sim.state.player_squads[creature.mate.leader].order.verb}")


class _Marker:
    """An arrowhead that points down at a place, under a word."""

    def __init__(self, viewpoint: Viewpoint, canvas: Canvas, name: str, size: float, letters: float) -> None:
        self._viewpoint, self._canvas, self._size = viewpoint, canvas, size
        self.sheet = canvas.sheet(name, 9)
        self._head = self.sheet.attach_new_node("arrowhead")
        self._head.set_r(45.0)
        self._edges, self._arms = ([Box(self._head) for _ in range(2)] for _ in range(2))
        self._plate, self._word = Box(self.sheet), Label(canvas, self.sheet, letters, "centre", False)

    def show(self, place: Vec, word: str, color: Color) -> None:
        canvas, (right, ahead, up) = self._canvas, self._viewpoint.relative(place)
        if ahead < 0.5:
            self.sheet.hide()
            return
        self.sheet.show()
        scale = canvas.height / 2 / math.tan(math.radians(self._viewpoint.vertical_fov) / 2) / ahead
        x, y = round(canvas.width / 2 + right * scale), round(canvas.height / 2 - up * scale)
        long, thick = canvas.px(self._size), max(canvas.px(self._size / 4), 2)
        self._head.set_pos(x, 0, -y)
        arms = (-long, -thick, long, thick), (-thick, -long, thick, long)
        for edge, arm, (left, top, width, height) in zip(self._edges, self._arms, arms, strict=True):
            edge.show(left - 1, top - 1, width + 2, height + 2, faded(INK, 0.5 * color[3]))
            arm.show(left, top, width, height, color)
        line, size = y - long - self._word.pixels // 2, self._word.pixels
        width = self._word.width_of(word) + size
        self._plate.show(
            x - width // 2, line - size - 1, width, size * 4 // 3 + 2, faded(INK, 0.6 * color[3])
        )
        self._word.show(word, x, line, color)


class SquadMarkers(Layer):
    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._viewpoint, self._settings, self._texts = viewpoint, settings, texts
        self._order = _Marker(viewpoint, canvas, "order", 15, 15)
        self._tags = [_Marker(viewpoint, canvas, "squadmate", 7, 12) for _ in range(MOST_MATES)]
        self._ended: SquadOrder | None = None

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, SquadOrder) and event.who_id == viewer.me.id:
                self._ended = event if event.state in ("done", "refused") else None

    def update(self, frame: Frame) -> None:
        sim = frame.sim
        is_covered = frame.wheel is not None and frame.wheel.is_open(sim.state.tick)
        is_shown = self._settings[options.HUD] and frame.me.is_alive and not is_covered
        mates = mates_of(sim, frame.me) if is_shown else []
        for tag, mate in zip(self._tags, mates, strict=False):
            if mate.number in sim.state.wounded:
                word = f"{name_of(mate, self._texts)}  {seconds_left(sim, mate)}"
                tag.show(above(sim.position(mate), 0.9), word, RED)
            else:
                tag.show(above(sim.eye(mate), 0.3), name_of(mate, self._texts), BLUE)
        for tag in self._tags[len(mates) :]:
            tag.sheet.hide()
        if mates and (marked := self._marked(frame)):
            verb, place, color = marked
            metres = self._texts("objective.distance", metres=round(math.dist(place, self._viewpoint.eye)))
            self._order.show(place, f"{self._texts(f'squad.order.{verb}')}  {metres}", color)
        else:
            self._order.sheet.hide()

    def close(self) -> None:
        for marker in (self._order, *self._tags):
            marker.sheet.remove_node()

    def _marked(self, frame: Frame) -> tuple[str, Vec, Color] | None:
        order, ended = frame.sim.state.player_squads[frame.me.number].order, self._ended
        if ended and ended.pos and (left := ended.tick + _LINGERS - frame.tick) > 0:
            color = RED if ended.state == "refused" else BLUE
            return ended.order, ended.pos, faded(color, min(2 * left / _LINGERS, 1.0))
        if target := target_of(frame.sim, order):
            return order.verb, above(frame.sim.eye(target), 0.35), AMBER
        return (order.verb, order.place, BLUE) if order.place else None
