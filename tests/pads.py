"""A stand-in for Panda3D's InputDevice, which Python cannot make, and a player who uses the menus."""

from functools import partial
from types import SimpleNamespace

from panda3d.core import InputDevice

from mozu.app.frontend.window import apply_look_input, apply_scene_key
from mozu.client.input.gamepad import Gamepads
from mozu.client.input.router import InputRouter

XBOX = (
    *("face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder", "back", "start", "lstick", "rstick"),
    *("dpad_left", "dpad_right", "dpad_down", "dpad_up"),
)


class FakePad:
    """By Panda3D's names: `axes` such as left_x. `held` has numbers of the buttons that `names` lists."""

    def __init__(self, names=XBOX):
        self.names, self.held, self.axes, self.has_reported = names, set(), {}, True
        self.has_motors, self.motors = True, (0.0, 0.0)

    def poll(self):
        pass

    def has_feature(self, feature):
        return feature == InputDevice.Feature.vibration and self.has_motors

    def set_vibration(self, strong, weak):
        self.motors = strong, weak

    @property
    def buttons(self):
        return [
            SimpleNamespace(handle=SimpleNamespace(name=name), pressed=number in self.held)
            for number, name in enumerate(self.names)
        ]

    def find_axis(self, axis):
        values = {getattr(InputDevice.Axis, name): value for name, value in self.axes.items()}
        return SimpleNamespace(value=values.get(axis, 0.0), known=self.has_reported)


class Hands:
    """Works a watched game as a window's devices would."""

    def __init__(self, watcher, in_scenes=False):
        self.watcher, self.game, self.picture = watcher, watcher.game, watcher.game.frontend
        self.menu, self.pad, self.run = self.picture.ui.menus.menu, FakePad(), watcher.run
        self.plugged = []
        pads = Gamepads(self.game.settings, lambda: self.plugged)
        panel, names = self.picture.ui.panel, self.picture.ui.menus.names
        self.router = InputRouter(
            self.game.console,
            panel,
            self.menu,
            self.picture.ui.chat,
            names,
            pads,
            partial(apply_scene_key, self.game) if in_scenes else lambda *_: False,
        )

    @property
    def page(self):
        return self.menu.place.page

    @property
    def config(self):
        return (self.game.user_folder / "config.txt").read_text(encoding="utf-8")

    def frame(self, seconds=0.0, mouse=(0, 0)):
        self.router.pass_time(seconds)
        if self.router.is_playing:
            apply_look_input(self.game, mouse, self.router.pads, seconds, 1.0)
        self.run("", may_fail=True)
        self.picture.refresh()

    def tap(self, *keys):
        for key in keys:
            self.router.press(key)
            self.router.release(key)
            self.frame()

    def type(self, text):
        for letter in text:
            self.router.type(letter)
        self.frame()

    def push(self, *buttons):
        for button in buttons:
            self.pad.held.add(self.pad.names.index(button))
            self.frame()
            self.pad.held.clear()
            self.frame()

    def choose(self, label, key="enter"):
        index = [row.label for row in self.page.rows].index(label)
        self.tap(*["arrow_down"] * ((index - self.menu.place.focus) % len(self.page.rows)), key)
