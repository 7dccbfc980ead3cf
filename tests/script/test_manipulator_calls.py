"""Manipulators from Lua, and the samples of docs/parents.md."""

import pytest

from manual import samples
from scenes import box

HAT, VERA = samples("parents.md", "lua")
SMALL = box((-15, -15, -1), (15, 15, 0))


def bone(said, player, name):
    (text,) = said(player, f"lua game.message(table.concat(game.bone('vera', '{name}').pos, ' '))")
    return [float(each) for each in text.split()]


def test_the_manuals_hat_is_worn_and_then_put_aside(scripted):
    player = scripted(HAT, floor=SMALL)
    assert player.entity("hat", "ignoreall; wait 5")["pos"] == pytest.approx((0, 8, 1.75), abs=0.15)
    hat = player.entity("hat", "lua game.hurt('guard', 500); wait 3")
    assert (*hat["pos"], hat["heading"]) == pytest.approx((3, 8, 0, 45))


def test_a_scaled_head_is_hit_and_a_hand_reaches_and_both_are_saved(scripted, said):
    player, over_her_head = scripted(VERA, floor=SMALL), "trace -2 3 1.88 2 3 1.88"
    player.run("wait 40; save reaching; load reaching; wait 1")
    assert player.run(over_her_head)[0]["zone"] == "head"
    x, y, z = bone(said, player, "hand_l")
    assert x > 0.5 and y < 2.85 and z == pytest.approx(1.45, abs=0.1)
    assert not player.run(f"lua game.remove_manipulator('vera', 'scale_bone', 'HEAD'); {over_her_head}")[0][
        "hit"
    ]


def test_bones_are_turned_one_by_one(scripted, said):
    player = scripted("game.spawn('npc_friend', 0, 3, 0, { name = 'vera' })", floor=SMALL)
    player.run("lua game.add_manipulator('vera', 'turn_bone', { bone = 'thigh_l', pitch = 90 })")
    player.run("lua game.add_manipulator('vera', 'turn_bone', { bone = 'thigh_r', pitch = -90 })")
    (_, ahead, up), (_, behind, _) = (bone(said, player, each) for each in ("foot_l", "foot_r"))
    assert ahead > 3.6 and behind < 2.4 and up > 0.6
    assert said(player, "lua game.message(game.manipulators('vera')[7].bone)") == ["thigh_r"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("'look'", "look_at"),
        ("'turn_bone', { bone = 'haed' }", "did you mean 'head'?"),
        ("'look_at', { bone = 'head' }", "look_at has no 'bone'"),
        ("'scale_bone', { bone = 'head', scale = 9 }", "<= 4"),
    ],
)
def test_a_wrong_manipulator_is_refused(play, caplog, arguments, complaint):
    player = play(floor=SMALL)
    player.run(f"lua game.add_manipulator('player', {arguments})", may_fail=True)
    assert complaint in caplog.text and len(player.sim.player.manipulators) == 5
