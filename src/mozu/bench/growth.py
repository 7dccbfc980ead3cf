"""`growth`: how many times the time and the memory that ten times as much of something costs."""

import math
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from statistics import median

from mozu.bench.context import BenchContext
from mozu.bench.fight import fight
from mozu.bench.frames import draw, scene_of
from mozu.bench.generated import write_field, write_hills
from mozu.bench.results import Result
from mozu.bench.timing import Work, timed
from mozu.core.content.files import File
from mozu.formats.model_loader import read_model
from mozu.geometry.bvh import build_bvh
from mozu.level.level import load_level

Load = Callable[[BenchContext, int], AbstractContextManager[Work]]
_TICKS = 30
_OVERVIEW = (0.0, -18.0, 6.0), 0.0, -25.0


@contextmanager
def _soldiers(context: BenchContext, count: int) -> Iterator[Work]:
    """Half a second of a fight, with as much ground to each soldier."""
    path = write_field(context.scratch / f"field_{count}.map", 15.0 + 4.0 * math.sqrt(count))
    with context.host.play(File.on_disk(path)) as match:
        begun = fight(match, count)
        yield lambda: begun.play(_TICKS)


@contextmanager
def _birds(context: BenchContext, count: int) -> Iterator[Work]:
    with context.host.play(File.on_disk(write_field(context.scratch / "field.map", 60.0))) as match:
        match.sim.state.players[0].cheats.god = True
        match.run(f"birds {count}")
        yield lambda: match.run(f"wait {_TICKS}")


@contextmanager
def _triangles(context: BenchContext, count: int) -> Iterator[Work]:
    """Reading them, and building their BVH."""
    file = File.on_disk(write_hills(context.scratch / f"hills_{count}.obj", count))
    yield lambda: [
        build_bvh(mesh.positions[mesh.triangles].astype(float)) for mesh in read_model(file).meshes
    ]


@contextmanager
def _lights(context: BenchContext, count: int) -> Iterator[Work]:
    """A frame of the same field, with more lamps over it."""
    level = load_level(File.on_disk(write_field(context.scratch / f"lamps_{count}.map", 20.0, count)))
    screen = context.host.screen(context.scaled(320, 64), context.scaled(180, 36))
    with scene_of(level, screen) as scene:
        draw(scene, [_OVERVIEW] * 2)
        yield lambda: draw(scene, [_OVERVIEW])


_LOADS: dict[str, tuple[Load, int]] = {
    "soldiers": (_soldiers, 32),
    "birds": (_birds, 500),
    "triangles": (_triangles, 40_000),
    "lights": (_lights, 10),
}


def growth(context: BenchContext) -> Result:
    """The worst of them all. Memory is the most that Python and numpy held for it."""
    parts = []
    for name, (load, usual) in _LOADS.items():
        count = context.scaled(usual)
        counts = count, 10 * count
        # By turns, for a shared machine's speed drifts by more than the margin that is allowed here.
        turns = [[_milliseconds(context, load, each) for each in counts] for _ in range(context.scaled(5))]
        times = sorted(turns, key=lambda turn: turn[1] / turn[0])[len(turns) // 2]
        sizes = [_megabytes(context, load, each) for each in counts]
        for what, unit, (less, more) in (("time", "ms", times), ("memory", "MB", sizes)):
            check = f"{less:.3g} {unit} to {more:.3g} {unit}"
            parts.append(Result(f"{count:,} to {10 * count:,} {name}: {what}", "x", more / less, check=check))
    worst = max(parts, key=lambda part: part.ours)
    return Result(f"the worst, {worst.input}", "x", worst.ours, parts=parts)


def _milliseconds(context: BenchContext, load: Load, count: int) -> float:
    with load(context, count) as work:
        work()
        return 1e3 * median(timed(work)[0] for _ in range(context.scaled(3)))


def _megabytes(context: BenchContext, load: Load, count: int) -> float:
    tracemalloc.start()
    try:
        with load(context, count) as work:
            work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
