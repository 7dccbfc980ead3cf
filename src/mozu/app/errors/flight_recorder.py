"""The last seconds of a game in a window, kept so that a crash can be played again."""

from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from mozu.app.controls import LocalInput
from mozu.app.game import Game
from mozu.core.caching.serialization import pack
from mozu.core.errors import CommandError
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.player import Angles

_MOST_TICKS = ticks(5.0)


class TickInput(NamedTuple):
    controls: LocalInput
    delta_angles: list[Angles]  # each player's, which `setang` may have changed since the tick before

    def give_to(self, game: Game) -> None:
        game.input = self.controls
        for player, angles in zip(game.sim.state.players, self.delta_angles, strict=False):
            player.delta_angles = angles


class FlightRecorder:
    """A state, and the controls at each tick since: the game does the same again, given those."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self.state = b""
        self.inputs: list[TickInput] = []
        self._expected: tuple[Simulation, int] | None = None

    def before_tick(self, game: Game) -> None:
        if not (game.is_playing and game.session.is_authority and game.session.can_pause):
            self._expected = None  # others' commands are not kept, so it could not be played again
            return
        sim = game.sim
        follows_on = self._expected and self._expected[0] is sim and self._expected[1] == sim.state.tick
        if not follows_on or len(self.inputs) == _MOST_TICKS:
            with suppress(CommandError):
                sim.script.save()
            self.game, self.state, self.inputs = game, pack(sim.state), []
        self.inputs.append(TickInput(deepcopy(game.input), [each.delta_angles for each in sim.state.players]))
        self._expected = sim, sim.state.tick + 1

    def forget(self) -> None:
        self.game = self._expected = None

    def holds(self, game: Game) -> bool:
        """Whether what it has kept is of the level that is being played."""
        return game.is_playing and self._expected is not None and self._expected[0] is game.sim


RECORDER = FlightRecorder()
