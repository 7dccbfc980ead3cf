"""The squad on the HUD: a panel of its men, a tag over each, and a marker on the place of the last order."""

import math
from functools import lru_cache

from mozu.client.company import comrades_of
from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREEN, GREY, RED, WHITE, Color
from mozu.client.ui.gauges import GAUGE_WIDTH
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Bar, Column, Icon, Part, Plate, Row, Text, fade
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.localization import Texts
from mozu.sim.ai.soldier import above
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, SquadOrder
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.orders import target_of
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import full_health
from mozu.sim.state.game import Creature

SQUAD = Panel("squad", "bottom left", 55, 300, is_steady=True)
_LINGERS = ticks(1.5)  # a marker, once its order is done or refused
_LONGEST_NAME, _LONGEST_PLAYERS_NAME = 10, 16
_MOST_COMRADES = 3
_DOINGS = {"stack": "stack", "breach": "breach", "help": "help", "flee": "flee"}


def name_of(sim: Simulation, creature: Creature, texts: Texts) -> str:
    """One whom nobody has named goes by his slot's. A player's own is never translated."""
    if creature.mate and creature.name.startswith(creature.classname.removeprefix("npc_") + "_"):
        return texts(f"squad.name.{creature.mate.slot}")
    if player := sim.player_of(creature):
        name, most = player.name, _LONGEST_PLAYERS_NAME
    else:
        name, most = texts.get(f"squad.name.{creature.name}") or texts(creature.name), _LONGEST_NAME
    return name if len(name) <= most else name[: most - 1] + "…"


def seconds_left(sim: Simulation, creature: Creature) -> int:
    return max(math.ceil((sim.state.wounded[creature.number].until - sim.state.tick) * TICK), 0)


class SquadPanel(HudLayer):
    """The order is said once. A man has words of his own only while he is doing something else."""

    def show(self, frame: Frame) -> None:
        sim, texts = frame.sim, self._texts
        mates = mates_of(sim, frame.me)
        comrades = [] if sim.state.rules.contest else comrades_of(frame.viewer)[:_MOST_COMRADES]
        if not (mates or comrades):
            return
        men = tuple(
            (
                name_of(sim, mate, texts),
                round(mate.health / full_health(sim, mate), 2),
                self._doing(sim, mate),
                CORAL if mate.number in sim.state.wounded or not mate.is_alive else own_color,
            )
            for group, own_color in ((comrades, GREEN), (mates, WHITE))
            for mate in group
        )
        squad = sim.state.player_squads[frame.me.number] if mates else None
        stance = texts("squad.order.quiet") if squad and squad.is_quiet else ""
        order = texts(f"squad.order.{squad.order.verb}") if squad else ""
        self._hud.show(SQUAD, *_squad(texts("squad.title"), order, stance, men))

    def _doing(self, sim: Simulation, creature: Creature) -> str:
        if creature.number in sim.state.wounded:
            return self._texts("squad.doing.down", seconds=seconds_left(sim, creature))
        if not (creature.mate and creature.mind):
            return "" if creature.is_alive else self._texts("scores.dead")
        doing = "hide" if creature.mate.hiding_since else _DOINGS.get(creature.mind.state)
        return self._texts(f"squad.doing.{doing}") if doing else ""


@lru_cache(8)
def _squad(
    title: str, order: str, stance: str, men: tuple[tuple[str, float, str, Color], ...]
) -> tuple[Part, Part]:
    orders = (Text(stance, SMALL, AMBER),) * bool(stance) + (Text(order, SMALL, BLUE),)
    rows: list[Part] = []
    for name, health, doing, color in men:
        bar = Bar(health, RED if health < 0.3 else WHITE, 3, width=84)
        state = Text(doing, SMALL, CORAL if color == CORAL else BLUE) if doing else bar
        rows.append(Row((Text(name, 14, color), state), stretches=0))
    heading = Row((Text(title, SMALL, GREY), *orders), stretches=0)
    return Plate(Column((heading, *rows)), GAUGE_WIDTH), Plate(Column(tuple(rows), 0), GAUGE_WIDTH)


@lru_cache(32)
def _tag(word: str, size: float, color: Color) -> tuple[Part, ...]:
    """An arrowhead that points down at a place, under a word if there is room."""
    head = Icon("chevron", size, color, 180)
    return (Column((Text(word, 14, color, is_outlined=True), head), 0, "centre"), head) if word else (head,)


class SquadMarkers(HudLayer):
    """A man's name shows when he is looked at, or is down."""

    _ended: SquadOrder | None = None

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, SquadOrder) and event.who_id == viewer.me.id:
                self._ended = event if event.state in ("done", "refused") else None

    def show(self, frame: Frame) -> None:
        sim, hud, texts = frame.sim, self._hud, self._texts
        mates = [] if frame.is_wheel_open else mates_of(sim, frame.me)
        for index, mate in enumerate(mates, 1):
            is_down = mate.number in sim.state.wounded
            place = above(sim.position(mate), 0.9) if is_down else above(sim.eye(mate), 0.3)
            if at := hud.project(self._viewpoint, place):
                if is_down:
                    tag = _tag(f"{name_of(sim, mate, texts)}  {seconds_left(sim, mate)}", 22, CORAL)
                else:
                    tag = _tag(name_of(sim, mate, texts) if hud.off_centre(*at) < 1 else "", 18, BLUE)
                hud.mark(Marker(f"squadmate_{index}", 70 if is_down else 30, *at, tag, 80 if is_down else 30))
        if mates and (marked := self._marked(frame)):
            verb, place, color, opacity = marked
            if at := hud.project(self._viewpoint, place):
                metres = texts("objective.distance", metres=round(math.dist(place, self._viewpoint.eye)))
                tag = _tag(f"{texts(f'squad.order.{verb}')}  {metres}", 26, color)
                hud.mark(Marker("order", 50, *at, tag, 80, opacity=opacity))

    def _marked(self, frame: Frame) -> tuple[str, Vec, Color, float] | None:
        order, ended = frame.sim.state.player_squads[frame.me.number].order, self._ended
        if ended and ended.pos and (left := ended.tick + _LINGERS - frame.tick) > 0:
            return (
                ended.order,
                ended.pos,
                CORAL if ended.state == "refused" else BLUE,
                fade(left, _LINGERS / 2),
            )
        if target := target_of(frame.sim, order):
            return order.verb, above(frame.sim.eye(target), 0.35), AMBER, 1.0
        return (order.verb, order.place, BLUE, 1.0) if order.place else None
