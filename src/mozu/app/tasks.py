"""Each system and each layer is a named task of Panda3D's, and PStats shows it by that name."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from panda3d.core import AsyncTaskManager, PStatClient, PStatCollector, PythonTask

from mozu.core.profiling import profile_each, profiled
from mozu.sim.simulation import Simulation
from mozu.sim.world import SYSTEMS


class TickTasks:
    """The world's systems, on a task manager of their own while PStats looks on."""

    def __init__(self) -> None:
        self._manager = AsyncTaskManager("tick")
        self._stepping: list[Simulation] = []  # only for the tick: Panda3D never lets go of a task's function
        schedule(self._manager, SYSTEMS, partial(self._stepping.__getitem__, -1))

    def run(self, sim: Simulation) -> None:
        if not PStatClient.is_connected():  # polling would cost a quiet tick a sixth of its time
            profile_each(SYSTEMS, sim)
            return
        self._stepping.append(sim)
        try:
            self._manager.poll()
        finally:
            self._stepping.clear()

    def close(self) -> None:
        self._manager.cleanup()


def profile_as_tasks(tasks: Sequence[tuple[str, Callable[..., None]]], *arguments: Any) -> None:
    """For work outside a task that PStats is to count as that task's."""
    if not PStatClient.is_connected():
        profile_each(tasks, *arguments)
        return
    for task in tasks:
        (collector := _collector(task[0])).start()
        try:
            profile_each([task], *arguments)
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
            profiled(name, function, subject())
            return PythonTask.DS_cont

        return run

    for sort, (name, function) in enumerate(tasks, first_sort):
        task = PythonTask(repeating(name, function), name)
        task.sort = sort
        manager.add(task)
