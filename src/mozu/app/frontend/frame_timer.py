"""How long a window's frames take us and the card, without any wait for the display or for `fps_max`."""

import time

from direct.task.Task import Task

from mozu.client.screen import Screen
from mozu.client.vsync import finish_drawing

_BEFORE_ALL, _AFTER_DRAWING = -1000, 51  # Panda3D draws at sort 50


class FrameTimer:
    """It times frames while the screen `is_unthrottled`."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._began: float | None = None
        self._seconds: float | None = None
        self._tasks = [
            screen.taskMgr.add(self._begin, "timer_start", sort=_BEFORE_ALL),
            screen.taskMgr.add(self._end, "timer_stop", sort=_AFTER_DRAWING),
        ]

    def take(self) -> float | None:
        """The last frame's seconds, if it was timed."""
        seconds, self._seconds = self._seconds, None
        return seconds

    def close(self) -> None:
        self._screen.is_unthrottled = False
        for task in self._tasks:
            task.remove()

    def _begin(self, _task: Task) -> int:
        screen, self._began = self._screen, None
        if screen.is_unthrottled and not screen.is_closed and not screen.win.get_properties().minimized:
            screen.present()  # a driver that insists on vsync has its wait now, before the clock starts
            finish_drawing()
            self._began = time.perf_counter()
        return Task.cont

    def _end(self, _task: Task) -> int:
        if self._began is not None and not self._screen.is_closed:
            finish_drawing()
            self._seconds = time.perf_counter() - self._began
        return Task.cont
