"""`tick`, `hitches` and `restore`: the whole simulation, headless, in a fight of 64."""

import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from mozu.bench.context import BenchContext
from mozu.bench.fight import SOLDIERS, Fight, arena, fight
from mozu.bench.generated import write_walled
from mozu.bench.results import Result, headed_by_first
from mozu.bench.timing import race, timed
from mozu.core.content.files import File, recording_reads
from mozu.core.jit.kernel import KERNELS
from mozu.core.profiling import CostMeter

_ROUND = 60  # ticks, so that each has one of the player's bursts
_ALARM, _WALL, _LAUNCHER, _END = 30, 200, 300, 600  # the ticks at which these come
_WORTH_NAMING = 0.02  # ms


def tick(context: BenchContext) -> Result:
    soldiers = context.scaled(SOLDIERS, 2)
    return headed_by_first([_tick(context, soldiers, 0), _tick(context, soldiers, soldiers // 2)])


def _tick(context: BenchContext, soldiers: int, friends: int) -> Result:
    with context.host.play(context.file) as match:
        begun, costs = fight(match, soldiers, friends), Tally()

        def fight_on() -> None:
            for _ in range(_ROUND):
                begun.play(1)
                costs.note()

        sides = f"{friends} against {soldiers - friends}" if friends else f"{soldiers} against the player"
        result = race(f"{context.file.stem}, {sides}", "ms", fight_on, None, context.scaled(9), _ROUND).result
        result.check = f"{begun.told['Shot']} rounds were fired"
        result.parts += [] if friends else costs.results()
        return result


def restore(context: BenchContext) -> Result:
    """The level's mission, with its script, and with soldiers added to its own to make up the number."""
    with context.host.begin(context.file) as match:
        own = sum(not each.is_player for each in match.sim.state.creatures)
        fight(match, added := max(context.scaled(SOLDIERS, 2) - own, 1)).play(2 * _ROUND)
        snapshot, before = match.world.snapshot(), match.world.hash()
        described = f"{context.file.stem}, {own + added} soldiers and its script"
        result = race(described, "ms", lambda: match.world.restore(snapshot), None, context.scaled(21)).result
        result.check, result.is_sound = f"{len(snapshot) // 1000} kB", match.world.hash() == before
        return result


class Tally:
    """What each task costs, by the clock. The dearest hundredth is left out: other programs had the core."""

    def __init__(self) -> None:
        self._meter = CostMeter()
        self._seconds: dict[str, list[float]] = defaultdict(list)

    def note(self) -> None:
        for name, seconds in self._meter.take().items():
            self._seconds[name].append(seconds)

    def results(self) -> list[Result]:
        means = {
            name: 1e3 * float(np.mean(sorted(each)[: len(each) - len(each) // 100]))
            for name, each in self._seconds.items()
        }
        dearest = sorted(means, key=means.__getitem__, reverse=True)
        return [Result(name, "ms", means[name]) for name in dearest if means[name] >= _WORTH_NAMING]


def hitches(context: BenchContext) -> Result:
    """The same fight is played thrice, and each tick counts at its median. Intrusions are the first's."""
    file = _with_a_wall(context)
    seen: list[str] = []
    runs = [_eventful_fight(context, file, seen)]
    runs += [_eventful_fight(context, file, []) for _ in range(context.scaled(3) - 1)]
    ms = 1e3 * np.median([seconds for seconds, _ in runs], axis=0)[_ALARM:]
    told, median = runs[0][1].told, float(np.median(ms))
    happenings = f"an alarm, {told['Shatter']} breakings and {told['Explosion']} blasts"
    input_ = f"{context.file.stem}, {len(ms)} ticks with {happenings}"
    result = Result(input_, "x median", float(np.percentile(ms, 99)) / median, check=verdict(seen))
    moments = {
        "median": median,
        "99th percentile": np.percentile(ms, 99),
        "slowest": ms.max(),
        "alarm": ms[0],
    }
    result.parts = [Result(name, "ms", float(value)) for name, value in moments.items()]
    return result


def _with_a_wall(context: BenchContext) -> File:
    """A copy of the level, unless it has a wall to break already, or files beside it."""
    classes = {entity.classname for entity in context.level.entities}
    if context.file.suffix != ".map" or classes & {"func_breakable", "misc_terrain"}:
        return context.file
    with context.host.play(context.file) as match:
        path = write_walled(context.scratch / context.file.name, context.file.text(), arena(match.sim))
    return File.on_disk(path)


def _eventful_fight(context: BenchContext, file: File, seen: list[str]) -> tuple[list[float], Fight]:
    with context.host.play(file) as match:
        begun, seconds = Fight(match, context.scaled(SOLDIERS, 2)), []
        cues = {
            _ALARM: begun.raise_alarm,
            _WALL: begun.fell_wall,
            _LAUNCHER: lambda: match.run("give rocket"),
        }

        def step(now: int) -> None:
            if now in cues:
                cues[now]()
            begun.tick()

        with intrusions() as intruded, recording_reads() as read:
            for now in range(_END):
                begun.prepare_tick()
                seconds.append(timed(lambda now=now: step(now))[0])  # type: ignore[misc]
        seen += intruded + [f"read {path}" for path, name in read if not name]
        return seconds, begun


@contextmanager
def intrusions() -> Iterator[list[str]]:
    """Lists the kernels that are compiled or loaded meanwhile, and the collections of over a millisecond."""
    seen: list[str] = []
    began, ready = 0.0, {kernel: len(kernel.signatures) for kernel in KERNELS}

    def collecting(phase: str, _facts: dict[str, int]) -> None:
        nonlocal began
        if phase == "stop" and (ms := 1e3 * (time.thread_time() - began)) > 1.0:
            seen.append(f"collected garbage for {ms:.0f} ms")
        began = time.thread_time()

    gc.callbacks.append(collecting)
    try:
        yield seen
        seen += [f"loaded {each.__name__}" for each in KERNELS if len(each.signatures) > ready.get(each, 0)]
    finally:
        gc.callbacks.remove(collecting)


def verdict(seen: list[str]) -> str:
    return "; ".join(dict.fromkeys(seen)) or "nothing was compiled, loaded or collected"
