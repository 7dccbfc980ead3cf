"""`bodies`: a heap of loose things in a level, all awake, that a blast throws about."""

import numpy as np

from mozu.bench.context import BenchContext, triangle_soup
from mozu.bench.fight import arena
from mozu.bench.peers import bullet
from mozu.bench.results import Result
from mozu.bench.timing import Peer, race
from mozu.sim.definitions.weapons import Blast
from mozu.sim.factory import spawn_at
from mozu.sim.physics.explosions import Shockwave
from mozu.sim.physics.loose.blows import blast_loose
from mozu.sim.physics.loose.step import move_loose
from mozu.sim.simulation import Simulation
from mozu.sim.state.loose import Rows

BODIES = 200
_SIDE, _PITCH = 6, 0.55  # of the heap: things, and metres between them
_ROUND = 120  # ticks
_BLAST = Blast(damage=0.0, radius=4.0, push=5.0)
_KINDS = (
    {"model": "models/props/crate.bam", "scale": "0.4"},
    {"model": "models/props/crate.bam", "scale": "0.25"},
    {"model": "models/props/barrel.bam", "scale": "0.5", "mass": "10"},
    {"model": "models/props/crate.bam", "scale": "0.3", "shape": "sphere"},
)


def bodies(context: BenchContext) -> Result:
    """Each round begins from the heap as it has settled, so that the two sides have the same work."""
    with context.host.play(context.file) as match:
        sim, count = match.sim, context.scaled(BODIES, 8)
        x, y, z = arena(sim)
        for index in range(count):
            east, north, up = index % _SIDE, index // _SIDE % _SIDE, index // _SIDE**2
            place = x + (east - 2.5) * _PITCH, y + (north - 2.5) * _PITCH, z + 0.1 + up * _PITCH
            spawn_at(sim, "prop_physics", place, 37.0 * index, _KINDS[(index + up + north) % len(_KINDS)])
        _play(sim, 2 * _ROUND, count)
        wave = Shockwave((x, y, z + 0.2), _BLAST, None, 0.0, "")
        heap = sim.state.loose.copy()
        blast_loose(sim, None, wave.centre, _BLAST, wave.strength_at)
        thrown, soup = sim.state.loose.copy(), triangle_soup(sim.built_level)
        peer = bullet.Heap(*soup, thrown[-count:])

        def ours(start: Rows = thrown) -> float:
            sim.state.loose = start.copy()
            _play(sim, _ROUND, count)
            return float(np.median(sim.state.loose["position"][-count:, 2]))

        rounds, described = context.scaled(7), f"{context.file.stem}, {count} awake after a blast"
        result, height, peers = race(
            described, "ms", ours, Peer(bullet.NAME, lambda: peer.play(_ROUND)), rounds, _ROUND
        )
        result.check = f"the median one ends {height - z:.2f} m up, and the peer's {peers - z:.2f}"
        result.is_sound = abs(height - peers) < 0.25
        result.parts.append(
            race("the heap, kept awake", "ms", lambda: ours(heap), None, rounds, _ROUND).result
        )
        sim.state.loose["is_awake"] = False
        asleep = f"all {len(heap)} of the level asleep"
        result.parts.append(race(asleep, "ms", lambda: _play(sim, _ROUND, 0), None, rounds, _ROUND).result)
        return result


def _play(sim: Simulation, ticks: int, awake: int) -> None:
    """Only the loose things' share of each tick. The last `awake` of them are kept from sleeping."""
    for _ in range(ticks):
        if awake:
            sim.state.loose["is_awake"][-awake:], sim.state.loose["calm"][-awake:] = True, 0
        sim.state.tick += 1
        move_loose(sim)
        del sim.events[:], sim.state.noises[:], sim.entity_damage[:]
