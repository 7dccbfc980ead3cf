"""Releasing birds, and the tick's "birds" task."""

import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.entities import Entity
from mozu.sim.birds.boids import Sky, fly, grid_for
from mozu.sim.clock import ticks
from mozu.sim.entities.collision_parts import add_in_play
from mozu.sim.physics.objects import burning_flares
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.birds import BIRD, NOBODY, SCARED
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature

MAX_BIRDS = 50_000
DEFAULT_COUNT = 60
PECK = 1.0  # damage
MOST_PECKS = 3  # at once: there is no room for more beaks, however large the flock
PECKING = ticks(0.25)
_SMALL_FLOCK, _WIDEST_SPREAD = 80, 3.5
_CHEST = 0.75  # of a body's height


def release(sim: Simulation, count: int, origin: Vec, spread: float) -> None:
    """Scatters them over what can be seen upward from the origin. Raises CommandError."""
    state = sim.state
    if len(state.birds) + count > MAX_BIRDS:
        raise CommandError(f"a level holds at most {MAX_BIRDS} birds")
    random = np.random.default_rng([state.seed % 2**63, state.tick, len(state.birds)])
    ways = random.random((count, 3)) * (2.0, 2.0, 0.8) + (-1.0, -1.0, 0.1)
    ways /= norm(ways, axis=1, keepdims=True)
    origins = np.tile(origin, (count, 1))
    room = cast_rays(
        sim.level.collision.bvh, origins, origins + ways * spread, int(CollisionMask.BULLETS)
    ).distances
    birds = np.zeros(count, BIRD)
    birds["position"] = origins + ways * (room * (0.5 + 0.4 * random.random(count)))[:, None]
    birds["velocity"] = np.cross((0.0, 0.0, 1e-3), ways)  # at rest, until it has looked where it is going
    birds["home"], birds["temper"], birds["prey"] = origin, random.random(count), NOBODY
    state.birds = np.concatenate([state.birds, birds])


def spawn_bird_source(sim: Simulation, entity: Entity) -> None:
    """`env_birds`. One that the level has named waits to be fired."""
    if entity.name and entity in sim.level.entities:
        sim.state.entity_states[sim.level.entities.index(entity)] = EntityState("waiting")
        return
    _release_from(sim, entity)
    if entity.name:
        sim.state.entity_states[add_in_play(sim, entity)] = EntityState("released")


def startle(sim: Simulation, number: int, _by: Creature | None) -> None:
    """The first time releases the flock, and the second scares it off for good."""
    entity_state, entity, birds = sim.state.entity_states[number], sim.level.entities[number], sim.state.birds
    if entity_state.state == "waiting":
        entity_state.state = "released"
        _release_from(sim, entity)
    else:
        entity_state.state = "scared"
        birds["prey"][(birds["home"] == _home_of(entity)).all(axis=1)] = SCARED


def _release_from(sim: Simulation, entity: Entity) -> None:
    count = min(entity.number("count", DEFAULT_COUNT), MAX_BIRDS - len(sim.state.birds))
    release(sim, int(count), _home_of(entity), 4.0)


def _home_of(entity: Entity) -> Vec:
    x, y, z = entity.position
    return x, y, z + 0.05


def update_birds(sim: Simulation) -> None:
    state = sim.state
    if not len(state.birds):
        return
    bodies, beaks = state.bodies, np.zeros(len(state.bodies), np.int32)
    chests = bodies["position"] + np.outer(bodies["height"], (0.0, 0.0, _CHEST))
    chests[~bodies["is_solid"]] = np.inf
    flares = np.array([place for place, _ in burning_flares(sim)], np.float64).reshape(-1, 3)
    spread = min(max(math.sqrt(math.sqrt(len(state.birds) / _SMALL_FLOCK)), 1.0), _WIDEST_SPREAD)
    fly(
        Sky(sim.level.collision.bvh, chests, flares, state.tick, spread),
        grid_for(state.birds),
        state.birds,
        beaks,
    )
    for number in np.flatnonzero(beaks).tolist() if state.tick % PECKING == 0 else ():
        damage = PECK * min(int(beaks[number]), MOST_PECKS)
        sim.actor_damage.append(
            ActorDamage(state.creatures[number], None, damage, tuple(chests[number].tolist()))
        )
