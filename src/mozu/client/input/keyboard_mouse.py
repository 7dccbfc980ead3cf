"""The window's keyboard and mouse.

Mouse look is in relative mode where the system gives that, and otherwise recentres the pointer.
"""

import sys

from direct.showbase.DirectObject import DirectObject
from panda3d.core import GraphicsWindow, ModifierButtons, WindowProperties

from mozu.client.input.router import InputRouter
from mozu.client.screen import Screen

_ROAM = 1 / 8  # of the window; moving the pointer back more often than this loses motion


class MouseLook:
    def __init__(self, window: GraphicsWindow) -> None:
        self.is_captured = False
        self._window = window
        self._may_be_relative = sys.platform != "win32"  # there Panda3D grants it, but it acts as absolute
        self._last: tuple[float, float] | None = None
        self._size = (0, 0)

    def capture(self, is_wanted: bool) -> None:
        if is_wanted != self.is_captured:
            self.is_captured, self._last = is_wanted, None
            if is_wanted:  # macOS drops all motion while the pointer is outside the window
                self._centre()
            self._request()

    def motion(self) -> tuple[float, float]:
        """Pixels right and down since the last call."""
        window = self._window
        if not self.is_captured or window.get_requested_properties().has_mouse_mode():
            return 0.0, 0.0
        is_relative = window.get_properties().mouse_mode == WindowProperties.M_relative
        if self._may_be_relative and not is_relative:
            self._may_be_relative = False
            self._request()
            return 0.0, 0.0
        if is_relative and not window.get_pointer(0).in_window:  # the window has moved from under it
            self._last = None
            self._centre()
            return 0.0, 0.0
        size = window.get_x_size(), window.get_y_size()
        last, self._size = self._last if size == self._size else None, size
        now = self._last = self._pointer()
        has_strayed = any(
            abs(place - extent / 2) > extent * _ROAM for place, extent in zip(now, size, strict=True)
        )
        if not is_relative and (has_strayed or last is None) and self._centre():
            self._pointer()  # makes the move take effect now, not in the middle of the next frame's motion
            self._last = size[0] // 2, size[1] // 2
        return (0.0, 0.0) if last is None else (now[0] - last[0], now[1] - last[1])

    def _centre(self) -> bool:
        window = self._window
        return window.move_pointer(0, window.get_x_size() // 2, window.get_y_size() // 2)

    def _pointer(self) -> tuple[float, float]:
        pointer = self._window.get_pointer(0)
        return pointer.x, pointer.y

    def _request(self) -> None:
        held = WindowProperties.M_relative if self._may_be_relative else WindowProperties.M_confined
        mode = held if self.is_captured else WindowProperties.M_absolute
        self._window.request_properties(WindowProperties(cursor_hidden=self.is_captured, mouse_mode=mode))


class KeyboardMouse(DirectObject):
    def __init__(self, screen: Screen, router: InputRouter) -> None:
        self._screen, self._router, self._mouse = screen, router, MouseLook(screen.win)
        self.has_focus, self._was_in_front = True, False
        self._pointer: tuple[float, float] | None = None
        thrower = screen.buttonThrowers[0].node()
        thrower.set_modifier_buttons(ModifierButtons())
        # Keys are played by their place, but typed by what they mean. Mouse buttons have no raw events.
        thrower.raw_button_down_event, thrower.raw_button_up_event = "place-down", "place-up"
        thrower.button_down_event, thrower.button_up_event = "button-down", "button-up"
        thrower.button_repeat_event, thrower.keystroke_event = "button-down", "typed"
        self.accept("place-down", router.press)
        self.accept("place-up", router.release)
        self.accept("button-down", self._button_down)
        self.accept("button-up", self._button_up)
        self.accept("typed", router.type)

    def poll(self, seconds: float) -> tuple[float, float]:
        """Once a frame. Gives the pixels that the captured mouse has moved right and down."""
        is_in_front = self._screen.win.get_properties().foreground
        if is_in_front != self._was_in_front:  # with no window manager, nothing is ever said to be in front
            self.has_focus = self._was_in_front = is_in_front
            if not is_in_front:
                self._router.release_all()
        self._router.pass_time(seconds)
        self._mouse.capture((self._router.is_looking or bool(self._router.chat.editor)) and self.has_focus)
        self._point(only_if_moved=True)
        return self._mouse.motion()

    def _point(self, only_if_moved: bool) -> None:
        """Where the pointer happens to lie as a menu opens is not a choice."""
        pointer, before = self._screen.win.get_pointer(0), self._pointer
        self._pointer = (pointer.x, pointer.y) if self._router.menu.is_open else None
        if pointer.in_window and (not only_if_moved or before not in (None, self._pointer)):
            self._router.point(pointer.x, pointer.y)

    def _button_down(self, button: str) -> None:
        if self._router.panel.is_open or not _is_mouse(button):
            self._router.edit(button)
        elif self._router.is_looking and not self._mouse.is_captured:
            self.has_focus = True  # the click that comes back fires no shot
        else:
            self._point(only_if_moved=button != "mouse1")
            self._router.press(button)

    def _button_up(self, button: str) -> None:
        if _is_mouse(button):
            self._router.release(button)


def _is_mouse(button: str) -> bool:
    return button.startswith(("mouse", "wheel"))
