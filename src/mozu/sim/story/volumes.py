"""Trigger volumes that scripts make in play: boxes and spheres that tell who enters and leaves."""

import math
from contextlib import suppress

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.events import Enter, Leave
from mozu.sim.simulation import STATURE, Simulation
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.game import Creature
from mozu.sim.state.story import Volume
from mozu.sim.story.lookup import point_of

_LOOKS_EVERY = 3  # ticks, for what a volume follows, and for those in it who are not players


def touch_volumes(sim: Simulation) -> None:
    state = sim.state
    is_due = state.tick % _LOOKS_EVERY == 0
    for name, volume in state.story.volumes.items():
        if volume.follows and is_due:
            with suppress(CommandError):  # it stays where that was last
                volume.centre = point_of(sim, volume.follows)
        if volume.feels == "players" or is_due:
            before, volume.inside = volume.inside, visitors(sim, volume)
            for number in sorted(set(before) ^ set(volume.inside)):
                who = state.creatures[number]
                sim.emit((Leave if number in before else Enter)(name, who.name, volume.id, who.id))


def visitors(sim: Simulation, volume: Volume) -> list[int]:
    """The numbers of the living whom it feels."""
    felt = sim.living_players() if volume.feels == "players" else sim.living()
    return [
        each.number
        for each in felt
        if not (volume.feels == "others" and each.is_player) and _touches(sim, volume, each)
    ]


def _touches(sim: Simulation, volume: Volume, creature: Creature) -> bool:
    """A box feels any of his body, as a level's triggers do; a sphere, the line from his feet to his head."""
    x, y, z, height, _ = STATURE.of(sim.state.bodies, creature.number)
    centre = volume.centre
    nearest: Vec = x, y, min(max(centre[2], z), z + height)
    if volume.size is None:
        return math.dist(nearest, centre) <= volume.radius
    gaps = zip(nearest, centre, volume.size, (RADIUS, RADIUS, 0.0), strict=True)
    return all(abs(at - middle) <= side / 2 + girth for at, middle, side, girth in gaps)
