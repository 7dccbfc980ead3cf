"""The gamepad, and the settings that change how the controls feel."""

import math

import pytest

from mozu.sim.command import Control


def test_a_pad_plugged_in_during_play_walks_by_degrees_turns_and_fires(hands):
    hands.plugged.append(hands.pad)

    def speed(**axes):
        hands.pad.axes = axes
        hands.frame()
        return math.hypot(*hands.watcher.after("setpos 0 0 0; wait 25")["vel"])

    assert speed(left_y=0.1, left_x=0.1) == 0
    assert speed(left_y=0.56) == pytest.approx(speed(left_y=1.0) / 2, rel=0.05)
    for push, degrees in ((1.0, 90), (0.56, 22.5)):
        hands.pad.axes = {"right_x": push}
        hands.run("setang 0 0")
        hands.frame(0.5)
        assert hands.watcher.after("wait 1")["heading"] == pytest.approx(-degrees)
    before = hands.watcher.after()["ammo"]
    speed(right_trigger=0.9)
    assert hands.watcher.after()["ammo"] < before
    assert hands.game.texts("hud.reload") == "RB  Reload"


def test_a_pad_works_the_menus_and_pulling_its_cable_pauses_and_lets_go(hands):
    hands.plugged.append(hands.pad)
    hands.push("start", "dpad_down", "dpad_down", "dpad_down", "face_a", "lshoulder", "lshoulder")
    assert hands.menu.place.name == "gamepad"
    hands.pad.axes = {"left_y": -1.0}
    for seconds in (0.0, 0.5, 0.1, 0.1):  # held, so it repeats
        hands.frame(seconds)
    hands.pad.axes = {}
    hands.push("face_a", "back", "face_b", "face_b")
    assert hands.config == 'bind pad_a ""\nbind pad_back +jump\n' and not hands.menu.is_open
    hands.pad.axes = {"left_trigger": 1.0}
    hands.frame()
    assert hands.game.controls.held
    hands.plugged.clear()
    hands.frame()
    assert hands.menu.root == "pause" and not hands.game.controls.held


def test_aim_toggles_until_a_sprint_and_look_inverts(hands):
    hands.run("aim_mode toggle; invert_look on; wait 60")
    for keys, is_aiming in ((["mouse3"], True), (["mouse3"], False), (["mouse3", "lshift"], False)):
        hands.tap(*keys)
        hands.run("wait 3")
        assert hands.game.sim.player.is_aiming == is_aiming
    hands.frame(mouse=(0, 100))
    assert hands.watcher.after("wait 1")["pitch"] == pytest.approx(10)


def test_the_hud_grows_with_its_setting(hands):
    hands.watcher.resize(640, 360)  # in a smaller window the text is at its least size either way
    bare = hands.watcher.picture("wait 60; r_hud off")
    small, large = ((hands.watcher.picture(f"r_hud on; hud_scale {n}") != bare).any(2).sum() for n in (1, 2))
    assert large > 1.5 * small > 0


def test_a_chord_toggles_lying_down_and_a_jump_gets_him_up(hands):
    hands.plugged.append(hands.pad)
    hands.watcher.run("crouch_mode toggle")

    def stance(*buttons):
        for held in (buttons[:1], buttons, ()):
            hands.pad.held = set(map(hands.pad.names.index, held))
            hands.frame()
        return hands.watcher.after("wait 50")["stance"]

    assert [stance("back", "face_b"), stance("face_a")] == ["prone", "stand"]


def test_a_chord_leans_for_as_long_as_its_second_button_is_down_and_throws_nothing(hands):
    hands.plugged.append(hands.pad)
    back, shoulder = map(hands.pad.names.index, ("back", "lshoulder"))

    def leaning(*held):
        hands.pad.held = set(held)
        hands.frame()
        assert not hands.game.controls.held & Control.GRENADE
        dump = hands.watcher.after("wait 20")
        return round(dump["eye"][0] - dump["pos"][0], 2)

    assert [leaning(back), leaning(back, shoulder), leaning(shoulder), leaning()] == [0, -0.4, -0.4, 0]
    assert hands.game.texts("range.lean").endswith("Back + LB or Back + RB")


@pytest.mark.parametrize(("second", "key"), [("face_y", "pad_back+pad_y"), (None, "pad_back")])
def test_the_menu_binds_a_chord_or_its_first_button_alone(hands, second, key):
    hands.plugged.append(hands.pad)
    hands.run("menu gamepad")
    hands.choose("Lean left")
    hands.pad.held = {hands.pad.names.index("back")}
    hands.frame()
    hands.push(second) if second else hands.pad.held.clear()
    hands.frame()
    assert [each for each, bound in hands.game.settings.bindings.items() if bound == "+lean_left"] == [
        "z",
        key,
    ]
    assert f"bind {key} +lean_left" in hands.config.replace('"', "")
