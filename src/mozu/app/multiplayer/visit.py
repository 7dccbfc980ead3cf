"""`mozu --join`: a guest from the command line."""

import argparse
from collections.abc import Callable

from mozu.app.game import Game
from mozu.app.jit_precompile import warm_up
from mozu.app.loop import run_by_clock
from mozu.app.multiplayer.guest import Guest
from mozu.app.own_levels import any_level
from mozu.core.errors import MozuError
from mozu.core.settings import options
from mozu.net.invitation import Invitation


class Visit:
    def __init__(self, game: Game, arguments: argparse.Namespace, queue_commands: Callable[[], None]) -> None:
        """Raises MozuError."""
        self._game, self._queue_commands, self._has_entered = game, queue_commands, False
        invitation = Invitation.parse(
            f"{arguments.join}/{arguments.code}" if arguments.code else arguments.join
        )
        offered = any_level(game.user_folder, arguments.map) if arguments.map else None
        if arguments.headless or arguments.offscreen:  # a window does so while it loads
            warm_up()
        self._guest = Guest(game, invitation, arguments.name or game.settings[options.NAME], offered)
        self._guest.on_entering = self._enter

    def dial(self) -> None:
        """Before any window opens, so that a wrong code is said where it was typed. Raises MozuError."""
        self._game.switch_to(self._guest)
        self._guest.wait_for_link()  # with no `poll`: a level that came now would be loaded for no window

    def run(self) -> None:
        """With no window: until the last command is done, even after he has left of his own accord."""
        game = self._game
        run_by_clock(game, lambda: not (game.parting or (self._has_entered and game.console.is_idle)))

    def exit_status(self) -> int:
        """Raises MozuError if he was never let in."""
        game = self._game
        if game.parting and not self._has_entered:
            raise MozuError(game.texts(game.parting))
        if game.parting and not game.frontend.is_live:
            game.console.fail(game.texts(game.parting))
        return int(game.console.has_failed)

    def _enter(self) -> None:
        if not self._has_entered:
            self._has_entered = True
            self._queue_commands()
