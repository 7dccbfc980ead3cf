"""The window's keyboard and mouse, sent to the game, the console or the pause, whichever has them."""

from collections.abc import Callable

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ModifierButtons

from mozu.core.console import Console
from mozu.view.input.bindings import BoundKeys
from mozu.view.input.mouse import MouseLook
from mozu.view.screen import Screen
from mozu.view.ui.console_panel import ConsolePanel

_WORK_ANYWHERE = ("console", "screenshot", "pause")


class Devices(DirectObject):
    def __init__(
        self, screen: Screen, console: Console, panel: ConsolePanel, intercept: Callable[[str, str], bool]
    ) -> None:
        """`intercept(key, command)` is asked first, and says whether it has taken the press."""
        self.keys, self.mouse = BoundKeys(console), MouseLook(screen.win)
        self.is_paused = False
        self._screen, self._console, self._panel, self._intercept = screen, console, panel, intercept
        self._has_focus, self._was_in_front = True, False
        thrower = screen.buttonThrowers[0].node()
        thrower.set_modifier_buttons(ModifierButtons())
        # Keys are played by their place, but typed by what they mean. Mouse buttons have no raw events.
        thrower.raw_button_down_event, thrower.raw_button_up_event = "place-down", "place-up"
        thrower.button_down_event, thrower.button_up_event = "button-down", "button-up"
        thrower.button_repeat_event, thrower.keystroke_event = "button-down", "typed"
        self.accept("place-down", self._press)
        self.accept("place-up", self.keys.release)
        self.accept("button-down", self._button_down)
        self.accept("button-up", self._button_up)
        self.accept("typed", self._typed)

    def turn(self) -> tuple[float, float]:
        """Once a frame. Pixels that the mouse has moved right and down."""
        is_in_front = self._screen.win.get_properties().foreground
        if is_in_front != self._was_in_front:  # with no window manager, nothing is ever said to be in front
            self._has_focus = self._was_in_front = is_in_front
            if not is_in_front:
                self.keys.release_all()
        is_playing = not self._panel.is_open and not self.is_paused
        if not is_playing:
            self.keys.release_controls()
        self.mouse.capture(is_playing and self._has_focus)
        return self.mouse.motion()

    def _press(self, key: str) -> None:
        command = self.keys.command_of(key)
        if key in self.keys.down:
            return
        if self._panel.is_open and key == "escape":
            self._panel.is_open = False
        elif command in _WORK_ANYWHERE and (command == "console" or not self._panel.is_open or len(key) > 1):
            self.keys.press(key)
            self._console.run_ready()  # now, so that the very next key goes to the right place
        elif not self._panel.is_open and not self._intercept(key, command) and not self.is_paused:
            self.keys.press(key)

    def _button_down(self, button: str) -> None:
        if self._panel.is_open:
            self._panel.press(button)
        elif _is_mouse(button) and not self.mouse.is_captured:  # the click that comes back fires no shot
            self.is_paused, self._has_focus = False, True
        elif _is_mouse(button):
            self._press(button)

    def _button_up(self, button: str) -> None:
        if _is_mouse(button):
            self.keys.release(button)

    def _typed(self, text: str) -> None:
        if self._panel.is_open and not any(self.keys.command_of(key) == "console" for key in self.keys.down):
            self._panel.type(text)


def _is_mouse(button: str) -> bool:
    return button.startswith(("mouse", "wheel"))
