"""A session whose ticks come from a demo."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from mozu.app.game import Game
from mozu.app.saves.required_mods import missing_mods
from mozu.app.session import Session
from mozu.client.viewer import CameraPose
from mozu.core.errors import CommandError, ContentError, MozuError
from mozu.core.player_errors import UserFileError, words_for, words_of
from mozu.level.bundle import Bundle
from mozu.level.level import Level
from mozu.net.demo.reader import Demo, Instant
from mozu.net.demo.records import put_views
from mozu.net.event_validation import fitting
from mozu.net.events import decode_events
from mozu.net.mirror import Mirror
from mozu.sim.clock import ticks
from mozu.sim.command import Command
from mozu.sim.events import Event
from mozu.sim.start import Entrant
from mozu.sim.state.game import Mode

View = Literal["eyes", "chase", "free"]
VIEWS: tuple[View, ...] = ("eyes", "chase", "free")
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# These leave the demo for a game of one's own, but for the last, which changes only whose eyes it has.
_ALLOWED = ("map", "campaign", "load", "quickload", "mode", "skirmish", "operation", "possess")
CUT_OFF = "this demo was cut off, and plays as far as it goes"


def ticks_in(time: str) -> int:
    """Written as seconds, or with minutes and hours before them. Raises CommandError."""
    if not re.fullmatch(r"(\d{1,5}:){0,2}(\d{1,9}\.?\d*|\.\d+)", time, re.ASCII):
        raise CommandError(f"a time is written as 12.5 or 1:30, and not '{time}'")
    return ticks(sum(float(part) * 60**place for place, part in enumerate(reversed(time.split(":")))))


def open_demo(path: Path) -> Demo:
    """Raises ContentError, also if it needs a mod that is not loaded."""
    demo = Demo(path)
    if missing := [f"'{name}'" for name in missing_mods(demo.mods)]:
        demo.close()
        names = ", ".join(missing)
        cause = f"this demo needs the mod{'s' * (len(missing) > 1)} {names}"
        raise UserFileError(demo.file, cause, words_for("error.needs_mods", file=demo.file.name, names=names))
    return demo


class Playback(Session):
    is_authority = False
    is_replay = True

    def __init__(self, game: Game, demo: Demo) -> None:
        """Takes the place of the game that is on. Raises ContentError, and then that goes on."""
        super().__init__(game)
        if not game.session.is_replay:
            game.switch_to(Session(game))  # any others are left first, which may bring the menu's scene
        self.demo, self.speed, self.is_paused = demo, 1.0, False
        self.shows_bar: bool | None = None  # by default, for a while after each key
        self.chosen = ""  # the player who is watched in place of the one who recorded it
        self._eyes = ""  # whose eyes were shown last
        self._level: tuple[int, Bundle, Level] | None = None
        self._was_third_person = game.frontend.spectator.is_third_person
        try:
            self._coming: Iterator[Instant] = demo.instants_from(0)
            self._now = next(self._coming)
            self._begin(self._now)
        except MozuError:
            demo.close()
            raise

    @property
    def now(self) -> int:
        """Ticks from the demo's beginning."""
        return self._now.number

    @property
    def is_frozen(self) -> bool:
        return self.is_paused or self.now == self.demo.length

    @property
    def pace(self) -> float:
        return 1.0 if self.is_frozen else self.speed

    @property
    def view(self) -> View:
        spectator = self.game.frontend.spectator
        return "free" if spectator.free_camera else "chase" if spectator.is_third_person else "eyes"

    def allows(self, command: str) -> bool:
        return command in _ALLOWED

    def tick(self, commands: Mapping[str, Command] | None) -> list[Event]:
        try:
            return [] if self.is_frozen else self.advance()
        except ContentError as error:
            self._give_up(error)
            return []

    def advance(self) -> list[Event]:
        """By one tick, of which there must be one. Raises ContentError."""
        instant = next(self._coming)
        with self.demo.reading():
            if instant.game == self._now.game:
                self._mirror.show(self._now.snapshot, instant.snapshot, instant.snapshot.tick)
                self._settle(instant)
            else:
                self._begin(instant)
            events = fitting(decode_events(instant.events), self.game.sim)
        self.game.tell(events)
        return events

    def seek(self, tick: int) -> None:
        """Nothing is seen or heard of what lies between, but for a single step forward."""
        try:
            if (tick := min(max(tick, 0), self.demo.length)) == self.now + 1:
                self.advance()
            elif tick != self.now:
                self._coming = self.demo.instants_from(tick)
                self._begin(next(self._coming))
        except ContentError as error:
            self._give_up(error)

    def toggle_pause(self) -> None:
        """At the end, it begins again."""
        self.is_paused = not self.is_frozen
        if self.now == self.demo.length:
            self.seek(0)

    def set_view(self, view: View) -> None:
        """A free camera starts from where the picture was taken."""
        frontend, sim = self.game.frontend, self.game.sim
        spectator, own = frontend.spectator, CameraPose(sim.eye(self.game.me), *self.game.player.view)
        spectator.free_camera = (spectator.free_camera or frontend.camera or own) if view == "free" else None
        spectator.is_third_person = view == "chase"

    def stop(self) -> None:
        self.game.switch_to(Session(self.game))

    def entrants(self, mode: Mode, company: list[Entrant]) -> list[Entrant]:
        return [Entrant()]

    def begun(self) -> None:
        self.stop()

    def close(self) -> None:
        game, spectator = self.game, self.game.frontend.spectator
        self.demo.close()
        if game.session.is_replay:
            return
        spectator.eyes, spectator.free_camera, spectator.is_third_person = "", None, self._was_third_person
        if game.is_playing and game.sim is self._mirror.sim:
            game.frontend.open_menu(
                "main"
            ) if game.frontend.has_picture and not game.is_over else game.leave()

    def _begin(self, instant: Instant) -> None:
        """A mirror goes only forward, so each jump has a new one."""
        game = self.game
        self._level = _, bundle, level = self._level_of(instant)
        with self.demo.reading():
            self._mirror = Mirror(
                level, game.catalog, instant.snapshot, game.sim if game.is_playing else None
            )
        is_cut = game.session is self and level is game.sim.built_level
        if game.session is not self:
            game.switch_to(self)
            game.frontend.spectator.free_camera = None
        self._settle(instant)
        game.show(self._mirror.sim, bundle, self._eyes, is_cut)

    def _level_of(self, instant: Instant) -> tuple[int, Bundle, Level]:
        if self._level and self._level[0] == instant.level:
            return self._level
        game, bundle = self.game, self.demo.bundle(instant.level)
        is_at_hand = game.is_playing and game.bundle.without_scripts() == bundle
        return (
            instant.level,
            bundle,
            game.sim.built_level if is_at_hand else game.frontend.load(bundle.mount()),
        )

    def _settle(self, instant: Instant) -> None:
        game, sim, self._now = self.game, self._mirror.sim, instant
        put_views(instant.snapshot, sim)
        if self._eyes and game.input.possessed != self._eyes:
            self.chosen = game.input.possessed
        names = [each.name for each in sim.present_players() or sim.state.players]
        self._eyes = next(each for each in (self.chosen, instant.eyes, *names) if each in names)
        game.input.possessed = game.frontend.spectator.eyes = self._eyes
        game.input.controls.clear()

    def _give_up(self, error: ContentError) -> None:
        self.stop()
        self.game.console.fail(str(error), words_of(error))
