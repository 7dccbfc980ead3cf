"""`mozu view`: its window's mouse and keys, and its loop."""

import argparse
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ClockObject

from mozu.app.frontend.level_loading import WindowClosed
from mozu.app.play import queue_commands, require_display, start_game
from mozu.app.tools.viewer_session import ViewerSession
from mozu.client.screen import Screen
from mozu.core.console.commands import ConsoleCommand, commands_of
from mozu.core.console.console import Console
from mozu.core.content.files import File
from mozu.sim.clock import TICK

_CLICK = 4  # pixels that the pointer may stray and still be a click
_DEGREES_PER_PIXEL = 0.35


def view(options: argparse.Namespace) -> int:
    """The exit status. Raises MozuError if the file cannot be shown."""
    with closing(start_game(options)) as game, ExitStack() as stack, suppress(WindowClosed):
        File.on_disk(options.file).read()  # a missing file is said before a window opens
        if not options.offscreen:
            require_display()
        screen = stack.enter_context(closing(Screen(game.settings, options.offscreen)))
        screen.ease_if_software()
        showing = ViewerSession(game, screen, Path(options.file))
        game.console = console = Console(game.settings)
        console.add([*commands_of(showing), ConsoleCommand("quit", screen.userExit)])
        queue_commands(game, options, not options.offscreen)
        handles = None if options.offscreen else _Handles(screen, showing)
        console.run_ready()
        while not screen.is_closed and (handles or not console.is_idle):
            showing.advance(handles.drag() if handles else TICK)
            if handles:
                screen.taskMgr.step()
            console.tick_passed()
            console.run_ready()
    return int(game.console.has_failed)


class _Handles(DirectObject):
    def __init__(self, screen: Screen, showing: ViewerSession) -> None:
        self._screen, self._showing = screen, showing
        self._button, self._from, self._last = "", (0.0, 0.0), (0.0, 0.0)
        for button in ("mouse1", "mouse2", "mouse3"):
            self.accept(button, self._press, [button])
            self.accept(f"{button}-up", self._release)
        for key, step in (("arrow_up", -1), ("arrow_down", 1)):
            self.accept(key, showing.step_clip, [step])
        for key, step in (("arrow_left", -2), ("arrow_right", 2)):
            for event in (key, f"{key}-repeat"):
                self.accept(event, lambda ticks: showing.scrub(showing.seconds + ticks * TICK), [step])
        for key, step in (("wheel_up", 1), ("wheel_down", -1)):
            self.accept(key, lambda steps: showing.camera.zoom(steps), [step])  # its camera may be a new one
        self.accept("space", lambda: setattr(showing, "is_paused", not showing.is_paused))
        self.accept("r", showing.toggle_person)
        self.accept("escape", screen.userExit)

    def drag(self) -> float:
        """Once a frame. Gives the frame's length in seconds."""
        showing, (x, y) = self._showing, self._pointer()
        right, down, self._last = x - self._last[0], y - self._last[1], (x, y)
        if self._button == "time line" and showing.playing:
            showing.scrub(
                (showing.caption.share_of_time_line(x, self._from[1]) or 0.0) * showing.playing.duration
            )
        elif self._button == "mouse1":
            showing.camera.turn(right * _DEGREES_PER_PIXEL, down * _DEGREES_PER_PIXEL)
        elif self._button:
            showing.camera.slide(right / self._screen.size[1], down / self._screen.size[1])
        return ClockObject.get_global_clock().dt

    def _pointer(self) -> tuple[float, float]:
        pointer = self._screen.win.get_pointer(0)
        return pointer.x, pointer.y

    def _press(self, button: str) -> None:
        self._from = self._last = self._pointer()
        is_on_line = (
            self._showing.playing and self._showing.caption.share_of_time_line(*self._from) is not None
        )
        self._button = "time line" if is_on_line else button

    def _release(self) -> None:
        self.drag()
        (x, y), (from_x, from_y) = self._last, self._from
        if self._button == "mouse1" and max(abs(x - from_x), abs(y - from_y)) <= _CLICK:
            self._showing.pick(x, y)
        self._button = ""
