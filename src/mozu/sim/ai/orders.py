"""What a level or a script can tell a soldier. An order to walk somewhere is in routes/requests.py."""

import math

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, ContentError, did_you_mean
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.sim.ai.alertness import learn
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY, Lead


def corner_named(level: Level, name: str) -> int | None:
    return _corners(level).get(name)


def wait_at(corner: Entity) -> float:
    """In seconds. Raises ContentError."""
    return max(corner.number("wait", 0.0), 0.0)


def patrol(sim: Simulation, creature: Creature, first_corner: str) -> None:
    """He walks from corner to corner whenever all is quiet. Raises CommandError."""
    corners = _corners(sim.level)
    if first_corner not in corners:
        raise CommandError(f"there is no path_corner '{first_corner}'{did_you_mean(first_corner, corners)}")
    try:
        for number in corners.values():
            wait_at(sim.level.entities[number])
    except ContentError as error:
        raise CommandError(str(error)) from None
    if creature.mind:
        creature.mind.corner = corners[first_corner]


def alert(sim: Simulation, creature: Creature, place: Vec) -> None:
    """Tells him that there is a foe at that place."""
    if creature.mind and creature.keeps_watch:
        players = [each for each in map(sim.creature_of, sim.state.players) if each.is_foe_of(creature)]
        nearest = min(
            players, key=lambda each: (not each.is_alive, math.dist(sim.position(each), place)), default=None
        )
        foe = nearest.number if nearest else NOBODY
        learn(creature.mind, Lead("word", sim.state.tick, foe, place), "excited")


def _corners(level: Level) -> dict[str, int]:
    numbered = enumerate(level.entities)
    return {each.name: number for number, each in numbered if each.classname == "path_corner" and each.name}
