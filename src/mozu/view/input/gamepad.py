"""Every gamepad that is plugged in just now, read as one."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from panda3d.core import GamepadButton, InputDevice, InputDeviceManager

from mozu.core.settings import options
from mozu.core.settings.current import Settings

Stick = tuple[float, float]  # right and up, no longer than 1
Axis = InputDevice.Axis

_BUTTONS = {
    "pad_a": GamepadButton.face_a(),
    "pad_b": GamepadButton.face_b(),
    "pad_x": GamepadButton.face_x(),
    "pad_y": GamepadButton.face_y(),
    "pad_lb": GamepadButton.lshoulder(),
    "pad_rb": GamepadButton.rshoulder(),
    "pad_lt": GamepadButton.ltrigger(),
    "pad_rt": GamepadButton.rtrigger(),
    "pad_ls": GamepadButton.lstick(),
    "pad_rs": GamepadButton.rstick(),
    "pad_back": GamepadButton.back(),
    "pad_start": GamepadButton.start(),
    "pad_up": GamepadButton.dpad_up(),
    "pad_down": GamepadButton.dpad_down(),
    "pad_left": GamepadButton.dpad_left(),
    "pad_right": GamepadButton.dpad_right(),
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

    def read(self) -> None:
        pads = list(self._find())
        for pad in pads:
            pad.poll()
        self.count = len(pads)
        self.down = {key for pad in pads for key in self._down_on(pad)}
        self.move = self._stick(pads, Axis.left_x, Axis.left_y, 1.0)
        self.look = self._stick(pads, Axis.right_x, Axis.right_y, self._settings[options.PAD_CURVE])

    def _down_on(self, pad: Any) -> set[str]:
        return {key for key, button in _BUTTONS.items() if pad.find_button(button).pressed} | {
            key
            for key, (axis, sign) in _AXES_AS_BUTTONS.items()
            if pad.find_axis(axis).value * sign > (_RELEASED if key in self.down else _PRESSED)
        }

    def _stick(self, pads: list[Any], across: int, up: int, curve: float) -> Stick:
        sticks = [(pad.find_axis(across).value, pad.find_axis(up).value) for pad in pads]
        furthest = max(sticks, key=lambda stick: math.hypot(*stick), default=(0.0, 0.0))
        return shaped(furthest, self._settings[options.PAD_DEAD_ZONE], curve)
