"""The last seconds of a game in a window, kept so that a crash can be played again."""

from contextlib import suppress
from copy import deepcopy

from mozu.app.controls import LocalInput
from mozu.app.game import Game
from mozu.core.caching.serialization import pack
from mozu.core.errors import CommandError
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation

_MOST_TICKS = ticks(5.0)


class FlightRecorder:
    """A state, and the controls at each tick since: the game does the same again, given those."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self.state = b""
        self.controls: list[LocalInput] = []
        self._expected: tuple[Simulation, int] | None = None

    def before_tick(self, game: Game) -> None:
        if not game.is_playing:
            return
        sim = game.sim
        follows_on = self._expected and self._expected[0] is sim and self._expected[1] == sim.state.tick
        if not follows_on or len(self.controls) == _MOST_TICKS:
            with suppress(CommandError):
                sim.script.save()
            self.game, self.state, self.controls = game, pack(sim.state), []
        self.controls.append(deepcopy(game.input))
        self._expected = sim, sim.state.tick + 1

    def holds(self, game: Game) -> bool:
        """Whether what it has kept is of the level that is being played."""
        return game.is_playing and self._expected is not None and self._expected[0] is game.sim


BLACK_BOX = FlightRecorder()
