"""Whose eyes and ears the game is shown through."""

from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.sim.angles import ahead
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Angles, Player


class CameraPose(NamedTuple):
    position: Vec
    heading: float
    pitch: float


class Viewer(NamedTuple):
    sim: Simulation
    player: Player
    me: Creature
    aim: Angles  # as the mouse has it now, which never waits for a tick
    free_camera: CameraPose | None = None  # he is then seen and heard like anybody else
    slip: Vec = (0.0, 0.0, 0.0)  # by which the picture lags, after a server has moved him
    borrower: Player | None = None  # one who is dead, and has these eyes until he is back

    @classmethod
    def of(cls, sim: Simulation, player: Player, mouse: Angles | None = None) -> "Viewer":
        return cls(sim, player, sim.creature_of(player), player.view_for(*(mouse or player.angles)))

    @property
    def owner(self) -> Player:
        """Whose screen it is."""
        return self.borrower or self.player

    @property
    def eye(self) -> Vec:
        return self.free_camera.position if self.free_camera else ahead(self.sim.eye(self.me), self.slip, 1.0)

    def is_me(self, number: int) -> bool:
        return number == self.player.number and not self.free_camera
