"""Commands that hand the player's controls to the bot, and ask it what it has been doing."""

from typing import get_args

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError
from mozu.sim.autoplay.behaviours import hand_over, has_more_to_play
from mozu.sim.clock import ticks
from mozu.sim.state.pilot import Manner

MANNERS: dict[str, Manner] = {each: each for each in get_args(Manner)}


def _is_still_playing(game: Game, name: str) -> bool:
    players = game.sim.state.players if game.is_playing else []
    return any(each.name == name and has_more_to_play(game.sim, each) for each in players)


class AutoplayCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def autoplay(self, seconds: float, manner: str = "careful") -> None:
        """Let a bot play until the mission ends or the time is up; 0 stops it. `charge` only charges."""
        if seconds < 0.0 or manner.lower() not in MANNERS:
            raise CommandError(f"write it as: autoplay SECONDS [{'|'.join(MANNERS)}], with 0 seconds or more")
        game, name = self._game, self._game.player.name
        hand_over(game.sim, game.player, ticks(seconds), MANNERS[manner.lower()])
        game.console.wait_while(lambda: _is_still_playing(game, name), ticks(seconds))

    @command()
    def autolog(self) -> None:
        """Print what the bot is doing, and the last things that it did."""
        pilot, route = self._game.player.pilot, self._game.me.route
        if pilot is None:
            raise CommandError("the bot has not played this game; `autoplay SECONDS` lets it")
        goal = pilot.goal and pilot.goal.title
        self._game.console.report(
            "autolog", action=pilot.mind.state, goal=goal, route=route.status, items=pilot.log
        )
