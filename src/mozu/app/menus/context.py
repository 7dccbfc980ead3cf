"""What every page is written against: the game, and the few things that a choice can do."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from mozu.app.game import Game
from mozu.app.multiplayer.party import Party
from mozu.client.input.bindings import KeyNames
from mozu.client.menus.menu import Menu
from mozu.client.menus.page import Action, Card, Page, Row
from mozu.client.screen import Screen
from mozu.client.ui.canvas import RED
from mozu.core.content.files import File
from mozu.core.content.phrases import Words
from mozu.core.errors import MozuError
from mozu.core.player_errors import words_of
from mozu.core.settings import options
from mozu.core.settings.preferences import config_file, save_preferences
from mozu.net.protocol import Plan
from mozu.sim.state.mode import Operation

if TYPE_CHECKING:  # these two bring the transport in, which is slow to import
    from mozu.app.multiplayer.guest import Guest
    from mozu.app.multiplayer.host import Host

Builder = Callable[["MenuContext"], Page]


class Proposal(NamedTuple):
    """The game that a host has chosen for his lobby."""

    level: File
    words: tuple[str, ...]  # of the command that begins it


class MenuContext:
    def __init__(self, game: Game, screen: Screen, names: KeyNames, pages: Mapping[str, Builder]) -> None:
        self.game, self.screen, self.names, self.menu = game, screen, names, Menu()
        self.texts, self.settings = game.texts, game.settings
        self.invitation = ""  # as it was last typed or used
        self.proposal: Proposal | None = None
        self.met: Party | None = None  # the one that the open pages were made for
        self._pages = pages
        self._unwritten: list[str] = []

    @property
    def is_in_game(self) -> bool:
        return self.game.is_playing and self.game.sim.state.setup.mode != "backdrop"

    @property
    def party(self) -> Party | None:
        return self.game.session if isinstance(self.game.session, Party) else None

    @property
    def host(self) -> "Host | None":
        return cast("Host", self.party) if self.party and self.party.is_host else None

    @property
    def guest(self) -> "Guest | None":
        return cast("Guest", self.party) if self.party and not self.party.is_host else None

    def propose(
        self, level: File, mode: str, words: tuple[str, ...], operation: Operation | None = None
    ) -> None:
        if host := self.host:
            self.proposal, host.plan = Proposal(level, words), Plan(level.stem, mode, operation)

    def proposing(
        self, level: File, mode: str, *words: str, operation: Operation | None = None
    ) -> Action | None:
        """What choosing a game does in a lobby, where it would otherwise begin it."""

        def propose() -> None:
            self.propose(level, mode, words, operation)
            while len(self.menu.stack) > 1:
                self.menu.pop()
            self.menu.place.focus = 0

        return propose if self.menu.root == "lobby" else None

    def open(self, name: str, builder: Builder | None = None) -> None:
        """One of the pages that have names, unless a builder is given."""
        try:
            self.menu.push(name, partial(builder or self._pages[name], self))
        except MozuError as error:
            self.complain(words_of(error))

    def turn_to(self, name: str) -> None:
        """In place of the page that is open."""
        self.menu.pop()
        self.open(name)

    def row(self, name: str, act: Action | None) -> Row:
        """Worded by the texts `menu.NAME` and, if there is one, `menu.NAME.about`."""
        return Row(self.texts(f"menu.{name}"), act, Card(self.texts.get(f"menu.{name}.about")))

    def mode_card(self, mode: str) -> Card:
        """Worded by the texts `mode.NAME.title` and `mode.NAME.about`."""
        title, about = mode, ""
        if mode == "skirmish":  # which mods translate under the menu's own identifiers
            title, about = self.texts("menu.skirmish"), self.texts("menu.skirmish.about")
        return Card(self.texts.get(f"mode.{mode}.about", about), self.texts.get(f"mode.{mode}.title", title))

    def link(self, name: str) -> Row:
        return self.row(name, partial(self.open, name))

    def command(self, *words: str) -> Action:
        """Commands run between frames, and a failure comes back through `complain`."""
        return partial(self.game.console.call, *words)

    def asking(self, name: str, act: Action, /, **blanks: object) -> Action:
        """Only after the question `menu.NAME.ask`."""

        def agree() -> None:
            self.menu.pop()
            act()

        def question() -> Page:
            rows = [Row(self.texts("menu.cancel"), self.menu.pop), Row(self.texts(f"menu.{name}"), agree)]
            return Page(self.texts(f"menu.{name}"), rows, text=self.texts(f"menu.{name}.ask", **blanks))

        return partial(self.menu.push, "question", question)

    def complain(self, words: Words) -> None:
        if self.menu.is_open and self.menu.place.name == "fault":
            self.menu.pop()
        rows, message = [self.row("ok", self.menu.pop)], self.texts(words)
        self.menu.push("fault", lambda: Page(self.texts("menu.fault"), rows, text=message, accent=RED))

    def change(self, setting: options.Setting[Any], value: Any, is_kept: bool = True) -> None:
        self.settings.set(setting, value, self._origin)
        self._unwritten += [setting.name] * is_kept

    def bind(self, key: str, command: str) -> None:
        self.settings.bind(key, command, self._origin)
        self._unwritten.append(f"bind {key}")

    def write_changes(self) -> None:
        subjects, self._unwritten = self._unwritten, []
        try:
            if subjects:
                save_preferences(self.game.user_folder, self.settings, list(dict.fromkeys(subjects)))
        except MozuError as error:
            self.complain(words_of(error))

    @property
    def _origin(self) -> str:
        return f"the menu, in {config_file(self.game.user_folder)}"
