"""Commands that hand the player's controls to the bot, and ask it what it has been doing."""

from typing import get_args

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError
from mozu.sim.autoplay.behaviours import hand_over, has_more_to_play
from mozu.sim.autoplay.pilot import Manner
from mozu.sim.clock import ticks

MANNERS: dict[str, Manner] = {each: each for each in get_args(Manner)}


class AutoplayCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def autoplay(self, seconds: float, manner: str = "careful") -> None:
        """Let a bot play until the mission ends or the time is up; 0 stops it. `charge` only charges."""
        if seconds < 0.0 or manner.lower() not in MANNERS:
            raise CommandError(f"write it as: autoplay SECONDS [{'|'.join(MANNERS)}], with 0 seconds or more")
        game = self._game
        hand_over(game.sim, ticks(seconds), MANNERS[manner.lower()])
        game.console.wait_while(lambda: has_more_to_play(game.sim.state), ticks(seconds))

    @command()
    def autolog(self) -> None:
        """Print what the bot is doing, and the last things that it did."""
        pilot, route = self._game.sim.state.pilot, self._game.sim.player.route
        if pilot is None:
            raise CommandError("the bot has not played this game; `autoplay SECONDS` lets it")
        errand = pilot.errand and pilot.errand.title
        self._game.console.report(
            "autolog", action=pilot.mind.state, errand=errand, route=route.status, items=pilot.log
        )
