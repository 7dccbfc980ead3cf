"""Mouse look in a stand-in for a window on macOS, which sees no motion while the pointer is outside it."""

from types import SimpleNamespace

from panda3d.core import WindowProperties

from mozu.client.input.keyboard_mouse import MouseLook


class CocoaWindow:
    def __init__(self):
        self.pointer = SimpleNamespace(x=0, y=0, in_window=False)
        self.properties = WindowProperties()

    def slide_mouse(self, right):
        self.pointer.x += right * self.pointer.in_window

    def move_pointer(self, _device, x, y):
        self.pointer = SimpleNamespace(x=x, y=y, in_window=True)
        return True

    def get_pointer(self, _device):
        return self.pointer

    def request_properties(self, properties):
        self.properties = properties

    def get_properties(self):
        return self.properties

    def get_requested_properties(self):
        return WindowProperties()

    def get_x_size(self):
        return 640

    get_y_size = get_x_size


def test_the_view_turns_though_the_pointer_lay_outside_the_window():
    look = MouseLook(window := CocoaWindow())
    look.capture(True)
    assert window.pointer.in_window
    for _ in range(2):
        assert look.motion() == look.motion() == (0, 0)
        window.slide_mouse(30)
        assert look.motion() == (30, 0)
        window.pointer.in_window = False  # as when the game leaves fullscreen
