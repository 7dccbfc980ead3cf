"""Fire from the front fails on a shield; these are the answers. The player stands at the origin."""

import math

import pytest

from gunplay import damage_to
from squads import actions, first, follow, guard


@pytest.fixture
def facing(play):
    """A shield-bearer has seen the player, and is coming from about so far off."""

    def start(distance, before=""):
        player = play()
        player.run(f"god; {before}; +aim; {guard(0, distance + 1, name='target', kind='npc_shield')} wait 70")
        player.events()
        return player

    return start


def fire_at(player, height, rounds, aside=0.0):
    events = []
    for _ in range(rounds):
        x, y, _ = player.actor("target")["pos"]
        events += player.events(f"lookat {x + aside} {y} {height}; +attack; wait 1; -attack; wait 9")
    return [each for each in events if each["kind"] == "hit" and each["target"] == "target"]


@pytest.mark.parametrize("weapon", ["ak47", "sniper"])
def test_fire_from_the_front_rings_off_his_shield_and_he_comes_on(facing, weapon):
    player = facing(14, f"give {weapon}; wait 60")
    hits = fire_at(player, 1.2, 16)
    assert len(hits) >= 2 and {each["armour"] for each in hits} == {"shield"}
    man = player.actor("target")
    assert (man["health"], man["action"]) == (120, "press") and man["pos"][1] < 11


def test_his_shins_show_under_it(facing):
    assert {each["zone"] for each in fire_at(facing(6), 0.3, 6, 0.14) if each["damage"]} == {"leg"}


def test_he_turns_too_slowly_for_one_who_gets_round_him(facing):
    player = facing(4)
    player.run("setpos 4 5.5 0")
    fire_at(player, 1.2, 5)
    assert player.actor("target")["health"] == 0


def test_a_blast_takes_no_notice_of_the_shield(facing):
    player = facing(10)
    x, y, _ = player.actor("target")["pos"]
    assert first(player.events(f'lua "game.explode({{{x}, {y - 1.5}, 0}}, 190, 9)"; wait 2'), "death")


def test_a_blow_opens_his_guard_for_a_moment(facing):
    player = facing(5)
    x, y, _ = player.actor("target")["pos"]
    blow = player.events(
        f"-aim; setpos {x} {y - 1.5} 0; lookat {x} {y} 1.2; +strike; wait 40; -strike", "hit"
    )
    assert damage_to(blow) == 0 and player.actor("target")["action"] == "reel"
    assert damage_to(fire_at(player, 1.3, 2)) > 30
    player.run("setpos 0 -4 0; wait 110")
    assert damage_to(fire_at(player, 1.2, 3)) == 0


def test_a_flashbang_opens_his_guard(facing):
    player = facing(16)
    player.run("-aim; give flashbang; wait 40; lookat 0 4 0; +attack; wait 35; -attack")
    player.run("wait 40; give ak47; +aim; wait 90")
    assert player.actor("target")["action"] == "stunned" and damage_to(fire_at(player, 1.2, 3)) > 30


def test_a_rifleman_follows_in_his_lee_and_steps_out_near_the_foe(play):
    player = play()
    player.run(f"god; {guard(0, 22, name='bearer', kind='npc_shield')} {guard(3, 24)}")
    frames = follow(player, 720, 20)
    behind = [each for each in frames if each["guard"]["action"] == "shelter"]
    assert len(behind) > 10 and actions(frames)[-1] != "shelter"
    rifleman, bearer = behind[-3]["guard"]["pos"], behind[-3]["bearer"]["pos"]
    assert (
        math.dist(rifleman, bearer) < 2.2 and abs(rifleman[0] - bearer[0]) < 0.4 and rifleman[1] > bearer[1]
    )


def test_the_bot_knows_to_aim_under_the_shield(facing):
    assert first(facing(16).events("-aim; autoplay 8"), "death", target="target")
