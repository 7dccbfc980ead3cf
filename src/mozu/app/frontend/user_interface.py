"""What is drawn flat over the scene: the HUD, notices, the menus and the console."""

from mozu.app.demos.controls import DemoControls
from mozu.app.game import Game
from mozu.app.menus.controller import MenuController
from mozu.client.company import Company
from mozu.client.input.chat_line import ChatLine
from mozu.client.menus.painter import upright_scale
from mozu.client.screen import Screen
from mozu.client.ui.canvas import Canvas
from mozu.client.ui.chat import ChatLog
from mozu.client.ui.console_panel import ConsolePanel
from mozu.client.ui.hud import Hud
from mozu.client.ui.notices import Notices
from mozu.core.content.phrases import Words
from mozu.core.player_errors import WARNINGS
from mozu.core.settings import options
from mozu.sim.command import Control
from mozu.sim.events import Chat, Event, Message


class UserInterface:
    def __init__(self, game: Game, screen: Screen) -> None:
        self._game, self._is_window = game, not screen.is_offscreen
        self.canvas = Canvas(screen, 0, lambda: game.settings[options.HUD_SCALE])
        self.overlay = Canvas(screen, 1, lambda: upright_scale(*screen.size))  # for the menus and the console
        self.hud = Hud(self.canvas, game.settings)
        self.notices, self.panel = Notices(self.hud), ConsolePanel(self.overlay, game.console)
        self.chat = ChatLine(
            lambda text, is_team: game.console.call("say_team" if is_team else "say", text), game.texts
        )
        self.chat_log = ChatLog(self.hud, game.texts, self.chat)
        self.menus = MenuController(game, screen, self.overlay)
        self.demos = DemoControls(game, self.hud, self.menus.names)

    def follow(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Message) and event.to in (None, self._game.me.name):
                self.notices.post(self._game.texts(event.text))
            elif isinstance(event, Chat) and self.menus.menu.is_open:
                self.menus.drawing.remark(f"{event.who}: {event.said}")
        self.chat_log.follow(events, self._game.player.name)
        self.menus.follow()

    def open_chat(self, is_team: bool) -> None:
        self.chat.open(is_team) if self.menus.context.party else self.notify("chat.alone")

    def company(self, wants_scores: bool) -> Company:
        """A contest has no objective to show, so there that key shows the scoreboard too."""
        game, context = self._game, self.menus.context
        wants_scores |= bool(game.sim.state.rules.contest and game.controls.held & Control.OBJECTIVE)
        members = context.party.roster.members if context.party else []
        pings = {each.name: each.ping_ms for each in members}
        loading = () if game.session.pace else tuple(each.name for each in members if not each.is_playing)
        return Company(pings, context.guest.silence if context.guest else 0.0, loading, wants_scores)

    def notify(self, words: Words) -> None:
        post = self.menus.drawing.remark if self.menus.menu.is_open else self.notices.post
        post(self._game.texts(words))

    def report_failure(self, words: Words) -> None:
        if self.menus.menu.is_open and not self.panel.is_open:
            self.menus.context.complain(words)

    def fit(self) -> None:
        self.canvas.fit()
        self.overlay.fit()

    def update(self, game_seconds: float, menu_seconds: float, has_scene: bool) -> None:
        """The menus' time goes on while the game's is paused."""
        if WARNINGS.waiting and self._is_window and not self.menus.drawing.is_remarking:
            self.notify(WARNINGS.waiting.popleft())
        self.menus.show(menu_seconds, has_scene)
        self.canvas.set_visible(not self.menus.menu.is_open)
        self.notices.update(game_seconds)
        self.demos.show()
        self.chat_log.update(menu_seconds)
        self.hud.finish()
        self.panel.update()

    def show_menu_alone(self) -> None:
        self.overlay.fit()
        self.menus.drawing.draw_still()

    def close(self) -> None:
        self.menus.context.write_changes()
        self.canvas.close()
        self.overlay.close()
