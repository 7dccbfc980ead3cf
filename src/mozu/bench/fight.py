"""The fight that several benchmarks share. Nobody in it can die, so it never gets any smaller."""

import math
from collections import Counter

import numpy as np

from mozu.bench.context import Match
from mozu.core.arrays import Vec
from mozu.core.errors import ContentError
from mozu.sim.ai.orders import alert
from mozu.sim.angles import angles_towards
from mozu.sim.clock import ticks
from mozu.sim.entities.breakable import shatter
from mozu.sim.factory import spawn_at
from mozu.sim.movement.placement import place
from mozu.sim.simulation import Simulation

SOLDIERS = 64
_NEAREST = 8.0  # metres of walking between the player and the soldiers
_ROOM = 8.0  # square metres of floor for each soldier, at least
_HEALTH = 1e9
_BURST, _PAUSE = ticks(0.3), ticks(0.7)


class Fight:
    def __init__(self, match: Match, soldiers: int, friends: int = 0) -> None:
        """Stands the soldiers round the player, at ease. The nearest are his friends. Raises ContentError."""
        self._match, sim = match, match.sim
        self.told: Counter[str] = Counter()  # how many events of each class there have been
        self._player = sim.state.players[0]
        place(sim, sim.player, arena(sim))
        here, reach = sim.position(sim.player), _NEAREST + 4 * math.sqrt(soldiers * _ROOM / math.pi)
        places = sim.nav.places(here, here, reach, 2.0, reach)
        points = places.points[places.costs >= _NEAREST]
        if len(points) < soldiers:
            raise ContentError(sim.level.file, None, f"there is no room here for {soldiers} soldiers")
        self.places = points[np.sort(np.random.default_rng(0).choice(len(points), soldiers, replace=False))]
        for number, (x, y, z) in enumerate(self.places.tolist()):
            spawn_at(sim, "npc_friend" if number < friends else "npc_soldier", (x, y, z), 137.5 * number, {})
        for creature in sim.state.creatures:
            creature.health = _HEALTH
        self._player.cheats.god = self._player.cheats.ignoreall = True
        match.run("give ak47")

    def raise_alarm(self) -> None:
        sim = self._match.sim
        self._player.cheats.ignoreall = False
        for creature in sim.state.creatures:
            alert(sim, creature, sim.position(sim.player))

    def fell_wall(self) -> None:
        """The largest that the level has to break."""
        sim = self._match.sim
        walls = [
            (math.dist(*entity.bounds), number)
            for number, entity in enumerate(sim.level.entities)
            if entity.classname == "func_breakable" and entity.bounds
        ]
        if walls:
            shatter(sim, max(walls)[1], sim.player)

    def prepare_tick(self) -> None:
        """The player fires bursts, once he has been noticed, at whichever enemy is nearest."""
        sim = self._match.sim
        beat = sim.state.tick % (_BURST + _PAUSE)
        if beat == 0 and not self._player.cheats.ignoreall and sim.player.gun:
            foes = [each for each in sim.living() if each.is_foe_of(sim.player)]
            eye, sim.player.gun.reserve = sim.eye(sim.player), 90
            x, y, z = min(map(sim.position, foes), key=lambda feet: math.dist(feet, eye), default=eye)
            self._player.face(*angles_towards(eye, (x, y, z + 1.1)))
            self._match.run("+attack")
        elif beat == _BURST:
            self._match.run("-attack")

    def tick(self) -> None:
        self.told.update(type(event).__name__ for event in self._match.tick())

    def play(self, count: int) -> None:
        for _ in range(count):
            self.prepare_tick()
            self.tick()


def fight(match: Match, soldiers: int, friends: int = 0) -> Fight:
    """One that has just begun."""
    begun = Fight(match, soldiers, friends)
    begun.raise_alarm()
    return begun


def arena(sim: Simulation) -> Vec:
    """The most open ground that can be walked to from the start: a town's square."""
    start = sim.position(sim.player)
    points = sim.nav.places(start, start, 150.0, 2.0, 400.0).points
    if not len(points):
        return start
    some = points[:: len(points) // 400 + 1]
    x, y, z = max(some, key=lambda point: np.sum(np.linalg.norm(points - point, axis=1) < 15.0)).tolist()
    return x, y, z
