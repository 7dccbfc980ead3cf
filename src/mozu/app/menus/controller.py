"""The menus as the picture sees them: what opens them, what closes them, and their drawing."""

from mozu.app.campaign import load_campaign
from mozu.app.game import Game
from mozu.app.menus import DEFAULT_LEVEL
from mozu.app.menus.context import MenuContext
from mozu.app.menus.pages import PAGES, open_page, result_page_name
from mozu.app.menus.party_watch import PartyWatch
from mozu.client.cutscenes.overlays import VERDICT_TICKS
from mozu.client.input.bindings import KeyNames
from mozu.client.menus.page import level_card
from mozu.client.menus.renderer import MenuRenderer
from mozu.client.screen import Screen
from mozu.client.ui.canvas import Canvas
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation

_JUST_BEGUN = ticks(1.0)


def backdrop_level() -> File:
    """What the main menu stands in front of."""
    try:
        name = next(iter(load_campaign().missions), DEFAULT_LEVEL)
    except ContentError:  # the campaign's page says what is wrong
        name = DEFAULT_LEVEL
    return content(f"maps/{name}.map")


class MenuController:
    def __init__(self, game: Game, screen: Screen, canvas: Canvas) -> None:
        self.names = KeyNames(screen, game.settings, game.texts)
        self.context = MenuContext(game, screen, self.names, PAGES)
        self.menu = self.context.menu
        self.drawing = MenuRenderer(canvas, self.menu, game.texts, self.names, not screen.is_offscreen)
        self._game, self._screen, self._over_for = game, screen, 0
        self._wording = False, ""
        self._party = PartyWatch(self.context)
        game.texts.name_key = self.names.of_command

    @property
    def is_paused(self) -> bool:
        return self.menu.root in ("pause", "briefing")

    def open(self, page: str) -> None:
        """Raises CommandError."""
        open_page(self.context, page)
        if not self._game.is_playing:
            self._cover_with(backdrop_level())

    def toggle_pause(self) -> None:
        if self.is_paused:
            self.menu.close()
        elif self.context.is_in_game and not self.menu.is_open:
            self.open("pause" if self._game.session.is_replay else result_page_name(self._game) or "pause")

    def begin(self, sim: Simulation) -> None:
        self._over_for = 0
        self._cover_with(sim.level.file)
        if sim.state.setup.mode != "backdrop":
            self.menu.close()
        if self.context.guest and sim.state.rules.briefing and sim.state.tick < _JUST_BEGUN:
            self.open("briefing")

    def follow(self) -> None:
        page = (
            result_page_name(self._game)
            if self.context.is_in_game and not self._game.session.is_replay
            else ""
        )
        self._over_for = self._over_for + 1 if page else 0
        is_wanted = self._game.settings[options.HUD] or not self._screen.is_offscreen
        if self._over_for >= VERDICT_TICKS and is_wanted and not self.menu.is_open:
            self.open(page)

    def show(self, seconds: float, has_scene: bool) -> None:
        self._party.update()
        self.menu.pass_time(seconds)
        if not self.menu.is_dragging:
            self.context.write_changes()
        wording = self.names.is_pad_in_use, self._game.settings[options.LANGUAGE]
        if wording != self._wording:
            self._wording = wording
            self.menu.rebuild()
        self.drawing.draw(seconds, has_scene)

    def _cover_with(self, level: File) -> None:
        self.drawing.cover = level_card(level, self._game.texts).picture
