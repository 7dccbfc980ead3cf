"""`frame`, `fps` and `work`: the game as it is drawn, off screen."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import median

from mozu.bench.context import BenchContext, Match, described
from mozu.bench.fight import SOLDIERS, Fight, fight
from mozu.bench.results import Result
from mozu.bench.ticks import Tally, intrusions, verdict
from mozu.bench.timing import race
from mozu.client.render.draw_counts import count_draws
from mozu.client.render.scene import Scene
from mozu.client.screen import Screen
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.content.files import recording_reads
from mozu.core.settings.store import Settings
from mozu.level.level import Level
from mozu.level.scenery.scenery import load_scenery
from mozu.sim.clock import TICK

View = tuple[Vec, float, float]  # an eye, its heading and its pitch
_MOST_VIEWS = 4
_LONGEST_FRAME = 0.25  # seconds, as in a window


def frame(context: BenchContext) -> Result:
    """The default settings: three cascades, 4x MSAA, normal maps. The time is that of all threads."""
    level, size = context.level, (context.scaled(1280, 64), context.scaled(720, 36))
    screen, views = context.host.screen(*size), _views(level)[: context.scaled(_MOST_VIEWS)]
    with scene_of(level, screen) as scene:
        draw(scene, views)  # the first frames make buffers, and only the next compile shaders
        input_ = "{}, {} views at {}x{}".format(described(level), len(views), *size)
        result = race(input_, "ms", lambda: draw(scene, views), None, context.scaled(3), len(views)).result
        triangles = scene.drawn()["triangles"]
    result.check, result.is_sound = f"the last view has {triangles:,} triangles", triangles > 0
    return result


@contextmanager
def scene_of(level: Level, screen: Screen) -> Iterator[Scene]:
    settings = Settings()
    with closing(
        Scene(screen, settings, ResourceCache(settings), level, load_scenery(level.file), False)
    ) as scene:
        scene.start()
        yield scene


def draw(scene: Scene, views: list[View]) -> None:
    for view in views:
        scene.viewpoint.look(*view)
        scene.finish_frame(0.0, TICK)
        scene.screen.draw()
    finish(scene.screen)


def finish(screen: Screen) -> None:
    """Waits for what has been sent to be drawn."""
    screen.win.get_screenshot()


def _views(level: Level) -> list[View]:
    """The one from the start, and those that the level is proud of."""
    x, y, z = level.start
    views: list[View] = [((x, y, z + 1.0), level.start_heading, 0.0)]
    for entity in level.entities:
        if entity.classname == "info_intermission":
            views.append((entity.position, entity.heading, -entity.triple("mangle", (0, 0, 0))[0]))
    return views


@contextmanager
def _drawn_fight(
    context: BenchContext, preset: str = "low", frames: int = 20
) -> Iterator[tuple[Match, Fight, Screen, str]]:
    """A second into it, which is played in so many frames."""
    size, soldiers = (context.scaled(640, 64), context.scaled(360, 36)), context.scaled(SOLDIERS, 2)
    screen = context.host.screen(*size)
    with context.host.play(context.file, [f"r_preset={preset}"]) as match:
        begun = fight(match, soldiers)
        for _ in range(context.scaled(frames)):
            begun.play(60 // frames)
            match.prepare_frame()
            screen.draw()
        yield (
            match,
            begun,
            screen,
            "{}, {} soldiers, {} preset, {}x{}".format(context.file.stem, soldiers, preset, *size),
        )


def fps(context: BenchContext) -> Result:
    """By the clock, which is owed sixty ticks a second as in a window: so on a quiet machine only."""
    with _drawn_fight(context) as (match, begun, screen, input_):
        lengths, owed, began = [], 0.0, time.perf_counter()
        used = time.process_time()
        for _ in range(context.scaled(120, 2)):
            due, owed = divmod(owed, TICK)
            begun.play(int(due))
            match.prepare_frame()
            screen.draw()
            lengths.append(time.perf_counter() - began)
            owed, began = owed + min(lengths[-1], _LONGEST_FRAME), began + lengths[-1]
        used = time.process_time() - used
    result = Result(input_, "fps", len(lengths) / sum(lengths))
    result.parts = [
        Result("median frame", "ms", 1e3 * median(lengths)),
        Result("slowest", "ms", 1e3 * max(lengths)),
    ]
    result.parts.append(Result("processor time for a frame, on all threads", "ms", 1e3 * used / len(lengths)))
    return result


def work(context: BenchContext) -> Result:
    """One tick and all that the client does after it, as at 60 frames a second; not Panda3D's drawing."""
    with _drawn_fight(context) as (match, begun, screen, input_):
        seconds, costs, counts = [], Tally(), _draw_counts(screen, "low")
        with intrusions() as seen, recording_reads() as read:
            for number in range(context.scaled(300, 2)):
                began = time.thread_time()
                begun.play(1)
                match.prepare_frame()
                seconds.append(time.thread_time() - began)
                costs.note()
                if number % 10 == 0:
                    screen.draw()
    check = verdict(seen + [f"read {path}" for path, name in read if not name])
    parts = costs.results() + counts
    with _drawn_fight(context, "high", frames=4) as (_, _, screen, _):
        parts += _draw_counts(screen, "default")
    return Result(input_, "ms", 1e3 * median(seconds), check=check, parts=parts)


def _draw_counts(screen: Screen, preset: str) -> list[Result]:
    counts = count_draws(screen.graphicsEngine)._asdict()
    return [Result(f"{name.replace('_', ' ')}, {preset} preset", "a frame", counts[name]) for name in counts]
