"""Climbing onto a ledge."""

import pytest
from pytest import approx

from characters import joints
from mozu.sim.command import Command, Control
from mozu.sim.movement.walking import move
from scenes import box, entity

CLIMB = "+forward; +jump; wait 90; -jump; -forward; wait 20"


def block(height, texture="concrete", depth=6.0):
    return box((-3, 0.6, 0), (3, 0.6 + depth, height), texture)


@pytest.mark.parametrize(("height", "ends_at"), [(0.7, 0.7), (1.6, 1.6), (1.7, 0)])
def test_he_gets_onto_a_ledge_of_up_to_160_centimetres(play, height, ends_at):
    after = play(block(height)).after(CLIMB)
    assert after["pos"][2] == approx(ends_at, abs=0.03) and after["on_ground"] and after["stance"] == "stand"


@pytest.mark.parametrize(("height", "ends_at"), [(1.6, 1.6), (1.7, 0)])
def test_a_running_jump_catches_the_same_ledges_and_no_higher(play, height, ends_at):
    run_up = "setpos 0 -3 0; +forward; wait 36; +jump; wait 1; -jump; wait 110"
    assert play(block(height)).after(run_up)["pos"][2] == approx(ends_at, abs=0.03)


@pytest.mark.parametrize("commands", ["+jump", "+forward", "setang 65 0; +jump; +forward"])
def test_it_takes_both_controls_and_facing_the_ledge(play, commands):
    assert not play(block(1.5)).events(f"{commands}; wait 40", "move")


def test_he_crouches_onto_a_sill_and_his_head_never_enters_the_lintel(play):
    player = play(block(1.3), box((-3, 0.6, 2.55), (3, 7, 3)))
    player.run("+forward; +jump")
    track = player.track(100)
    assert track[-1]["pos"][2] == approx(1.3, abs=0.01) and track[-1]["stance"] == "crouch"
    assert max(each["eye"][2] for each in track) < 2.45


@pytest.mark.parametrize(
    ("brushes", "entities"),
    [
        ([block(1.4), box((-3, 0.6, 2.4), (3, 7, 3))], []),
        ([block(1.4), box((-3, -3, 2.2), (3, 0.55, 2.3))], []),
        ([block(1.4), box((-3, 0.6, 1.4), (3, 0.62, 4), "glass")], []),
        ([block(1.4), box((-3, 0.6, 1.4), (3, 0.8, 6), "clip")], []),
        ([block(1.4, "clip")], []),
        ([], [entity("func_door", block(1.4, depth=0.2), locked=1)]),
        ([block(1.4)], [entity("npc_soldier", at=(0, 1.1, 1.5), angle=90)]),
    ],
    ids=["a slit", "a ceiling", "a pane", "a fence on it", "a clip brush", "a gate", "a man on it"],
)
def test_he_stays_below(play, brushes, entities):
    player = play(*brushes, entities=entities)
    assert not player.events(f"ignoreall; {CLIMB}", "move")
    assert player.after()["pos"][1] < 0.3


def test_a_door_that_shuts_on_the_ledge_knocks_him_off(play):
    leaf = box((-1, 0.6, 1.6), (1, 0.7, 4))
    door = entity("func_door", leaf, targetname="door", angle=0, spawnflags=1, speed=600, wait=-1)
    player = play(block(1.6), entities=[door])
    assert player.after("+forward; +jump; wait 20; -jump")["move"] == "climb"
    assert player.after("fire door; wait 100")["pos"][1:] == approx([0.25, 0], abs=0.01)


def test_he_goes_over_a_thin_wall(play):
    assert play(block(1.5, depth=0.1)).after("+forward; +jump; wait 130")["pos"][1] > 1.5


def test_his_hands_are_on_the_edge_and_he_cannot_fire_until_his_weapon_is_up_again(play):
    player = play(block(1.45), loadout="ak47")
    player.run("+forward; +jump; +attack; wait 25")
    for side in "lr":
        assert joints(player)[f"hand_{side}"][1:3, 3] == approx((0.7, 1.5), abs=0.08)
    events = player.events("wait 100", "shot", "move")
    assert [each["kind"] for each in events[:3]] == ["move", "move", "shot"]
    assert events[2]["tick"] - events[1]["tick"] > 15


def test_a_climb_is_saved_and_setpos_ends_it(play):
    player = play(block(1.6))
    first, second = player.run(
        "+forward; +jump; wait 30; save a; wait 9; dump hash; load a; wait 9; dump hash"
    )
    assert first == second
    after = player.after("-forward; setpos 20 0 0; wait 5")
    assert after["move"] is None and after["pos"][:2] == [20, 0]


@pytest.mark.parametrize(("held", "pressed", "ends_at"), [(Control.JUMP, 0, 1.5), (0, Control.JUMP, 0)])
def test_a_soldier_climbs_by_holding_jump_and_not_by_hopping(play, held, pressed, ends_at):
    sim = play(block(1.5), entities=[entity("npc_soldier", at=(2, 0, 0), angle=90)]).sim
    soldier = sim.state.creatures[1]
    for tick in range(90):
        sim.state.tick += 1
        soldier.command = Command(forward=1.0, held=held, pressed=pressed * (tick == 0))
        move(sim)
    assert sim.position(soldier)[2] == approx(ends_at, abs=0.03)
