"""What an enemy sees, hears and feels. Its behaviour knows of the player only through these."""

import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.geometry.rays import cast_rays
from mozu.level.collision import Stops
from mozu.sim.ai.kinds import Mind
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state import PLAYER, Creature

_BODY_POINTS = (0.7, 0.92, 0.35)  # shares of the player's height, in the order that they are aimed at
_ARMS_LENGTH = 1.5  # metres within which he is noticed even from behind


def sense(sim: Simulation, minds: list[tuple[Creature, Mind]]) -> None:
    noises, sim.state.noises = sim.state.noises, []
    for _, mind in minds:
        mind.seen = None
    if sim.state.cheats.ignoreall or not sim.player.is_alive:
        for _, mind in minds:
            mind.known = None
        return
    for noise in noises:
        for creature, mind in minds if noise.source == PLAYER else ():
            if math.dist(noise.position, sim.position(creature)) < noise.reach:
                _learn(sim, mind, noise.position)
    _look(sim, [(creature, mind) for creature, mind in minds if _faces_player(sim, creature)])


def notice_attacker(sim: Simulation, blow: Blow) -> None:
    if blow.target.mind and blow.by is sim.player and not sim.state.cheats.ignoreall:
        _learn(sim, blow.target.mind, sim.eye(sim.player))


def _learn(sim: Simulation, mind: Mind, place: Vec) -> None:
    mind.known, mind.known_at = place, sim.state.tick


def _faces_player(sim: Simulation, creature: Creature) -> bool:
    kind, here, there = (
        sim.catalog.enemies[creature.classname],
        sim.position(creature),
        sim.position(sim.player),
    )
    is_ahead = (
        abs(wrapped(angles_towards(here, there)[0] - creature.command.heading)) <= kind.field_of_view / 2
    )
    return math.dist(here, there) < (kind.sight if is_ahead else _ARMS_LENGTH)


def _look(sim: Simulation, watchers: list[tuple[Creature, Mind]]) -> None:
    if not watchers:
        return
    (x, y, z), height = sim.position(sim.player), float(sim.state.bodies["height"][PLAYER])
    points = [(x, y, z + height * share) for share in _BODY_POINTS]
    eyes = np.repeat([sim.eye(creature) for creature, _ in watchers], len(points), axis=0)
    hits = cast_rays(sim.level.collision.tree, eyes, np.tile(points, (len(watchers), 1)), int(Stops.SIGHT))
    for (_, mind), is_clear in zip(
        watchers, (hits.triangles < 0).reshape(-1, len(points)).tolist(), strict=True
    ):
        if any(is_clear):
            mind.seen = points[is_clear.index(True)]
            _learn(sim, mind, mind.seen)
