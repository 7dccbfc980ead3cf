"""The way to a goal that cannot be reached on foot, but can be from a teleporter's far side."""

import math
from dataclasses import replace

from mozu.nav.query import Path
from mozu.sim.entities.triggers import open_teleporters
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_MOST_TRIED = 3


def by_teleporter(sim: Simulation, creature: Creature, partial: Path, most_work: int) -> Path:
    """The way into one, or else the same partial way. Once through, he is off his route, and asks again."""
    here, goal, work = sim.position(creature), creature.route.goal, partial.work
    gates = sorted(open_teleporters(sim, creature), key=lambda gate: math.dist(gate[1], goal))
    for entrance, destination in gates[:_MOST_TRIED]:
        onward = sim.nav.path(destination, goal, most_work)
        work += onward.work
        if onward.found:
            way_in = sim.nav.path(here, entrance, most_work)
            work += way_in.work
            if way_in.found:
                return replace(way_in, found=False, work=work)
    return replace(partial, work=work)
