"""Easing a door open to peek."""

import pytest
from pytest import approx

from mozu.sim.entities.dispatch import close_named, lock_named
from scenes import box, entity

WALLS = box((-8, 1.5, 0), (-0.5, 1.7, 3)), box((0.5, 1.5, 0), (8, 1.7, 3))
LEAF = box((-0.5, 1.5, 0), (0.5, 1.6, 2.2), "metal")
DOOR = entity("func_door_rotating", LEAF, targetname="door", wait=2)
PEEK = "+crouch; +use; wait 40; -use"


def travel(player, commands):
    player.run(commands)
    return next(player.sim.state.entity_states[number].travel for number in player.sim.layout.movers)


@pytest.mark.parametrize("careful", ["+aim", "+prone; wait 50"])
def test_it_opens_slowly_and_silently_as_far_as_use_is_held_and_stays(play, careful):
    player = play(*WALLS, entities=[DOOR], loadout="pistol")
    ajar = travel(player, f"{careful}; +use; wait 40; -use")
    assert ajar == approx(0.22, abs=0.01) and travel(player, "wait 200") == ajar
    assert [(each["state"], each["silent"]) for each in player.events("", "travel")] == [("ajar", True)]
    assert (
        player.run("trace 0.47 0 1 0.47 9 1")[0]["hit"] is False and player.run("trace 0 0 1 0 9 1")[0]["hit"]
    )


@pytest.mark.parametrize(
    "commands", ["+use", "+crouch; +use; wait 8; -use", f"{PEEK}; wait 5; +use; wait 1; -use"]
)
def test_a_tap_or_a_press_while_upright_opens_it_at_once(play, commands):
    assert play(*WALLS, entities=[DOOR]).entity("door", f"{commands}; wait 56")["state"] == "open"


def test_moving_back_pulls_it_shut_without_a_slam(play):
    player = play(*WALLS, entities=[DOOR])
    last = player.events("+crouch; +use; wait 40; +back; wait 41", "travel")[-1]
    assert (last["state"], last["silent"]) == ("closed", True) and player.after()["pos"][1] > -0.05


def test_it_is_saved_ajar_and_in_the_hand(play):
    player = play(*WALLS, entities=[DOOR])
    first, second = player.run("+crouch; +use; wait 30; save a; wait 9; dump hash; load a; wait 9; dump hash")
    assert first == second
    assert player.entity("door", "-use; wait 1; save b; load b")["state"] == "ajar"
    assert not player.run("trace 0.48 0 1 0.48 9 1")[0]["hit"]


def test_a_script_or_time_shuts_one_that_is_ajar_and_a_locked_one_does_not_give(play):
    player = play(*WALLS, entities=[DOOR])
    assert travel(player, f"{PEEK}; wait 1230") == 0
    player.run(PEEK)
    close_named(player.sim, "door")
    lock_named(player.sim, "door")
    assert travel(player, "wait 30") == 0 == travel(player, PEEK)


def test_a_soldier_walks_through_one_that_is_ajar(play):
    player = play(*WALLS, entities=[DOOR, entity("npc_soldier", at=(0, -3, 0), angle=90, targetname="guard")])
    player.run(f'ignoreall; {PEEK}; setpos 5 -5 0; lua game.order("guard", {{0, 4, 0}}); wait 260')
    assert player.actor("guard")["pos"][1] > 3


@pytest.mark.parametrize(("commands", "is_heard"), [(PEEK, False), ("+use; wait 1; -use", True)])
def test_a_guard_with_his_back_to_it_hears_it_opened_but_not_eased(play, commands, is_heard):
    player = play(*WALLS, entities=[DOOR, entity("npc_soldier", at=(0, 4, 0), angle=90)])
    assert bool(player.events(f"{commands}; wait 20", "mood")) == is_heard
