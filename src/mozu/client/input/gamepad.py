"""Every gamepad that is plugged in, read as one that is laid out like an Xbox pad and rests at zero."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from panda3d.core import InputDevice, InputDeviceManager

from mozu.core.settings import options
from mozu.core.settings.store import Settings

Axis = InputDevice.Axis

_AXES = (Axis.left_x, Axis.left_y, Axis.right_x, Axis.right_y, Axis.left_trigger, Axis.right_trigger)
_NEAR = 0.1  # how far an axis that nobody touches may stray
_STEADY, _SETTLING_READS = 0.02, 15

# Sony's pads have the right stick on Z and Rz, which Panda3D takes for triggers, and the triggers on Rx
# and Ry, which it takes for the right stick. Whether that has been put right depends on the pad, the system
# and the driver, so a pad is known by where those four axes rest.
_SONY_AT_REST = {Axis.right_x: -1.0, Axis.right_y: 1.0, Axis.left_trigger: 0.5, Axis.right_trigger: 0.5}
_XBOX_AT_REST = dict.fromkeys(_SONY_AT_REST, 0.0)
_SONY_BUTTONS = (  # in the device's order
    *("face_x", "face_a", "face_b", "face_y", "lshoulder", "rshoulder"),
    *("ltrigger", "rtrigger", "back", "start", "lstick", "rstick"),
)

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


class Pad:
    def __init__(self, device: Any) -> None:
        self.axes = dict.fromkeys(_AXES, 0.0)
        self.pressed: set[str] = set()  # by Panda3D's names
        self._device, self._is_sony = device, False
        self._rests = {axis: _Rest() for axis in _AXES}
        self._motors = 0.0, 0.0

    def vibrate(self, heavy: float, light: float) -> None:
        if (heavy, light) != self._motors and self._device.has_feature(InputDevice.Feature.vibration):
            self._motors = heavy, light
            self._device.set_vibration(heavy, light)

    def poll(self) -> None:
        self._device.poll()
        states = {axis: self._device.find_axis(axis) for axis in _AXES}
        values = {axis: state.value for axis, state in states.items()}
        other_layout = _XBOX_AT_REST if self._is_sony else _SONY_AT_REST
        if all(abs(values[axis] - rest) < _NEAR for axis, rest in other_layout.items()):
            self._is_sony, self._rests = not self._is_sony, {axis: _Rest() for axis in _AXES}
        buttons = [(button.handle.name, button.pressed) for button in self._device.buttons]
        if self._is_sony:
            values |= _from_sony(values)
            # Panda3D puts the D-pad last. On macOS it gives the D-pad's names to other buttons too.
            own = [(name, is_down) for name, (_, is_down) in zip(_SONY_BUTTONS, buttons, strict=False)]
            buttons = own + buttons[len(own) :][-4:]
        self.pressed = {name for name, is_down in buttons if is_down}
        self.axes = {
            axis: self._rests[axis].zeroed(value) if states[axis].known else 0.0
            for axis, value in values.items()
        }


def _from_sony(values: dict[int, float]) -> dict[int, float]:
    return {
        Axis.right_x: 2 * values[Axis.left_trigger] - 1,
        Axis.right_y: 1 - 2 * values[Axis.right_trigger],
        Axis.left_trigger: (1 + values[Axis.right_x]) / 2,
        Axis.right_trigger: (1 - values[Axis.right_y]) / 2,
    }


class _Rest:
    """Where an axis was first seen, which for a pedal, a throttle or a worn stick is not the centre."""

    def __init__(self) -> None:
        self._place: float | None = None
        self._last, self._steady_reads = 0.0, 0

    def zeroed(self, value: float) -> float:
        """Nothing while it lies there. Once it has settled at the centre, it was only being held."""
        if self._place is None:
            self._place = value if abs(value) > _NEAR else 0.0
        if abs(value) > _NEAR or abs(value - self._last) > _STEADY:
            self._last, self._steady_reads = value, 0
        self._steady_reads += 1
        if self._steady_reads > _SETTLING_READS:
            self._place = 0.0
        return 0.0 if self._place and abs(value - self._place) < _NEAR else value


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

    def vibrate(self, heavy: float, light: float) -> None:
        """Each motor from 0 to 1, until this is called again."""
        strength = self._settings[options.PAD_RUMBLE]
        for pad in self._pads.values():
            pad.vibrate(heavy * strength, light * strength)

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
