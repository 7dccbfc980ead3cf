"""The order of a tick. Each system is a named task, and PStats shows it by that name."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from panda3d.core import AsyncTaskManager, PStatCollector, PythonTask

from mozu.core.costs import spend
from mozu.sim.ai.behaviours import think
from mozu.sim.autoplay.behaviours import autoplay, turn_view
from mozu.sim.birds.flock import work_birds
from mozu.sim.checkpoints import mark_progress
from mozu.sim.figures.animating import animate
from mozu.sim.fixtures.firing import feel_bodies, work_fixtures
from mozu.sim.fixtures.walkers import open_doors_ahead
from mozu.sim.hits import resolve_hits
from mozu.sim.movement.gait import move
from mozu.sim.routes.following import navigate
from mozu.sim.simulation import Simulation
from mozu.sim.skirmish.waves import run_skirmish
from mozu.sim.story.directing import direct
from mozu.sim.things.turn import move_things
from mozu.sim.weapons.handling import work_weapons

TICK_TASKS: list[tuple[str, Callable[[Simulation], None]]] = [
    ("autoplay", autoplay),
    ("think", think),
    ("direct", direct),
    ("navigate", navigate),
    ("doors", open_doors_ahead),
    ("turn view", turn_view),
    ("fixtures", work_fixtures),
    ("move", move),
    ("triggers", feel_bodies),
    ("weapons", work_weapons),
    ("things", move_things),
    ("birds", work_birds),
    ("animate", animate),
    ("resolve hits", resolve_hits),
    ("scripts", lambda sim: sim.run_script()),
    ("skirmish", run_skirmish),
    ("checkpoints", mark_progress),
]


def spend_as_task(name: str, function: Callable[[Any], None], subject: Any) -> None:
    """For work outside a task that PStats is to count as that task's."""
    (collector := _collector(name)).start()
    try:
        spend(name, function, subject)
    finally:
        collector.stop()


@cache
def _collector(task: str) -> PStatCollector:
    return PStatCollector(f"App:Show code:{task}")


def schedule(
    manager: AsyncTaskManager,
    tasks: Sequence[tuple[str, Callable[[Any], None]]],
    subject: Callable[[], Any],
    first_sort: int = 0,
) -> None:
    """Makes every poll of the manager call each function in turn with `subject()`."""

    def repeating(name: str, function: Callable[[Any], None]) -> Callable[[PythonTask], int]:
        def run(_task: PythonTask) -> int:
            spend(name, function, subject())
            return PythonTask.DS_cont

        return run

    for sort, (name, function) in enumerate(tasks, first_sort):
        task = PythonTask(repeating(name, function), name)
        task.sort = sort
        manager.add(task)
