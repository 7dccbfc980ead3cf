"""Anything can be the child of anything else, or of a bone."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rigs
from mozu.app.tools import checkers
from mozu.core.content.files import File
from mozu.geometry.bvh import build_bvh
from mozu.geometry.quaternions import from_angles
from mozu.geometry.raycast import cast_rays
from mozu.geometry.refit import PartTree
from mozu.geometry.rigid import Transform
from mozu.sim.entities.lamps import lamps_shining_near
from scenes import Player, box, entity, write_level

CRATE = "models/props/crate.bam"
YARD = [
    entity("func_plat", box((4, 4, 0), (8, 8, 0.25)), targetname="lift", height=96, speed=96, wait=-1),
    entity("misc_model", at=(7, 7, 0.25), model=CRATE, targetname="cargo", parent="lift"),
    entity("light", at=(7, 7, 2), targetname="lamp", parent="cargo"),
    entity("env_sound", at=(6, 6, 1), sound="trickle", targetname="hum", parent="lift"),
    entity("item_ammo", at=(4.5, 7.5, 1.5), targetname="rounds", parent="lift"),
    entity("prop_physics", at=(7, 4.5, 1), model=CRATE, targetname="tied", parent="lift"),
    entity("func_wall", box((2, 4, 0), (4, 8, 0.25)), targetname="deck", parent="lift"),
    entity(
        "func_button", box((2, 7, 1), (2.3, 7.3, 1.4)), targetname="knob", parent="lift", angle=90, target="x"
    ),
    entity("trigger_multiple", box((5, 5, -3), (6, 6, -1)), targetname="sunk", parent="lift"),
    entity(
        "func_door_rotating", box((-8, 4, 0), (-6, 4.1, 2)), targetname="gate", hinge="-256 128 0", wait=-1
    ),
    entity("misc_model", at=(-6, 4, 2), angle=90, scale=0.5, model=CRATE, targetname="sign", parent="gate"),
    entity("misc_machine", at=(-10, -10, 0), angle=90, model=CRATE, spin=90, targetname="carousel"),
    entity("func_wall", box((-9, -11, 0), (-7, -9, 0.25)), targetname="seat", parent="carousel"),
    entity("misc_model", at=(20, 0, 0), angle=90, model="boom.glb", targetname="boom"),
    entity(
        "misc_model", at=(20, 10, 0), angle=90, model="boom.glb", targetname="barrier", clip="raise", once=1
    ),
    entity("misc_model", at=(0, -5, 0), angle=90, scale=0.3, model=CRATE, targetname="box"),
    entity("npc_soldier", at=(0, 20, 0), angle=90, targetname="guard"),
]


@pytest.fixture(scope="module")
def _yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parents") / "a" / "b"
    rigs.save(rigs.boom(), folder / "boom.glb")
    player = Player(write_level(folder, entities=YARD), folder / "user")
    player.run("god; lua game.direct('guard')")
    yield player, player.game.world.snapshot()
    player.game.close()


@pytest.fixture
def yard(_yard):
    player, start = _yard
    player.game.world.restore(start)
    player.events()
    return player


def at(player, name, commands=""):
    return np.array(player.entity(name, commands)["pos"])


def struck(player, start, end):
    return player.run(f"trace {' '.join(map(str, (*start, *end)))}")[-1]


def bone(player, name, which):
    words = f"table.concat(game.bone('{name}', '{which}').pos, ',')"
    player.run(f"lua game.message('[' .. {words} .. ']')")
    return np.array(json.loads(player.events("", "message")[-1]["text"]))


def test_every_kind_of_child_rises_with_its_lift(yard):
    names = "cargo", "lamp", "hum", "rounds", "tied", "deck", "knob", "sunk"
    before = [at(yard, name) for name in names]
    assert before[3] == pytest.approx((4.5, 7.5, 1.5)) and before[4] == pytest.approx((7, 4.5, 1))
    yard.run("fire lift; wait 70")
    for name, place in zip(names, before, strict=True):
        assert at(yard, name) - place == pytest.approx((0, 0, 3), abs=1e-6), name
    assert yard.entity("lamp")["parent"] == "cargo"
    assert [lamp.position for lamp in lamps_shining_near(yard.sim, (7, 7, 4))] == [pytest.approx((7, 7, 5))]
    assert struck(yard, (7, 12, 3.5), (7, 6, 3.5))["entity"] == "cargo"
    assert not struck(yard, (7, 12, 0.5), (7, 6, 0.5))["hit"]


def test_a_childs_deck_carries_a_rider_once_and_a_childs_button_can_be_pressed_up_there(yard):
    yard.run("setpos 3.9 6.5 0.26; wait 5; fire lift; wait 70")
    assert yard.after()["pos"] == pytest.approx((3.9, 6.5, 3.25), abs=0.01)
    assert [each["name"] for each in yard.events("lookat 2.15 7.15 4.2; +use; wait 2; -use", "use")] == [
        "knob"
    ]
    assert at(yard, "knob", "wait 30")[1:] == pytest.approx((7.325, 4.2), abs=1e-6)


def test_a_trigger_is_felt_only_where_it_now_is(yard):
    yard.run("lua game.put('sunk', { 0, 2, 1 })")
    assert not yard.events("wait 2", "enter")
    assert [each["name"] for each in yard.events("setpos 0 2 0; wait 2", "enter")] == ["sunk"]
    assert [each["name"] for each in yard.events("fire lift; wait 70", "leave")] == ["sunk"]


def test_a_child_swings_with_its_door_and_stays_there_when_detached(yard):
    sign = yard.entity("sign", "fire gate; wait 70")
    assert (*sign["pos"], sign["heading"]) == pytest.approx((-8, 6, 2, 90))
    sign = yard.entity("sign", "lua game.detach('sign'); lua game.close('gate'); wait 70")
    assert (*sign["pos"], sign["heading"]) == pytest.approx((-8, 6, 2, 90)) and "parent" not in sign
    assert struck(yard, (-12, 6, 2.1), (-8, 6, 2.1))["entity"] == "sign"


def test_a_carousel_takes_round_whoever_stands_on_its_child(yard):
    player = yard.after("setpos -8 -10 0.2501; wait 60")
    assert at(yard, "seat") == pytest.approx((-10, -8, 0.125))
    assert player["pos"] == pytest.approx((-10, -8, 0.25), abs=0.06)


def test_a_creature_that_is_a_child_rides_turns_and_falls_when_let_go(yard):
    yard.run("lua game.move('guard', { -10, -13, 0 }); lua game.attach('guard', 'carousel'); wait 60")
    guard = yard.entity("guard")
    assert (*guard["pos"], guard["heading"]) == pytest.approx((-7, -10, 0, 90), abs=0.01)
    assert at(
        yard, "player", "lua game.attach('player', 'lift'); fire lift; +forward; wait 70; -forward"
    ) == (pytest.approx((0, 0, 3), abs=0.01))
    assert at(yard, "player", "lua game.detach('player'); wait 60")[2] == pytest.approx(0, abs=0.01)


def test_what_hangs_from_a_bone_keeps_to_it_and_stops_only_other_peoples_bullets(yard):
    yard.run("lua game.attach('box', 'guard', 'head', { pos = { 0, 0.3, -0.1 } })")
    yard.run("lua game.order('guard', { 0, 26, 0 }); wait 200")
    assert at(yard, "guard") == pytest.approx((0, 26, 0), abs=0.6)
    x, y, z = at(yard, "box")
    assert math.dist((x, y, z), bone(yard, "guard", "head")) == pytest.approx(math.hypot(0.3, 0.1))
    assert struck(yard, (x + 3, y, z + 0.1), (x - 3, y, z + 0.1))["entity"] == "box"
    shots = yard.events("lua game.direct('guard', { attack = true }); wait 40", "shot", "impact")
    assert {each["kind"] for each in shots} == {"shot"}


def test_a_death_drops_loose_things_but_leaves_a_model_on_the_body(yard):
    yard.run("lua game.attach('box', 'guard', 'head', {}); lua game.attach('tied', 'guard', 'hand_l', {})")
    assert at(yard, "guard", "wait 30") == pytest.approx((0, 20, 0), abs=0.01)
    yard.run("lua game.hurt('guard', 500); wait 200")
    assert at(yard, "box") == pytest.approx(bone(yard, "guard", "head")) and at(yard, "box")[2] < 0.5
    assert "parent" not in yard.entity("tied") and at(yard, "tied")[2] == pytest.approx(0, abs=0.02)


def test_a_model_tumbles_with_a_loose_thing_which_still_comes_to_rest(yard):
    yard.run("lua game.detach('tied'); lua game.put('tied', { 10, -10, 2 }, { roll = 100 })")
    yard.run("lua game.attach('box', 'tied', nil, { pos = { 0, 0.3, 0 } }); wait 200")
    assert not yard.sim.state.loose["is_awake"].any()
    assert (
        abs(yard.entity("box")["roll"] - yard.entity("tied")["roll"]) < 1e-6 < abs(yard.entity("box")["roll"])
    )
    assert at(yard, "tied") == pytest.approx((10, -10, 0), abs=0.7)


def test_the_children_of_what_is_removed_stay_or_fall(yard):
    yard.run("fire lift; wait 70; lua game.remove('lift'); wait 120")
    assert at(yard, "cargo")[2] == pytest.approx(3.25) and "parent" not in yard.entity("cargo")
    assert yard.entity("lamp")["parent"] == "cargo"
    assert at(yard, "rounds")[2] < 0.1 and at(yard, "tied")[2] < 0.1


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("attach('lift', 'lamp')", "lift cannot be the child of lamp, which hangs from it"),
        ("attach('box', 'box')", "box cannot be the child of itself"),
        ("attach('box', 'gaurd')", "did you mean 'guard'?"),
        ("attach('box', 'guard', 'haed')", "guard has no bone 'haed'; did you mean 'head'?"),
        ("attach('box', 'lift', 'head')", "lift has no bones"),
        ("animate('boom', 'rase')", "no clip 'rase'; did you mean"),
        ("spawn('light', 0, 0, 0, { parent = 'lfit' })", "did you mean 'lift'?"),
    ],
)
def test_a_wrong_call_says_why_and_changes_nothing(yard, caplog, code, complaint):
    links, count = repr(yard.sim.state.parents), len(yard.sim.level.entities)
    yard.run(f"lua game.{code}", may_fail=True)
    assert complaint in caplog.text
    assert (repr(yard.sim.state.parents), len(yard.sim.level.entities)) == (links, count)


def test_a_spawned_prop_is_solid_where_it_has_been_placed_and_tipped(yard):
    yard.run(f"lua game.spawn('misc_model', 0, 5, 0, {{ name = 'new', model = '{CRATE}' }})")
    yard.run("lua game.put('new', { 0, 8, 3 }, { heading = 30, pitch = 180 })")
    assert not struck(yard, (0, 5, 2), (0, 5, 0.1))["hit"]
    assert struck(yard, (0, 8, 9), (0, 8, 0))["pos"][2] == pytest.approx(3, abs=0.05)
    assert struck(yard, (0, 8, 0.1), (0, 8, 9))["pos"][2] < 2.6


def test_routes_go_round_a_wall_where_it_has_been_put(yard):
    across = "path 0 -9 0 0 -15 0"
    assert yard.run(across)[0]["length"] == pytest.approx(6, abs=0.01)
    yard.run("lua game.detach('deck'); lua game.put('deck', { 0, -12, 1 }, { heading = 90 }); wait 61")
    assert yard.run(across)[0]["length"] > 7
    assert yard.run(f"lua game.attach('deck', 'guard'); {across}")[0]["length"] == pytest.approx(6, abs=0.01)


def test_a_props_clip_moves_its_bones_children_and_its_end_is_what_is_solid(yard):
    yard.run("lua game.attach('box', 'barrier', 'tip', {}); wait 30")
    assert at(yard, "box") == pytest.approx((20, 12, 1))
    assert at(yard, "box", "fire barrier; wait 30") == pytest.approx((20, 10 + 2**0.5, 1 + 2**0.5), abs=0.03)
    assert at(yard, "box", "wait 60") == pytest.approx((20, 10, 3), abs=1e-4)
    assert not yard.entity("barrier")["playing"]
    assert not struck(yard, (15, 11.5, 1), (25, 11.5, 1))["hit"]
    assert struck(yard, (15, 10, 2), (25, 10, 2))["entity"] == "barrier"
    yard.run("lua game.animate('barrier', 'Raise', { loop = false, speed = -2 }); wait 31")
    assert struck(yard, (15, 11.5, 1), (25, 11.5, 1))["entity"] == "barrier"


def test_a_loop_goes_round_until_it_is_stopped(yard):
    yard.run("lua game.animate('boom', 'raise'); wait 90; lua game.animate('boom'); wait 20")
    assert bone(yard, "boom", "tip") == pytest.approx((20, 2**0.5, 1 + 2**0.5), abs=1e-4)


def test_a_loaded_game_goes_on_exactly_as_the_saved_one(yard):
    yard.run("lua game.attach('box', 'guard', 'hand_l', {}); lua game.order('guard', { 0, 26, 0 })")
    yard.run("lua game.attach('sign', 'tied'); lua game.animate('boom', 'raise'); setpos 3 6 0.26")
    yard.run("fire lift; fire gate; fire barrier; wait 20; lua game.detach('tied'); wait 5; save half")
    rest = "wait 70; trace 20 10 9 20 10 0; dump entity box; dump entity sign; dump hash"
    assert yard.run(rest) == yard.run(f"load half; {rest}")[-4:]


def test_check_tells_of_wrong_parents_bones_and_clips(tmp_path):
    rigs.save(rigs.boom(), tmp_path / "boom.glb")
    wrong = [
        entity("light", at=(1, 0, 1), targetname="hen", parent="egg"),
        entity("light", at=(2, 0, 1), targetname="egg", parent="hen"),
        entity("light", at=(3, 0, 1), parent="bom"),
        entity("light", at=(4, 0, 1), parent="boom", parent_bone="tipp"),
        entity("misc_model", at=(5, 0, 0), model="boom.glb", targetname="boom", clip="dance"),
        entity("func_ladder", box((9, 9, 0), (10, 10, 2)), parent="boom"),
    ]
    checkers.level(File.on_disk(write_level(tmp_path, entities=wrong)), findings := checkers.Findings())
    told = "\n".join(findings.warnings)
    for complaint in ("egg cannot be the child of hen", "mean 'boom'", "mean 'tip'", "it has Raise, swell"):
        assert complaint in told
    assert "this func_ladder is built into the level" in told


@settings(max_examples=15)
@given(st.integers(1, 200), st.tuples(*[st.floats(-180, 180)] * 3))
def test_a_refitted_part_is_met_as_one_that_was_built_there(count, angles):
    rng = np.random.default_rng(count)
    corners, ends = rng.normal(size=(count + 9, 3, 3)), rng.normal(size=(2, 40, 3)) * 3
    bvh, motion = build_bvh(corners, None, [9, count]), Transform((1.0, 0.0, 0.5), from_angles(*angles))
    tree = PartTree(bvh, 1)
    tree.refit(bvh, motion.move_points(bvh.corners[tree.slots]))
    corners[9:] = motion.move_points(corners[9:])
    assert np.array_equal(cast_rays(bvh, *ends).triangles, cast_rays(build_bvh(corners), *ends).triangles)


def test_children_of_a_train_begin_at_its_first_corner_and_a_scripts_trigger_rides_too(play):
    entities = [
        entity("func_train", box((20, 20, 0), (22, 22, 0.25)), targetname="train", target="one", speed=128),
        entity("path_corner", at=(2, 2, 0), targetname="one", target="two"),
        entity("path_corner", at=(6, 2, 0), targetname="two"),
        entity("func_door", box((20, 21.9, 0.25), (21, 22, 2)), targetname="hatch", angle=-1, parent="train"),
    ]
    player = play(entities=entities, floor=box((-9, -9, -1), (25, 25, 0)), rules="mozu")
    assert at(player, "hatch") == pytest.approx((2.5, 3.95, 1.125))
    player.run("lua game.trigger('cab', { at = { 3, 3, 1 }, radius = 1 }); lua game.attach('cab', 'train')")
    assert at(player, "hatch", "fire train; fire hatch; wait 70") == pytest.approx((6.5, 3.95, 2.875))
    assert at(player, "cab") == pytest.approx((7, 3, 1))
