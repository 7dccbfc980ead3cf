"""The beam of a flashlight or searchlight, as both sight and the picture have it."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos
from mozu.sim.angles import direction, towards
from mozu.sim.definitions.enemies import BeamKind
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

PLAYERS_BEAM = BeamKind()
CORE = 0.45  # of its cone, within which it is at full strength
_CARRIED_LOW = 10.0  # degrees, by a soldier who is not aiming


class Beam(NamedTuple):
    holder: Creature
    origin: Vec
    way: Vec
    kind: BeamKind

    def shine(self, point: Vec) -> float:
        """As it seems to an eye that is used to the dark, and whatever is in between."""
        x, y, z = towards(self.origin, point)
        outer, inner = (cos(math.radians(self.kind.cone / 2 * share)) for share in (1.0, CORE))
        within = (x * self.way[0] + y * self.way[1] + z * self.way[2] - outer) / (inner - outer)
        fading = max(1.0 - math.dist(self.origin, point) / self.kind.reach, 0.0)
        return 1.5 * math.sqrt(self.kind.brightness) * fading * min(max(2.0 * within, 0.0), 1.0)


def beam_of(sim: Simulation, creature: Creature) -> Beam:
    kind, command = sim.catalog.enemies.get(creature.classname), creature.command
    is_low = kind and kind.beam.use == "search" and not creature.is_aiming
    way = direction(command.heading, command.pitch - (_CARRIED_LOW if is_low else 0.0))
    return Beam(creature, sim.eye(creature), way, kind.beam if kind else PLAYERS_BEAM)


def beams(sim: Simulation) -> list[Beam]:
    """All that are on."""
    return [beam_of(sim, each) for each in sim.state.creatures if each.is_flashlight_on and each.is_alive]
