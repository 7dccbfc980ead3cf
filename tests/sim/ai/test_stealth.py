"""Lamps, flashlights, foliage and keeping still, as soldiers see them."""

import pytest

from mozu.sim.ai.visibility import clearness
from mozu.sim.definitions.weapons import Blast
from mozu.sim.entities.lamps import dead_lamps
from mozu.sim.factory import spawn_at
from mozu.sim.physics.explosions import explode
from scenes import Player, box, entity, room, write_level

TAP = "+attack; wait 2; -attack; wait 10"
LAMP = entity("light", at=(0, 3, 2.5), targetname="lamp", health=1)
HEDGE = [
    entity("misc_model", at=(x, y, 0), model="models/props/bush.bam", solid=0)
    for x in (-0.5, 0.5)
    for y in (1.4, 2.2)
]
DARK_ROOM = room((-20, -20, 0), (20, 20, 4))


@pytest.fixture
def play(tmp_path):
    def play(*brushes, **options):
        player = Player(write_level(tmp_path, *brushes, **options), tmp_path)
        player.run("god; wait 30")
        return player

    return play


def guard(y, heading=180, x=0):
    return f"spawn npc_soldier {x} {y} 0 {heading} guard;"


def is_noticed(player, commands):
    return bool(player.events(commands, "mood"))


def visibility(player, commands=""):
    return player.after(commands)["visibility"]


def mind(player):
    return player.sim.state.creatures[-1].mind


def test_a_lamp_is_shot_out_and_stays_out_in_a_saved_game(play):
    player = play(sun="off", entities=[LAMP])
    lit = visibility(player)
    assert player.entity("lamp", f"lookat 1 3 2.5; {TAP}; wait 40")["state"] == "on"
    (event,) = player.events(f"lookat 0 3 2.5; {TAP}", "lamp")
    assert (event["state"], event["by"]) == ("broken", "player")
    assert player.entity("lamp", "fire lamp; wait 20; save a; load a")["state"] == "broken"
    assert visibility(player) < 0.6 * lit
    (dead,) = dead_lamps(player.sim)
    assert (dead.place, dead.by, dead.since, dead.is_broken) == ((0, 3, 2.5), 0, event["tick"], True)


def test_by_day_a_room_is_dark_once_its_lamp_is_out_unless_it_has_a_window(play):
    def seen(*walls):
        player = play(box((-12, -12, 3), (12, 12, 3.3)), *walls, entities=[LAMP])
        lit = visibility(player)
        player.run(f"lookat 0 3 2.5; {TAP}; wait 60")
        return lit, visibility(player)

    sides = [box((-12, -12, 0), (-11, 12, 3)), box((11, -12, 0), (12, 12, 3)), box((-12, 11, 0), (12, 12, 3))]
    (lit, dark), (_, by_a_window) = (seen(*sides, box((-12, -12, 0), (12, -11, top))) for top in (3, 1))
    assert dark < 0.75 * lit and dark < 0.7 * by_a_window


def test_a_lamp_without_health_or_behind_a_wall_is_not_hit(play):
    tough = entity("light", at=(3, 0, 2.5), targetname="tough")
    player = play(box((-2, 1.5, 0), (2, 2.5, 4)), entities=[LAMP, tough])
    assert not player.events(f"lookat 0 3 2.5; {TAP}; wait 30; lookat 3 0 2.5; {TAP}", "lamp")
    explode(player.sim, (0.0, 1.0, 1.0), Blast(100, 6), None)
    assert not player.events("wait 2", "lamp")


def test_a_blow_or_a_blast_breaks_a_lamp(play):
    player = play(entities=[LAMP, entity("light_spot", at=(9, 0, 2), targetname="spot", health=5)])
    assert player.entity("lamp", "setpos 0 2.3 0; lookat 0 3 2.5; +strike; wait 40")["state"] == "broken"
    explode(player.sim, (10.0, 0.0, 0.3), Blast(100, 6), None)
    assert player.entity("spot", "wait 2")["state"] == "broken"


def test_a_button_switches_a_lamp_that_starts_off(play):
    button = entity("func_button", box((-0.2, 1, 1.4), (0.2, 1.1, 1.8)), target="lamp", wait=0.1)
    player = play(sun="off", entities=[entity("light", at=(2, 0, 2.5), targetname="lamp", off=1), button])
    dark = visibility(player)
    assert not list(dead_lamps(player.sim))
    assert player.entity("lamp", "+use; wait 2; -use; wait 60")["state"] == "on"
    assert visibility(player) > 1.6 * dark
    assert player.entity("lamp", "+use; wait 2; -use; wait 60")["state"] == "off"


def test_neither_a_killtarget_nor_quakes_switching_on_darkens_a_levels_lamp(play):
    lamps = [
        entity("light", at=(2, 0, 2.5), targetname="quakes", spawnflags=1),
        entity("light", at=(32, 0, 2.5), targetname="named"),
        entity("trigger_relay", at=(0, 0, 1), targetname="relay", target="quakes", killtarget="named"),
    ]
    player = play(sun="off", entities=lamps)
    lit = visibility(player)
    assert visibility(player, "fire relay; wait 5") == lit
    assert visibility(player, "setpos 30 0 0; wait 5") == pytest.approx(lit, abs=0.01)


def test_a_game_saved_before_lamps_had_states_loads_with_them_on(play):
    player = play(entities=[LAMP])
    player.sim.state.entity_states.clear()
    player.game.world.restore(player.game.world.snapshot())
    assert player.entity("lamp")["state"] == "on"


def test_a_flashlight_gives_its_holder_away_in_the_dark(play):
    player = play(sun="off")
    assert not is_noticed(player, f"setang 90; {guard(40)} wait 180")
    dark = visibility(player)
    assert is_noticed(player, "flashlight; wait 90")
    assert visibility(player) > 2 * dark
    assert not player.after("flashlight; wait 1")["flashlight"]


def test_a_beam_on_his_back_turns_a_soldier_round_at_night_but_not_by_day(play):
    assert is_noticed(play(sun="off"), f"{guard(8, heading=0)} flashlight; wait 60")
    assert not is_noticed(play(), f"{guard(8, heading=0)} flashlight; wait 60")


def test_a_patrol_carries_a_flashlight_at_night_and_finds_whoever_it_falls_on(play):
    beat = [
        entity("path_corner", at=(0, 5, 0), targetname="end", wait=60),
        entity("npc_soldier", at=(0, 16, 0.1), angle=270, target="end", targetname="guard"),
    ]
    assert not play(entities=beat).events("ignoreall; wait 60", "flashlight")
    aside, ahead = play(sun="off", entities=beat), play(sun="off", entities=beat)
    assert not is_noticed(aside, "setpos 6 8 0; +crouch; wait 300")
    assert aside.sim.state.creatures[1].is_flashlight_on
    assert ahead.events("+crouch; wait 300", "shot")


def test_bushes_hide_a_crouching_player_until_he_stands_up_or_steps_out(play):
    player = play(entities=HEDGE)
    assert not is_noticed(player, f"+crouch; wait 30; {guard(14)} wait 240")
    assert player.events("setpos 4 0 0; wait 150", "shot")


def test_a_soldier_loses_sight_of_one_who_gets_behind_leaves(play):
    player = play(entities=HEDGE)
    player.run(f"setpos 2.5 0 0; +crouch; {guard(14)} wait 90")
    assert mind(player).sees
    player.run("setpos 0 0 0; wait 8")
    assert not mind(player).sees


def test_a_chain_fence_hides_little_and_a_wall_that_stops_nothing_hides_all(play):
    fence = entity("misc_model", at=(0, 2, 0), angle=90, model="models/props/fence.bam")
    screen = entity("func_illusionary", box((-3, -3, 0), (3, -2.9, 3)))
    sim = play(entities=[fence, screen]).sim
    assert 0.55 < clearness(sim, (0.3, 10.0, 1.6), (0.3, 0.0, 1.2)) < 0.97
    assert clearness(sim, (0.0, -10.0, 1.6), (0.0, 0.0, 1.2)) == 0.0


def test_a_spawned_bush_hides_until_it_is_removed(play):
    relay = entity("trigger_relay", at=(0, 0, 1), targetname="relay", killtarget="bush")
    player = play(entities=[relay])
    keys = {"model": "models/props/bush.bam", "solid": "0", "targetname": "bush"}
    spawn_at(player.sim, "misc_model", (0.0, 2.0, 0.0), 0.0, keys)
    player.run("save a; load a")
    assert clearness(player.sim, (0.0, 10.0, 0.6), (0.0, 0.0, 0.6)) < 0.3
    player.run("fire relay; wait 5")
    assert clearness(player.sim, (0.0, 10.0, 0.6), (0.0, 0.0, 0.6)) == 1.0


def test_a_blinded_soldier_sees_nothing(play):
    player = play()
    player.run(guard(6))
    player.sim.state.creatures[-1].blinded_until = player.sim.state.tick + 100
    player.run("wait 95")
    assert mind(player).noticing == 0.0
    player.run("wait 60")
    assert mind(player).sees


def test_one_who_creeps_up_behind_is_noticed_only_when_he_bumps(play):
    player = play()
    assert not is_noticed(player, f"+crouch; wait 30; {guard(0.85, heading=0)} wait 60")
    assert is_noticed(player, "+forward; wait 60")


def test_one_who_keeps_still_in_deep_dark_is_not_seen_at_three_metres_until_he_moves(play):
    player = play(DARK_ROOM, sun="off")
    assert not is_noticed(player, f"{guard(3)} wait 120")
    assert mind(player).noticing == 0.0
    player.run("+aim; +right; wait 30")
    assert mind(player).noticing > 0.0


def test_a_wary_soldier_notices_sooner(play):
    def noticing(wariness):
        player = play()
        player.run(guard(50))
        mind(player).wariness = wariness
        player.run("wait 24")
        return mind(player).noticing

    assert noticing(2.0) > 1.9 * noticing(1.0) > 0.0


def test_visibility_follows_movement_stance_leaves_and_the_muzzle_flash(play):
    player = play(entities=HEDGE)
    in_bushes = visibility(player, "setpos 0 1.8 0; +crouch; wait 30")
    crouched = visibility(player, "setpos 20 0 0; wait 5")
    prone = visibility(player, "-crouch; +prone; wait 90")
    standing = visibility(player, "-prone; wait 90")
    assert 1.0 >= visibility(player, "+forward; wait 30") > standing > crouched > prone > 0.0
    assert in_bushes < crouched / 2
    assert visibility(play(sun="off"), "+attack; wait 3") == 1.0
