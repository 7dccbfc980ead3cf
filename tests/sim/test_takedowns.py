"""Taking a man down from behind, and dragging his body away."""

import math

import numpy as np
import pytest
from pytest import approx

from characters import joints
from mozu.sim.angles import angles_towards
from mozu.sim.characters.animation import animate
from mozu.sim.command import Command, Control
from mozu.sim.damage import resolve_damage
from mozu.sim.entities.dispatch import update_entities
from mozu.sim.entities.use import use_target
from mozu.sim.movement.moves import grapple
from mozu.sim.movement.takedowns import takedown_target
from mozu.sim.movement.walking import move
from scenes import box, entity

STRIKE, USE = "+strike; wait 1; -strike", "+use; wait 1; -use"
GUARD = entity("npc_soldier", at=(0, 1.4, 0), angle=90, targetname="guard")


def guard(player):
    return next(each for each in player.sim.state.creatures if each.name == "guard")


def prompt(player):
    offer = use_target(player.sim, player.sim.player)
    return offer and offer.prompt


def holding_a_body(play, *brushes, entities=()):
    player = play(*brushes, entities=[GUARD, *entities], loadout="ak47")
    player.run(f"{STRIKE}; wait 190")
    player.run("lookat {} {} {}; wait 1".format(*joints(player, guard(player).number)["hips"][:3, 3]))
    assert prompt(player) == "use.drag"
    assert player.after(f"{USE}; wait 70")["move"] == "drag"
    return player


@pytest.mark.parametrize("weapon", ["ak47", "none"])
def test_a_takedown_kills_with_anything_in_hand_and_a_comrade_three_metres_off_hears_nothing(play, weapon):
    player = play(entities=[GUARD, entity("npc_soldier", at=(2, 3.6, 0), angle=90)], loadout=weapon)
    assert takedown_target(player.sim, player.sim.player).name == "guard"
    events = player.events(f"{STRIKE}; wait 120")
    assert [(each["target"], each["silent"]) for each in events if each["kind"] == "death"] == [
        ("guard", True)
    ]
    assert [each["phase"] for each in events if each["kind"] == "move"] == ["start", "end"]
    assert not {"mood", "callout", "thud", "swing"} & {each["kind"] for each in events}


def test_his_arm_is_round_the_mans_neck_and_he_can_neither_fire_nor_look_away(play):
    player = play(entities=[GUARD], loadout="ak47")
    assert not player.events(f"{STRIKE}; +attack; setang 120 0; wait 35", "shot")
    assert math.dist(joints(player)["hand_r"][:3, 3], joints(player, 1)["neck"][:3, 3]) < 0.2
    assert abs(player.after()["heading"]) < 11
    first, second = player.run("save a; wait 50; dump hash; load a; wait 50; dump hash")
    assert first == second


@pytest.mark.parametrize(
    ("brushes", "victim", "commands"),
    [
        ([], entity("npc_soldier", at=(0, 1.4, 0), angle=270), "ignoreall"),
        ([], entity("npc_soldier", at=(0, 1.4, 0), angle=0), "ignoreall"),
        ([], entity("npc_soldier", at=(0, 2.2, 0), angle=90), ""),
        ([], entity("npc_friend", at=(0, 1.4, 0), angle=90), ""),
        ([], entity("npc_drone", at=(0, 1.4, 0), angle=90), "ignoreall"),
        ([box((-2, 0.6, 0), (2, 0.62, 3), "glass")], GUARD, ""),
        ([], GUARD, "god; setpos 0 5 0; wait 50; setpos 0 0.2 0"),
    ],
    ids=[
        "from the front",
        "from the side",
        "too far",
        "a friend",
        "a drone",
        "through glass",
        "he has noticed",
    ],
)
def test_it_is_an_ordinary_strike(play, brushes, victim, commands):
    player = play(*brushes, entities=[victim], loadout="ak47")
    assert [each["kind"] for each in player.events(f"{commands}; {STRIKE}", "move", "swing")] == ["swing"]


def test_one_whom_a_script_spares_breaks_free_and_fights(play):
    player = play(entities=[GUARD], loadout="ak47")
    player.run("""god; lua game.on_hit("guard", function(hit) hit.damage = 0 end)""")
    assert player.after(f"{STRIKE}; wait 3")["move"] is None
    assert player.events("wait 150", "shot", "swing")


def test_a_dragged_body_follows_slowly_up_steps_and_stays_where_it_is_let_go(play):
    player = holding_a_body(play, *(box((-3, -30, 0), (3, -2 - 0.4 * n, 0.2 * (n + 1))) for n in range(4)))
    assert not player.events("setang 180 0; +forward; +sprint; +attack; wait 330", "shot")
    me, body = player.after(), player.sim.position(guard(player))
    assert math.hypot(*me["vel"]) == approx(1.4) and body[2] == approx(0.8, abs=0.01)
    assert math.dist(me["pos"], body) == approx(0.55, abs=0.1) and prompt(player) == "use.let_go"
    first, second = player.run("-attack; save a; wait 9; dump hash; load a; wait 9; dump hash")
    assert first == second
    player.run(f"{USE}; wait 90")
    chest = joints(player, 1)["chest"][:3, 3]
    assert math.dist(chest, player.sim.position(guard(player))) < 0.6 and chest[2] < 1.1
    assert math.dist(player.after()["pos"], chest) > 4 and guard(player).anim.is_at_rest


def test_a_body_is_offered_to_one_who_looks_down_at_its_boots(play):
    player = play(entities=[GUARD])
    player.run(f"{STRIKE}; wait 240; lookat 0 1.4 0; wait 1")
    assert prompt(player) == "use.drag"


def test_a_body_goes_round_a_corner_and_never_through_it(play):
    player = holding_a_body(play, box((0.5, -1.5, 0), (6, 6, 3)))
    deepest = 0.0
    for heading, ticks in ((180, 150), (270, 160)):
        player.run(f"setang {heading} 0; +forward")
        for _ in range(ticks // 5):
            player.run("wait 5")
            places = np.array([each[:3, 3] for each in joints(player, 1).values()])
            deepest = max(deepest, np.minimum(places[:, 0] - 0.5, places[:, 1] + 1.5).max())
    assert deepest < 0.12 and player.sim.position(guard(player))[0] > 1.5


@pytest.mark.parametrize("parting", ["setpos 20 0 0", 'lua game.hurt("player", 500)'])
def test_a_body_is_dropped_when_the_two_are_parted(play, parting):
    player = holding_a_body(play)
    was = player.sim.position(guard(player))
    assert player.after(f"{parting}; wait 70")["move"] is None
    assert math.dist(player.sim.position(guard(player)), was) < 0.1 and guard(player).anim.is_at_rest


def test_he_opens_a_door_without_letting_go(play):
    leaf = box((-1, -1.1, 0), (1, -1, 2.5))
    player = holding_a_body(play, entities=[entity("func_door", leaf, targetname="door", angle=0, wait=-1)])
    player.run("setang 180 0; +forward; wait 100")
    assert player.entity("door", f"{USE}; wait 200")["state"] == "open"
    assert player.sim.position(guard(player))[1] < -1.5


def test_a_soldier_takes_a_man_down_and_drags_him_by_the_same_command(play):
    friend = entity("npc_friend", at=(9, 0, 0), angle=90)
    player = play(entities=[friend, entity("npc_soldier", at=(9, 1.3, 0), angle=90, targetname="guard")])
    sim, soldier = player.sim, player.sim.state.creatures[1]

    def obey(ticks, pressed=0, **command):
        for tick in range(ticks):
            sim.state.tick += 1
            soldier.command = Command(pressed=pressed * (tick == 0), **command)
            for system in (grapple, update_entities, move, animate, resolve_damage):
                system(sim)

    obey(190, Control.STRIKE)
    assert not guard(player).is_alive
    heading, pitch = angles_towards(sim.eye(soldier), joints(player, 2)["hips"][:3, 3].tolist())
    obey(200, Control.USE, heading=heading, pitch=pitch, forward=-1.0)
    assert sim.position(guard(player))[1] < 0


@pytest.mark.parametrize(("weapon", "then"), [("pistol_suppressed", "pistol_suppressed"), ("pistol", "ak47")])
def test_his_rifle_does_not_take_the_place_of_a_suppressed_gun(play, weapon, then):
    player = play(entities=[GUARD], loadout=weapon)
    assert player.events(f"wait 30; {STRIKE}; wait 240; setpos 0.7 1.8 0; wait 5", "pickup")
    assert player.after()["weapon"] == then


def test_a_body_that_is_taken_by_its_feet_is_hauled_round_slowly_and_its_shield_goes_on_top(play):
    player = play(entities=[entity("npc_shield", at=(0, 1.4, 0), angle=90, targetname="guard")])
    player.run(f"{STRIKE}; wait 240")
    man = guard(player)
    player.run("lookat {} {} {}; wait 1".format(*joints(player, man.number)["hips"][:3, 3]))
    player.run(USE)
    headings = [man.prone.heading for _ in range(130) if player.after("wait 1")]
    turns = np.abs(np.diff(np.unwrap(headings, period=360)))
    assert turns.sum() > 90 and turns.max() < 2.5
    for commands in ("+back; wait 60", f"-back; {USE}; wait 90"):
        player.run(commands)
        bones = joints(player, man.number)
        x, y, z = bones["shield_plate"][:3, 3] - bones["hips"][:3, 3]
        assert math.hypot(x, y) < 0.45 and 0.1 < z < 0.4
