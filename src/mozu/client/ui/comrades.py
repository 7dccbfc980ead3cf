"""The other players on the HUD: tags over comrades, what they point out, who killed whom, and the line."""

import math
from functools import lru_cache

from mozu.client.company import comrades_of
from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREEN, GREY, RED, WHITE
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.layout import Panel
from mozu.client.ui.panel_look import Look
from mozu.client.ui.parts import SMALL, Bar, Column, Icon, Part, Plate, Row, Text, fade
from mozu.client.ui.script_panels import PinningLayer, marker_place
from mozu.client.ui.squad import name_of, seconds_left
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64
from mozu.sim.clock import ticks
from mozu.sim.events import Death, Event
from mozu.sim.squadmates.pointers import LASTS
from mozu.sim.state.game import PLAYER_HEALTH, Creature, id_name
from mozu.sim.state.hud import Tint
from mozu.sim.state.player import Player, Pointer

KILL_FEED = Panel("kill_feed", "top right", 44, 420)
KILLER = Panel("killer", "above", 60, 460)
CONNECTION = Panel("connection", "top right", 90)
LOADING = Panel("loading", "above", 90, 600)
WATCHING = Panel("watching", "bottom", 84)
SILENT_AFTER, SLOW_PING = 0.6, 300  # seconds, and milliseconds
_FEED_LASTS, _FADING, _MOST_KILLS = ticks(6.0), ticks(0.7), 5
_FEW, _NEAR = 3, 15.0  # with more comrades, only those within so many metres or looked at have names
_CLOSE, _OVER_THE_HEAD = 5.0, 0.2  # metres
_SIGNS: dict[str, tuple[str, Tint]] = {
    "place": ("flag", "green"),
    "enemy": ("warning", "red"),
    "item": ("star", "white"),
}


class ComradeTags(PinningLayer):
    """One who is down, and whatever is pointed out, is shown at the picture's edge if it is not in it."""

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if len(viewer.sim.state.players) > 1 or viewer.player.pointer:
            self._places.note(viewer.sim.state.bodies["position"])

    def show(self, frame: Frame) -> None:
        sim, comrades = frame.sim, comrades_of(frame.viewer)
        if not (comrades or frame.viewer.player.pointer) or frame.is_wheel_open:
            return
        places = self._places.at(sim.state.bodies["position"], frame)
        for each in (frame.me, *comrades):
            if each is not frame.me and each.is_alive:
                self._tag(frame, each, places, len(comrades) <= _FEW)
            if (player := sim.player_of(each)) and player.pointer:
                self._point(frame, each, player.pointer, places)

    def _tag(self, frame: Frame, comrade: Creature, places: F64, is_one_of_few: bool) -> None:
        hud, sim, id_ = self._hud, frame.sim, f"comrade_{comrade.number}"
        name = name_of(sim, comrade, self._texts)
        x, y, z = places[comrade.number].tolist()
        top = x, y, z + float(sim.state.bodies["height"][comrade.number]) + _OVER_THE_HEAD
        if comrade.number in sim.state.wounded:
            words = self._texts("squad.doing.down", seconds=seconds_left(sim, comrade))
            look = Look(name, words, None, "person", "red", "normal")
            self.pin(frame, id_, look, (x, y, z + 0.5))
            return
        distance = math.dist(top, self._viewpoint.eye)
        is_close = distance < _CLOSE  # so he must not be taken for a foe, though his head be out of view
        chest = x, y, (z + 2 * top[2]) / 3
        if at := hud.project(self._viewpoint, top) or (is_close and hud.project(self._viewpoint, chest)):
            is_looked_at = hud.off_centre(*at) < 1
            has_name = is_one_of_few or is_looked_at or distance < _NEAR
            forms = _tag(name, round(comrade.health / PLAYER_HEALTH, 2))[not has_name :]
            opacity = 0.5 if is_looked_at and frame.me.is_aiming else 1.0
            marker = Marker(id_, 35, *at, forms, opacity=opacity)
            hud.mark(marker._replace(priority=36, slack=math.inf) if is_close else marker)

    def _point(self, frame: Frame, by: Creature, pointer: Pointer, places: F64) -> None:
        if not (opacity := fade(pointer.since + LASTS - frame.tick, _FADING)):
            return
        is_enemy = pointer.at == "enemy" and pointer.target is not None
        if place := marker_place(frame, id_name(pointer.target or 0) if is_enemy else pointer.place, places):
            texts, who = self._texts, "" if by is frame.me else name_of(frame.sim, by, self._texts)
            what = texts(pointer.title or f"point.{pointer.at}")
            look = Look(who, what, None, *_SIGNS[pointer.at], "normal")
            self.pin(frame, f"pointer_{by.number}", look, place, opacity)


@lru_cache(64)
def _tag(name: str, health: float) -> tuple[Part, Part]:
    bar = Plate(Bar(health, RED if health < 0.3 else GREEN, 3, 44), padding=(1, 1))
    whole = Column((Text(name, 14, GREEN, is_outlined=True), bar), 0, "centre")
    return whole, Icon("chevron", 16, GREEN, 180)


class KillFeed(HudLayer):
    """In a contest. For a few seconds, it also tells one who has fallen whose work that was."""

    _kills: tuple[tuple[int, Part], ...] = ()
    _own_death: Death | None = None

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events if viewer.sim.state.rules.contest else ():
            if isinstance(event, Death) and (line := self._line(viewer, event)):
                self._kills = (*self._kills, (event.tick, line))[-_MOST_KILLS:]
                if event.target == viewer.sim.creature_of(viewer.owner).name:
                    self._own_death = event

    def update(self, frame: Frame) -> None:
        plates = tuple(
            Plate(line, padding=(8, 2), opacity=opacity)
            for tick, line in self._kills
            if tick <= frame.sim.state.tick and (opacity := fade(tick + _FEED_LASTS - frame.tick, _FADING))
        )
        if plates and self._hud.is_on:
            self._hud.show(KILL_FEED, Column(plates, 2, "right"), Column(plates[-2:], 2, "right"))
            self._name_killer(frame)

    def _name_killer(self, frame: Frame) -> None:
        sim, death, owner = frame.sim, self._own_death, frame.viewer.owner
        if death is None or sim.creature_of(owner).is_alive or frame.company.wants_scores:
            return
        killer = next((each for each in sim.state.players if sim.creature_of(each).name == death.by), owner)
        if killer is not owner and 0 <= sim.state.tick - death.tick < _FEED_LASTS:
            words = Text(self._texts("scores.killed_by", name=killer.name), color=CORAL)
            self._hud.show(KILLER, Plate(Row((words, self._weapon(frame.viewer, death)), 10)), Plate(words))

    def _weapon(self, viewer: Viewer, death: Death) -> Text:
        kind = viewer.sim.catalog.weapons.get(death.weapon or "")
        return Text(self._texts(kind.title) if kind else "", SMALL, GREY)

    def _line(self, viewer: Viewer, death: Death) -> Part | None:
        sim, texts = viewer.sim, self._texts
        players = {sim.creature_of(each).name: each for each in sim.state.players}

        def named(player: Player) -> Text:
            color = BLUE if sim.creature_of(player).team == viewer.me.team else CORAL
            return Text(player.name, 14, AMBER if player is viewer.owner else color)

        victim, killer = players.get(death.target), players.get(death.by or "")
        if victim is None:
            return None
        if killer is None or killer is victim:
            return Row((named(victim), Text(texts("scores.died"), SMALL, GREY)), 8)
        how = self._weapon(viewer, death)
        return Row((named(killer), how, Icon("arrow", SMALL, WHITE, 90), named(victim)), 7)


class WatchingSign(HudLayer):
    def show(self, frame: Frame) -> None:
        if frame.viewer.borrower and not frame.viewer.free_camera:
            texts, has_choice = self._texts, any(each.is_alive for each in comrades_of(frame.viewer))
            notes = [texts("scores.watching.back")] * frame.sim.state.rules.revives
            notes += [texts("scores.watching.next")] * has_choice
            whom = Text(texts("scores.watching", name=frame.viewer.player.name), align="centre")
            lines = whom, *(Text(each, SMALL, GREY, 2, "centre") for each in notes)
            self._hud.show(WATCHING, Plate(Column(lines)), Plate(whom))


class ConnectionSign(HudLayer):
    def update(self, frame: Frame) -> None:
        company, texts = frame.company, self._texts
        if company.loading:
            words = texts("connection.loading", names=texts("menu.comma").join(company.loading))
            self._hud.show(LOADING, Plate(Text(words, rows=3, align="centre")))
            return
        if company.silence > SILENT_AFTER:
            words, color = texts("connection.silent", seconds=math.ceil(company.silence)), CORAL
        elif (ping := company.pings.get(frame.viewer.owner.name, 0)) > SLOW_PING:
            words, color = texts("connection.slow", ping=round(ping, -1)), AMBER
        else:
            return
        sign = Icon("warning", 16, color)
        self._hud.show(CONNECTION, Plate(Row((sign, Text(words, 15, color, 2)))), Plate(sign))
