"""Every gamepad that is plugged in just now, read as one."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from panda3d.core import InputDevice, InputDeviceManager

from mozu.client.input.pad import Axis, Pad
from mozu.core.settings import options
from mozu.core.settings.store import Settings

Stick = tuple[float, float]  # right and up, no longer than 1

_BUTTONS = {
    "face_a": "pad_a",
    "face_b": "pad_b",
    "face_x": "pad_x",
    "face_y": "pad_y",
    "lshoulder": "pad_lb",
    "rshoulder": "pad_rb",
    "ltrigger": "pad_lt",
    "rtrigger": "pad_rt",
    "lstick": "pad_ls",
    "rstick": "pad_rs",
    "back": "pad_back",
    "start": "pad_start",
    "dpad_up": "pad_up",
    "dpad_down": "pad_down",
    "dpad_left": "pad_left",
    "dpad_right": "pad_right",
    **{f"hat_{way}": f"pad_{way}" for way in ("up", "down", "left", "right")},  # a D-pad on macOS
}
_AXES_AS_BUTTONS = {
    "pad_lt": (Axis.left_trigger, 1),
    "pad_rt": (Axis.right_trigger, 1),
    "stick_up": (Axis.left_y, 1),  # these four only move through menus
    "stick_down": (Axis.left_y, -1),
    "stick_left": (Axis.left_x, -1),
    "stick_right": (Axis.left_x, 1),
}
_PRESSED, _RELEASED = 0.55, 0.35  # apart, so that a resting finger does not chatter
_RIM = 0.96  # few sticks reach 1


def plugged_in() -> Iterable[Any]:
    return InputDeviceManager.get_global_ptr().get_devices(InputDevice.DeviceClass.gamepad)


def shaped(stick: Stick, dead_zone: float, curve: float) -> Stick:
    """The dead zone is round, and motion begins from nothing at its edge."""
    length = math.hypot(*stick)
    if length <= dead_zone:
        return 0.0, 0.0
    scale = min((length - dead_zone) / (_RIM - dead_zone), 1.0) ** curve / length
    return stick[0] * scale, stick[1] * scale


class Gamepads:
    def __init__(self, settings: Settings, find: Callable[[], Iterable[Any]] = plugged_in) -> None:
        self.down: set[str] = set()
        self.move: Stick = (0.0, 0.0)
        self.look: Stick = (0.0, 0.0)
        self.count = 0
        self._settings, self._find = settings, find
        self._pads: dict[Any, Pad] = {}  # by device

    def read(self) -> None:
        self._pads = {device: self._pads.get(device) or Pad(device) for device in self._find()}
        pads = list(self._pads.values())
        for pad in pads:
            pad.poll()
        self.count = len(pads)
        self.down = {key for pad in pads for key in self._down_on(pad)}
        self.move = self._stick(pads, Axis.left_x, Axis.left_y, 1.0)
        self.look = self._stick(pads, Axis.right_x, Axis.right_y, self._settings[options.PAD_CURVE])

    def _down_on(self, pad: Pad) -> set[str]:
        return {_BUTTONS[name] for name in pad.pressed & _BUTTONS.keys()} | {
            key
            for key, (axis, sign) in _AXES_AS_BUTTONS.items()
            if pad.axes[axis] * sign > (_RELEASED if key in self.down else _PRESSED)
        }

    def _stick(self, pads: list[Pad], across: int, up: int, curve: float) -> Stick:
        sticks = [(pad.axes[across], pad.axes[up]) for pad in pads]
        furthest = max(sticks, key=lambda stick: math.hypot(*stick), default=(0.0, 0.0))
        return shaped(furthest, self._settings[options.PAD_DEAD_ZONE], curve)
