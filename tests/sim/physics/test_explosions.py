import math

import pytest

from gunplay import PEACE, TAP, damage_to, entity_state, hold, soldier, take, wall
from mozu.sim.definitions.weapons import Blast
from mozu.sim.physics.explosions import explode
from mozu.sim.physics.objects import burning_flares
from scenes import box, entity

BLAST = Blast(damage=100, radius=8)


def blast_at(player, centre, commands=""):
    player.run(f"{PEACE}; {commands}; wait 2")
    explode(player.sim, centre, BLAST, None)
    return player.events("wait 1")


def test_a_blast_falls_off_with_distance(play):
    places = {"near": (2, 20), "middle": (0, 24), "far": (-6, 20), "beyond": (0, 11)}
    events = blast_at(
        play(), (0, 20, 0.1), "; ".join(soldier(*place, name) for name, place in places.items())
    )
    assert [damage_to(events, name) for name in places] == pytest.approx([56.25, 25, 6.25, 0])


def test_a_creature_is_hurt_only_if_one_of_its_points_sees_the_centre(play):
    def damage_behind(height):
        player = play(box((-4, 22, 0), (4, 22.1, height), "wood_planks"))
        return damage_to(blast_at(player, (0, 20, 0.1), soldier(0, 23)))

    in_the_open, head_showing, hidden = map(damage_behind, (0.05, 1.0, 1.3))
    assert in_the_open > head_showing > hidden == 0


def test_an_object_is_hurt_by_its_nearest_point_unless_it_is_shielded(play):
    long_wall = entity("func_breakable", box((2, 20, 0), (50, 21, 3)), targetname="long", health=1000)
    shielded = entity("func_breakable", box((-1, 22, 0), (1, 23, 1)), targetname="shielded", health=1)
    player = play(box((-2, 21.5, 0), (1.5, 21.6, 3)), entities=[long_wall, shielded])
    blast_at(player, (0, 20.5, 0.1))
    assert [entity_state.health for entity_state in player.sim.state.entity_states.values()] == pytest.approx(
        [1000 - 56.25, 1]
    )


def test_a_blast_to_one_side_breaks_a_pane_that_is_set_back_in_its_frame(play):
    frame = box((-5, 22, 0), (-1, 22.6, 3)) + box((1, 22, 0), (5, 22.6, 3))
    pane = entity("func_breakable", box((-1, 22.3, 0), (1, 22.33, 3), "glass"), targetname="pane", health=5)
    player = play(frame, entities=[pane])
    blast_at(player, (3, 20, 0.1))
    assert entity_state(player, "pane")["state"] == "broken"


def test_a_blast_throws_creatures_and_pickups_away_from_it(play):
    player = play()
    blast_at(player, (0, 20, 0.1), f"{soldier(1, 20)}; spawn item_ammo -1 20 0 0 can; wait 60")
    player.run("wait 150")
    assert player.actor("target")["pos"][0] > 2
    assert entity_state(player, "can")["pos"][0] < -3


def test_a_grenade_jump_goes_higher_than_a_jump_and_can_be_lived_through(play):
    player = play()
    player.run(f"{take('grenade')}; setang 0 -90; {TAP}; wait 200")
    states = player.track(150)
    assert max(state["pos"][2] for state in states) > 2.5
    assert 0 < states[-1]["health"] < 50


def test_a_grenade_bounces_and_goes_off_by_its_fuse_which_burns_in_the_hand(play):
    def thrown(hold_ticks):
        player = play(wall("concrete", 0.03, y=6))
        start = player.after(f"god; {take('grenade')}")["tick"]
        events = player.events(f"{hold('attack', hold_ticks)}; wait 300", "shot", "bounce", "explosion")
        assert events[1]["kind"] == "bounce"
        assert events[-1]["pos"][1] < 6
        return events[0]["tick"] - start, events[-1]["tick"] - start

    assert [thrown(ticks) for ticks in (1, 80, 300)] == [(35, 220), (88, 220), (125, 220)]


def test_a_grenade_is_thrown_with_the_rifle_still_in_hand(play):
    player = play(loadout="ak47 grenade")
    events = player.events(f"{hold('grenade')}; wait 240", "shot", "explosion")
    assert [(each["kind"], each["weapon"]) for each in events] == [
        ("shot", "grenade"),
        ("explosion", "grenade"),
    ]
    assert (player.after()["weapon"], player.after()["ammo"]) == ("ak47", 30)


def test_a_grenade_drops_at_the_feet_of_whoever_it_hits(play):
    [blast] = play().events(f"{PEACE}; {soldier(0, 4)}; {take('grenade')}; {TAP}; wait 240", "explosion")
    assert 2 < blast["pos"][1] < 4


def test_whoever_dies_with_a_lit_grenade_drops_it(play):
    player = play()
    player.run(f"{take('grenade')}; +attack; wait 40")
    explode(player.sim, (0, 1, 1), Blast(damage=1000, radius=3, push=0), None)
    assert [blast["pos"][1] for blast in player.events("wait 240", "explosion")] == pytest.approx([1, 0])
    assert player.after("give uzi")["weapon"] == "uzi"  # as he is armed again when friends bring him back


def test_a_rocket_takes_time_to_arrive_and_bursts_on_this_side_of_the_wall(play):
    player = play(wall("wood_planks", 0.02, y=42))
    events = player.events(
        f"{PEACE}; {soldier(1, 41)}; {soldier(0, 43, 'behind')}; {take('rocket')}; +aim; {TAP}; wait 90"
    )
    shot, blast = (event for event in events if event["kind"] in ("shot", "explosion"))
    assert blast["tick"] - shot["tick"] == pytest.approx(60, abs=1)
    assert blast["pos"][1] == pytest.approx(41.9, abs=0.01)
    assert damage_to(events) > 100
    assert damage_to(events, "behind") == 0


def test_a_direct_hit_with_a_rocket_kills_a_heavy(play):
    events = play().events(
        f"{PEACE}; {soldier(0, 15)}; {take('rocket')}; lookat 0 15 1.2; +aim; {TAP}; wait 40"
    )
    assert [(event["target"], event["by"]) for event in events if event["kind"] == "death"] == [
        ("target", "player")
    ]


def test_a_flare_burns_where_it_lands_and_harms_nobody(play):
    player = play()
    player.run(f"{take('flare')}; {TAP}; wait 300")
    [(place, reach)] = burning_flares(player.sim)
    assert place[1] > 6 and place[2] < 0.1 and reach == 14
    assert not player.events("wait 1600", "explosion", "hit")
    assert not burning_flares(player.sim) and not player.sim.state.physics_objects


@pytest.mark.parametrize("weapon", ["grenade", "mine", "claymore"])
def test_an_explosive_can_be_shot_and_sets_off_its_neighbours_in_turn(play, weapon):
    row = "; ".join(f"spawn weapon_{weapon} {x} 20 0" for x in (0, 3, 6, 16))
    shot, *blasts = play().events(
        f"{row}; wait 30; lookat 0 20 0.1; +aim; {TAP}; wait 60", "shot", "explosion"
    )
    assert [round(blast["pos"][0]) for blast in blasts] == [0, 3, 6]
    assert shot["tick"] == blasts[0]["tick"] < blasts[1]["tick"] < blasts[2]["tick"]


def test_a_live_grenade_can_be_shot_before_its_time(play):
    player = play(loadout="ak47 grenade")
    player.run(f"god; {hold('grenade')}; wait 150")
    x, y, z = player.sim.state.spheres["position"][0]
    [blast] = player.events(f"lookat {x} {y} {z}; +aim; {TAP}", "explosion")
    assert math.dist(blast["pos"], (x, y, z)) < 0.01


def test_a_wall_keeps_one_explosive_from_setting_off_another(play):
    player = play(wall("concrete", 0.25, y=21))
    blast_at(player, (0, 20, 0.1), "spawn weapon_mine 0 22 0 0 mine")
    assert not player.events("wait 60", "explosion")
