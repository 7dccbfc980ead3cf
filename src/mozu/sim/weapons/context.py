"""What every guard and body of the weapon table is handed."""

from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.sim.angles import direction
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun, GunState


@dataclass(slots=True)
class WeaponContext:
    sim: Simulation
    owner: Creature
    gun: Gun
    kind: WeaponKind

    @property
    def now(self) -> int:
        return self.sim.state.tick

    @property
    def eye(self) -> Vec:
        return self.sim.eye(self.owner)

    @property
    def gaze(self) -> Vec:
        return direction(self.owner.command.heading, self.owner.command.pitch)

    def holds(self, control: int) -> bool:
        return bool(self.owner.command.held & control)

    def presses(self, control: int) -> bool:
        return bool(self.owner.command.pressed & control)

    def enter(self, state: GunState, seconds: float = 0.0) -> None:
        self.gun.enter(state, self.now, seconds)

    def has_taken(self, seconds: float) -> bool:
        return self.now - self.gun.since >= ticks(seconds)

    def is_due(self, seconds: float) -> bool:
        """Whether the one thing that this state does, so many seconds in, is to be done now."""
        return not self.gun.has_acted and (self.has_taken(seconds) or self.now >= self.gun.until)
