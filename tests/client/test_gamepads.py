"""Pads that are not laid out like an Xbox pad, or do not rest at zero, as Panda3D 1.10 reports them."""

import numpy as np
import pytest

from mozu.client.input.gamepad import Gamepads
from mozu.core.settings.store import Settings
from pads import XBOX, FakePad, Hands
from scenes import box

SONY_AT_REST = {"right_x": -1.0, "right_y": 1.0, "left_trigger": 0.502, "right_trigger": 0.498}
HAT = ("hat_left", "hat_right", "hat_down", "hat_up")
SONY_NAMES = {
    "windows": (*XBOX[:10], *["none"] * 5, *XBOX[10:]),
    "macos": (
        *XBOX[:6],
        *("lstick", "rstick", "start", "back", "guide", "dpad_up", "dpad_down", "dpad_left", "dpad_right"),
        *HAT,
    ),
}


def plug(axes, names=XBOX):
    """The pad, and a function that reads it with some axes moved from there and some buttons held."""
    pad = FakePad(names)
    pads = Gamepads(Settings(), lambda: [pad])

    def read(*held, **moved):
        pad.axes, pad.held = axes | moved, set(held)
        pads.read()
        return pads

    return pad, read


def is_idle(pads):
    return pads.look == pads.move == (0, 0) and not pads.down


def test_an_idle_dualsense_leaves_a_keyboard_player_alone(watch):
    hands = Hands(watch(floor=box((-4, -4, -1), (4, 4, 0)), settings=["r_pipeline=fixed"]))
    hands.pad.axes = SONY_AT_REST
    hands.plugged.append(hands.pad)
    hands.frame(0.5)
    player = hands.watcher.after("wait 5")
    assert (player["heading"], player["pitch"]) == (0, 0) and not hands.picture.ui.menus.names.is_pad_in_use


@pytest.mark.parametrize("system", SONY_NAMES)
def test_a_dualsense_looks_fires_and_has_its_buttons_in_their_places(system):
    _, read = plug(SONY_AT_REST, SONY_NAMES[system])
    assert is_idle(read())
    assert read(left_trigger=1.0).look == pytest.approx((1, 0), abs=0.01)
    assert read(right_trigger=0.0).look == pytest.approx((0, 1), abs=0.01)
    assert read(right_x=1.0).down == {"pad_lt"} and read(right_y=-1.0).down == {"pad_rt"}
    assert read(right_x=1.0, right_y=-1.0).look == (0, 0)
    keys = ["".join(read(number).down).removeprefix("pad_") for number in range(19)]
    assert keys[:12] == ["x", "a", "b", "y", "lb", "rb", "lt", "rt", "back", "start", "ls", "rs"]
    assert keys[12:] == ["", "", "", "left", "right", "down", "up"]


def test_a_hat_is_a_d_pad():
    _, read = plug({}, HAT)
    assert [read(number).down for number in (0, 3)] == [{"pad_left"}, {"pad_up"}]


@pytest.mark.parametrize("seed", range(20))
def test_wherever_its_axes_rest_an_untouched_device_does_nothing(seed):
    random = np.random.default_rng(seed)
    names = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")
    rests = dict(zip(names, random.choice([-1, -0.6, -0.2, 0, 0.14, 0.54, 1], 6), strict=True))
    pad, read = plug({})
    pad.has_reported = False  # until its first report, Windows has it all at zero
    assert all(is_idle(read()) for _ in range(30))
    pad.has_reported = True
    for _ in range(50):
        assert is_idle(read(**{name: rest + random.uniform(-0.02, 0.02) for name, rest in rests.items()}))


def test_a_pedal_that_is_pressed_and_let_go_does_not_leave_the_view_turning():
    _, read = plug({"right_y": -1.0})
    for value in (*np.linspace(-1, 1, 200), *np.linspace(1, -1, 200)):
        read(right_y=value)
    assert is_idle(read())


def test_a_stick_that_is_held_while_the_pad_is_plugged_in_works_once_let_go():
    _, read = plug({})
    read(right_x=1.0)
    assert all(is_idle(read()) for _ in range(20))
    assert read(right_x=1.0).look == (1, 0)
