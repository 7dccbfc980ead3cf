"""`mozu serve`: a host with no window and no player of its own."""

import argparse
import logging
import signal
from collections.abc import Mapping
from contextlib import closing

from mozu.app.game import Game
from mozu.app.jit_precompile import warm_up
from mozu.app.loop import run_by_clock
from mozu.app.multiplayer.host import Host
from mozu.app.own_levels import any_level
from mozu.app.play import queue_commands, start_game
from mozu.core.content.files import File
from mozu.core.errors import MozuError
from mozu.core.settings import options
from mozu.sim.clock import ticks
from mozu.sim.command import Command
from mozu.sim.definitions.scripts import find_mode
from mozu.sim.events import Chat, Event

INTERVAL = ticks(12.0)  # for which a result is shown
log = logging.getLogger(__name__)


class DedicatedHost(Host):
    """With nobody to press a button, it goes on by itself."""

    def __init__(self, game: Game, bind: str, port: int, first: File) -> None:
        super().__init__(game, bind, port, None)
        self._first = first

    @property
    def unhurried_ticks(self) -> int:
        """A processor that has slept has cold caches, so it is woken only for a snapshot."""
        return self.server.ticks_to_snapshot

    def tick(self, commands: Mapping[str, Command] | None) -> list[Event]:
        events, state = super().tick(commands), self.game.sim.state
        if state.ended_at is not None and state.tick - state.ended_at >= INTERVAL:
            try:
                self._go_on()
            except MozuError as error:
                self.game.console.fail(str(error))
                self.game.restart()
        return events

    def _hear_chat(self, chat: Chat) -> None:
        super()._hear_chat(chat)
        log.info("%s: %s", chat.who, chat.said)

    def _go_on(self) -> None:
        game, state = self.game, self.game.sim.state
        if state.setup.mode != "mission":
            game.seed = (game.seed + 1) % 2**63
            game.restart()
        elif state.status == "lost":
            game.retry()
        elif game.can_go_on:
            game.go_on()
        else:
            game.open(self._first)


def serve(arguments: argparse.Namespace) -> int:
    """The exit status. Raises MozuError if it cannot start."""
    with closing(start_game(arguments)) as game:
        level = any_level(game.user_folder, arguments.map)
        mode = "mission" if arguments.mode.lower() == "coop" else find_mode(arguments.mode)
        bind = game.settings[options.HOST_ADDRESS] if arguments.bind is None else arguments.bind
        port = game.settings[options.HOST_PORT] if arguments.port is None else arguments.port
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: setattr(game, "is_over", True))
        warm_up()
        game.switch_to(host := DedicatedHost(game, bind, port, level))
        game.open(level, mode)
        invitation = host.invitation
        game.console.report(
            "listening", port=invitation.port, code=invitation.code, invitation=invitation.text
        )
        queue_commands(game, arguments, is_by_clock=True)
        run_by_clock(game, lambda: True)
        return int(game.console.has_failed)
