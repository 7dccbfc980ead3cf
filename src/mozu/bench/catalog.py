"""Every benchmark and its target. docs/speed.md has the method, and today's figures."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from mozu.bench import bodies, collisions, frames, growth, loading, navigation, network, poses, ticks
from mozu.bench.context import BenchContext
from mozu.bench.results import Result, Target, headed_by_first
from mozu.bench.timing import one_core
from mozu.level.level import Level


class Benchmark(NamedTuple):
    work: str
    measure: Callable[[BenchContext], Result]
    target: Target
    has_all_cores: bool = False

    def run(self, context: BenchContext) -> Result:
        with nullcontext() if self.has_all_cores else one_core():
            return self.measure(context)


def _on_each_level(measure: Callable[[BenchContext, Level], Result]) -> Callable[[BenchContext], Result]:
    return lambda context: headed_by_first([measure(context, level) for level in context.levels])


BENCHMARKS = {
    "rays": Benchmark("a ray in a batch, nearest hit", _on_each_level(collisions.rays), Target(1)),
    "ray": Benchmark("one ray, called from Python", _on_each_level(collisions.ray), Target(10)),
    "sweeps": Benchmark("a capsule sweep", _on_each_level(collisions.sweeps), Target(15)),
    "tree": Benchmark("building the tree", _on_each_level(collisions.bvh_build), Target(1)),
    "paths": Benchmark("a path query as the level begins", _on_each_level(navigation.paths), Target(1.5)),
    "navmesh": Benchmark("building the navmesh", _on_each_level(navigation.navmesh), Target(1)),
    "poses": Benchmark("posing 64 soldiers with blends and aim", poses.poses, Target(10)),
    "tick": Benchmark("a whole tick of a fight", ticks.tick, Target(1.7, "most")),
    "frame": Benchmark("a frame with three cascades", frames.frame, Target(480, "most"), True),
    "obj": Benchmark("loading a large .obj, uncached", loading.obj, Target(5)),
    "restore": Benchmark("restoring a snapshot of 64 soldiers", ticks.restore, Target(10, "most")),
    "bodies": Benchmark("a tick of 200 rigid bodies", bodies.bodies, Target(1, "most")),
    "hitches": Benchmark("the 99th-percentile tick", ticks.hitches, Target(2, "most")),
    "growth": Benchmark("the cost of ten times as much", growth.growth, Target(12, "most"), True),
    "fps": Benchmark("the frame rate of a fight", frames.fps, Target(35, "least"), True),
    "work": Benchmark("our own work in a frame", frames.work, Target(4.5, "most"), True),
    "menu": Benchmark("the wait for the menu", loading.menu, Target(2, "most"), True),
    "level": Benchmark("the further wait for a level", loading.level, Target(1.8, "most"), True),
    "memory": Benchmark("memory in a fight", loading.memory, Target(900, "most"), True),
    "bandwidth": Benchmark("what each client is sent", network.bandwidth, Target(20, "most"), True),
    "packet": Benchmark("the largest packet", network.packet, Target(1400, "most"), True),
    "server": Benchmark("a server's share of one core", network.server, Target(50, "most"), True),
    "compile": Benchmark("the first compile", loading.first_compile, Target(45, "most"), True),
    "first": Benchmark("the first start, as far as play", loading.first, Target(24, "most"), True),
}
# Beside release 1.0, with `--against`. Their targets above are the same, on the machine of docs/speed.md.
AGAINST = {
    "work": Target(2),
    "tick": Target(1.5),
    "fps": Target(1.5),
    "level": Target(2),
    "memory": Target(900, "most"),
    "first": Target(2),
}
# The first two take most of a minute, and only Linux tells the third.
ONLY_BY_NAME = ("compile", "first") if sys.platform == "linux" else ("compile", "first", "memory")
