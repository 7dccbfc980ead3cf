"""The window's keyboard and mouse."""

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ModifierButtons

from mozu.client.input.mouse import MouseLook
from mozu.client.input.router import InputRouter
from mozu.client.screen import Screen


class KeyboardMouse(DirectObject):
    def __init__(self, screen: Screen, router: InputRouter) -> None:
        self._screen, self._router, self._mouse = screen, router, MouseLook(screen.win)
        self._has_focus, self._was_in_front = True, False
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
        self.accept("typed", self._typed)

    def poll(self, seconds: float) -> tuple[float, float]:
        """Once a frame. Gives the pixels that the captured mouse has moved right and down."""
        is_in_front = self._screen.win.get_properties().foreground
        if is_in_front != self._was_in_front:  # with no window manager, nothing is ever said to be in front
            self._has_focus = self._was_in_front = is_in_front
            if not is_in_front:
                self._router.release_all()
        self._router.pass_time(seconds)
        self._mouse.capture(self._router.is_playing and self._has_focus)
        self._point(only_if_moved=True)
        return self._mouse.motion()

    def _point(self, only_if_moved: bool) -> None:
        """Where the pointer happens to lie as a menu opens is not a choice."""
        pointer, before = self._screen.win.get_pointer(0), self._pointer
        self._pointer = (pointer.x, pointer.y) if self._router.menu.is_open else None
        if pointer.in_window and (not only_if_moved or before not in (None, self._pointer)):
            self._router.point(pointer.x, pointer.y)

    def _button_down(self, button: str) -> None:
        if self._router.panel.is_open:
            self._router.panel.press(button)
        elif _is_mouse(button) and self._router.is_playing and not self._mouse.is_captured:
            self._has_focus = True  # the click that comes back fires no shot
        elif _is_mouse(button):
            self._point(only_if_moved=button != "mouse1")
            self._router.press(button)

    def _button_up(self, button: str) -> None:
        if _is_mouse(button):
            self._router.release(button)

    def _typed(self, text: str) -> None:
        router = self._router
        if router.panel.is_open and not any(router.keys.command_of(key) == "console" for key in router.down):
            router.panel.type(text)


def _is_mouse(button: str) -> bool:
    return button.startswith(("mouse", "wheel"))
