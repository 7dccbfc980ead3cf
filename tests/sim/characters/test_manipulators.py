import numpy as np
import pytest

from characters import joints
from mozu.core.caching.serialization import pack, unpack
from mozu.sim.characters.poses import first_creature_hit
from mozu.sim.state.game import GameState
from mozu.sim.state.manipulators import STANDARD, Manipulator

USUAL = ["lean", "aim", "flinch", "hands", "feet"]


@pytest.fixture
def game(play):
    """A guard at (0, 5) faces +Y, away from the player."""
    game = play()
    game.run("ignoreall; spawn npc_soldier 0 5 0 0 guard; wait 5")
    return game


def kinds(game, commands=""):
    return [each["kind"] for each in game.run(f"{commands}; manipulators guard")[-1]["items"]]


def head_turned(game):
    """Degrees left and up that the guard's head has been turned by `look_at`."""
    guard = game.sim.state.creatures[1]
    angles, own = [], guard.manipulators
    for guard.manipulators in (STANDARD, own):
        x, y, z = joints(game, 1)["head"][:3, 1]
        angles.append(np.degrees([np.arctan2(-x, y), np.arcsin(z)]))
    return pytest.approx(tuple(angles[1] - angles[0]), abs=3)


def test_a_list_changes_in_play_and_only_for_its_own_creature(game):
    assert kinds(game) == USUAL
    assert kinds(game, "add_manipulator guard look_at; remove_manipulator guard lean") == [
        *USUAL[1:],
        "look_at",
    ]
    assert kinds(game, "add_manipulator guard lean before=aim") == [*USUAL, "look_at"]
    assert kinds(game, "add_manipulator guard aim") == [*USUAL, "look_at"]
    assert kinds(game, "add_manipulator guard look_at before=lean") == ["look_at", *USUAL]
    assert [each["kind"] for each in game.run("manipulators player")[0]["items"]] == USUAL


@pytest.mark.parametrize(
    ("target", "turn"),
    [("-5,10,1.65", (45, 0)), ("0,10,4.54", (0, 30)), ("9,5,1.65", (-70, 0)), ("0,0,1.65", (0, 0))],
)
def test_a_head_turns_to_a_point_as_far_as_a_neck_goes(game, target, turn):
    game.run(f"add_manipulator guard look_at target={target}; wait 45")
    assert turn == head_turned(game)


def test_a_head_follows_whoever_it_looks_at_without_a_jump(game):
    game.run("setpos -5 10 0; add_manipulator guard look_at; wait 45")
    assert head_turned(game) == (45, 0)
    game.run("setpos 5 10 0; wait 1")
    assert head_turned(game) == (31.5, 0)
    game.run("wait 45")
    assert head_turned(game) == (-45, 0)


def test_bullets_meet_the_pose_that_the_list_gives(game):
    def zone_at(point):
        hit = first_creature_hit(game.sim, (point[0] + 3, *point[1:]), (-1.0, 0.0, 0.0), 9.0, guard)
        return hit and hit[2]

    guard = game.sim.state.creatures[1]
    game.run("setpos 0 0 0; setang 0 80; wait 30")
    thrown_back = (joints(game)["head"] @ (0, 0, 0.15, 1))[:3].tolist()
    assert zone_at(thrown_back) == "head"
    game.run("remove_manipulator player aim")
    assert zone_at(thrown_back) is None


def test_the_order_of_the_list_is_the_order_of_the_steps(game):
    def off_the_grip():
        bones, assets = joints(game), game.sim.catalog.characters
        grip = bones["weapon"] @ (*assets.held(game.sim.state.creatures[0].gun.kind).support, 1)
        return np.linalg.inv(bones["hand_l"]) @ grip

    game.run("wait 60")
    held = off_the_grip()
    game.run("setang 0 60; wait 30")
    assert off_the_grip() == pytest.approx(held, abs=0.005)
    game.run("add_manipulator player hands before=aim")
    assert off_the_grip() != pytest.approx(held, abs=0.02)


def test_a_save_brings_back_the_list_and_how_far_a_head_had_turned(game):
    game.run(
        "add_manipulator guard look_at target=-5,10,1; remove_manipulator guard feet; wait 3; save turning"
    )
    first, head = game.run("wait 3; dump hash; manipulators guard"), joints(game, 1)["head"]
    assert game.run("remove_manipulator guard look_at; dump hash")[0] != first[0]
    assert game.run("load turning; wait 3; dump hash; manipulators guard")[-2:] == first
    assert np.array_equal(joints(game, 1)["head"], head)


def test_a_state_with_an_absurd_manipulator_is_refused(game):
    game.run("add_manipulator guard hit_flash")
    game.sim.state.creatures[1].manipulators[-1].seconds = float("nan")
    with pytest.raises(ValueError, match="seconds"):
        unpack(pack(game.sim.state), GameState)


def test_the_standard_ones_have_no_hook_that_is_passed_by():
    for each in STANDARD:
        assert not each.__struct_fields__
        for hook in ("before_pose", "before_draw", "after_draw"):
            assert getattr(type(each), hook) is getattr(Manipulator, hook)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add_manipulator gaurd aim", "did you mean 'guard'"),
        ("add_manipulator guard lookat", "did you mean 'look_at'"),
        ("add_manipulator guard look_at player", "write 'player' as KEY=VALUE"),
        ("add_manipulator guard look_at target=playr", "did you mean 'player'"),
        ("add_manipulator guard look_at target=1,2", "length 3"),
        ("add_manipulator guard look_at target=1,2,nan", "target[2]"),
        ("add_manipulator guard hit_flash colour=1,1,1", "did you mean 'color'"),
        ("add_manipulator guard hit_flash seconds=9", "<= 0.5"),
        ("add_manipulator guard aim before=look_at", "guard has no manipulator 'look_at'"),
        ("remove_manipulator guard hit_flash", "guard has no manipulator 'hit_flash'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, caplog, line, message):
    game.run(line, may_fail=True)
    assert message in caplog.text
    assert kinds(game) == USUAL
