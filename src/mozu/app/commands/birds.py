"""The command that lets birds loose."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.sim.birds.flock import release

_SPREAD = 18.0  # metres


class BirdCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def birds(self, n: int) -> None:
        """Release a flock over the player."""
        sim = self._game.sim
        release(sim, n, sim.eye(self._game.me), _SPREAD)
