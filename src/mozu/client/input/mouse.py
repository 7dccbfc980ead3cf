"""Mouse look: in relative mode where the system gives that, and otherwise by recentring the pointer."""

import sys

from panda3d.core import GraphicsWindow, WindowProperties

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
