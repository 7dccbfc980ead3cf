"""`fps_max`: the wait between one frame's drawing and the next one's input."""

import time
from collections.abc import Callable
from typing import Protocol

IN_MENUS, IN_BACKGROUND = 60, 30  # frames a second, at most
_WORTH_WAITING = 0.0003  # seconds; less is carried over, since a sleep overshoots by about as much


class Display(Protocol):
    def present(self) -> None: ...
    def take_events(self) -> None: ...


def frame_rate_limit(fps_max: int, is_in_menu: bool, has_focus: bool, is_shared: bool) -> int:
    """0 for none. A game that others play too keeps a frame for each tick, even in the background."""
    idle = (
        IN_BACKGROUND if not has_focus and not is_shared else IN_MENUS if is_in_menu or not has_focus else 0
    )
    return min(filter(None, (fps_max, idle)), default=0)


class FrameLimiter:
    """It shows the picture before it sleeps and takes input after, so that neither waits for it."""

    def __init__(
        self,
        display: Display,
        now: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._display, self._now, self._sleep = display, now, sleep
        self._due = self._began = now()
        self._was_late = False
        self.seconds = 0.0  # from the end of the wait before last to the end of the last

    def restart(self) -> None:
        """After a level has loaded, for which no time is owed."""
        self._due = self._began = self._now()

    def wait(self, limit: int) -> None:
        """After drawing. Each frame is due a period after the last was due, so no error adds up."""
        period = 1 / limit if limit else 0.0
        self._due += period
        is_early = self._due - self._now() > _WORTH_WAITING
        if is_early and not self._was_late:  # in software this waits for the drawing, which could overlap
            self._display.present()
        if is_early:
            self._sleep(max(self._due - self._now(), 0.0))
            self._display.take_events()
        now = self._now()
        self._was_late = now - self._due > period / 2
        if self._was_late:  # no frames are hurried to make up for it
            self._due = now
        self.seconds, self._began = now - self._began, now
