"""One gamepad, read as if it were laid out like an Xbox pad and rested at zero."""

from typing import Any

from panda3d.core import InputDevice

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


class Pad:
    def __init__(self, device: Any) -> None:
        self.axes = dict.fromkeys(_AXES, 0.0)
        self.pressed: set[str] = set()  # by Panda3D's names
        self._device, self._is_sony = device, False
        self._rests = {axis: _Rest() for axis in _AXES}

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
