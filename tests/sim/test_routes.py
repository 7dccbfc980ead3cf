"""Soldiers who are sent somewhere: queueing for a search, walking, making room and getting free."""

import math
from itertools import pairwise

import numpy as np
import pytest

from mozu.sim.command import Command
from mozu.sim.movement.walking import move
from mozu.sim.routes.following import navigate
from mozu.sim.routes.requests import go_to, stop
from mozu.sim.state.route import Hazard
from scenes import box, entity, mozu, write_level

HALL = box((-30, -30, -1), (30, 30, 0))
ASIDE = entity("info_player_start", at=(25, -25, 1))


def wall_with_door(thickness=0.25, x=0.0):
    return box((-30, 0, 0), (x - 0.5, thickness, 4)) + box((x + 0.5, 0, 0), (30, thickness, 4))


@pytest.fixture
def squad(play):
    """Soldiers s0, s1 and so on at these places, who take no notice of the player."""

    def start(places, *brushes, **options):
        player = play(*brushes, floor=HALL, start=ASIDE, **options)
        spawns = (f"spawn npc_soldier {x} {y} {z} 0 s{number}" for number, (x, y, z) in enumerate(places))
        player.run("ignoreall;" + ";".join(spawns))
        return player

    return start


def send(player, goals):
    player.run(";".join(f"goto s{number} {x} {y} {z}" for number, (x, y, z) in enumerate(goals)))


def misses(player, goals):
    return [math.dist(player.actor(f"s{number}")["pos"], goal) for number, goal in enumerate(goals)]


def walk(sim, ticks):
    """Only routes and bodies, with no mind to interfere. Gives the first soldier's track."""
    track = []
    for _ in range(ticks):
        sim.state.tick += 1
        for creature in sim.state.creatures:
            creature.command = Command(creature.command.heading)
        navigate(sim)
        move(sim)
        track.append(sim.position(sim.state.creatures[1]))
    return np.array(track)


def rank(count, y, spacing=1.5):
    return [
        ((number % 4 - 1.5) * spacing, y + number // 4 * math.copysign(spacing, y), 0)
        for number in range(count)
    ]


def test_a_soldier_walks_where_he_is_sent_and_stays_there(squad):
    player = squad([(-5, -5, 0)], wall_with_door(x=4))
    send(player, [(-5, 5, 0)])
    player.run("wait 420")
    there = player.actor("s0")["pos"]
    player.run("wait 120")
    assert math.dist(there, (-5, 5, 0)) < 0.25 and player.actor("s0")["pos"] == there


def test_only_a_soldier_can_be_sent(squad):
    player = squad([(0, 0, 0)])
    for name in ("nobody", "player"):
        player.run(f"goto {name} 1 1 0", may_fail=True)
        assert player.game.console.has_failed


def test_he_climbs_stairs_and_drops_off_a_ledge_unhurt(squad):
    stairs = [box((-1, n * 0.5, 0), (1, 6, (n + 1) * 0.5)) for n in range(6)]
    player = squad([(0, -3, 0)], *stairs, box((-4, 3, 0), (4, 12, 3)))
    send(player, [(0, 10, 3)])
    player.run("wait 300")
    assert misses(player, [(0, 10, 3)]) < [0.3]
    send(player, [(0, 15, 0)])
    player.run("wait 170")
    assert misses(player, [(0, 15, 0)]) < [0.3] and player.actor("s0")["health"] == 100


def test_he_may_face_one_way_and_walk_another(squad):
    sim = squad([(0, -5, 0)]).sim
    soldier = sim.state.creatures[1]
    go_to(sim, soldier, (6, -8, 0), faces_travel=False)
    assert soldier.route.status == "waiting"
    assert math.dist(walk(sim, 150)[-1], (6, -8, 0)) < 0.35
    assert (soldier.route.status, soldier.command.heading) == ("arrived", 0)


def test_what_he_decides_himself_does_not_undo_an_order(squad):
    player = squad([(0, -5, 0)])
    send(player, [(5, -5, 0)])
    soldier = player.sim.state.creatures[1]
    go_to(player.sim, soldier, (-5, -5, 0))
    stop(player.sim, soldier)
    assert walk(player.sim, 120)[-1, 0] > 4.5


def test_he_goes_as_near_as_he_can_and_on_through_a_wall_once_it_breaks(squad):
    panel = entity("func_breakable", box((-0.5, 0, 0), (0.5, 0.25, 4)), targetname="panel")
    player = squad([(3, -5, 0)], wall_with_door(), entities=[panel])
    send(player, [(3, 5, 0)])
    player.run("wait 120")
    assert player.sim.state.creatures[1].route.status == "partial"
    assert player.actor("s0")["pos"] == pytest.approx([3, -0.45, 0], abs=0.2)
    player.run("fire panel; wait 200")
    assert misses(player, [(3, 5, 0)]) < [0.3]


def test_he_takes_a_short_cut_that_opens_while_he_is_on_the_long_way(squad):
    walls = box((-20, 0, 0), (-1, 0.25, 4)), box((1, 0, 0), (20, 0.25, 4))
    player = squad(
        [(0, -5, 0)],
        *walls,
        entities=[entity("func_breakable", box((-1, 0, 0), (1, 0.25, 4)), targetname="panel")],
    )
    send(player, [(0, 5, 0)])
    player.run("wait 30; fire panel; wait 220")
    assert misses(player, [(0, 5, 0)]) < [0.3]


def test_sixty_four_searches_are_spread_over_ticks(squad):
    places = [(x * 2.0 - 8, -4 - y * 2.0, 0) for x in range(8) for y in range(8)]
    player = squad(places, wall_with_door())
    send(player, [(x, -y, 0) for x, y, _ in places])
    waiting = [64]
    for _ in range(20):
        walk(player.sim, 1)
        waiting.append(sum(each.route.status == "waiting" for each in player.sim.state.creatures))
    assert waiting[-1] == 0 and max(before - after for before, after in pairwise(waiting)) <= 8


def test_the_search_for_an_order_is_never_cut_short(squad, monkeypatch):
    player = squad([(0, -4, 0)], wall_with_door())
    monkeypatch.setattr("mozu.sim.routes.path_queue._LONGEST_SEARCH", 0)
    send(player, [(9, 5, 0)])
    walk(player.sim, 1)
    route = player.sim.state.creatures[1].route
    assert (route.status, route.is_whole, route.points[-1]) == ("walking", True, (9, 5, 0))


def test_a_squad_queues_through_a_door(squad):
    player = squad(rank(12, -4), wall_with_door())
    send(player, rank(12, 5))
    walk(player.sim, 720)
    assert max(misses(player, rank(12, 5))) < 0.5


def test_two_squads_get_past_each_other_in_a_corridor_wide_enough_for_one(squad):
    player, goals = squad(rank(4, -3) + rank(4, 9), wall_with_door(6)), rank(4, 12) + rank(4, -6)
    send(player, goals)
    walk(player.sim, 900)
    assert max(misses(player, goals)) < 0.5


def test_two_who_meet_in_the_open_pass_without_slowing(squad):
    player, goals = squad([(0, -6, 0), (0, 6, 0)]), [(0, 6, 0), (0, -6, 0)]
    send(player, goals)
    walk(player.sim, 225)
    assert max(misses(player, goals)) < 0.3


def test_a_bystander_is_walked_round_in_the_open_and_makes_room_in_a_doorway(squad):
    player = squad([(0, -10, 0), (0, -6, 0), (0, 1, 0)], wall_with_door(2))
    send(player, [(0, 7, 0)])
    walk(player.sim, 420)
    assert misses(player, [(0, 7, 0), (0, -6, 0)]) == pytest.approx([0, 0], abs=0.3)


def test_all_who_are_sent_to_one_place_arrive_round_it(squad):
    player = squad(rank(8, -4))
    send(player, [(0, 6, 0)] * 8)
    walk(player.sim, 420)
    assert {each.route.status for each in player.sim.state.creatures[1:]} == {"arrived"}
    assert max(misses(player, [(0, 6, 0)] * 8)) < 2.5


def test_one_who_is_carried_off_his_route_finds_a_new_one(squad):
    player = squad([(0, 3, 0)], wall_with_door(x=5))
    send(player, [(0, 9, 0)])
    walk(player.sim, 10)
    player.sim.state.bodies["position"][1] = 0, -3, 0.001
    walk(player.sim, 330)
    assert misses(player, [(0, 9, 0)]) < [0.3]


@pytest.mark.parametrize(("height", "outcome"), [(0.8, "arrived"), (4.0, "failed")])
def test_one_who_is_stuck_jumps_what_he_can_and_gives_up_at_what_he_cannot(squad, height, outcome):
    """The obstacle is moved in after the mesh is built, so the mesh knows nothing of it."""
    block = entity("func_wall", box((-30, 0, 20), (30, 0.5, 20 + height)), targetname="block")
    player = squad([(0, -3, 0)], entities=[block])
    send(player, [(0, 5, 0)])
    walk(player.sim, 1)
    player.sim.level.collision.bvh.placements[1, 2] = -20
    walk(player.sim, 1500)
    assert player.sim.state.creatures[1].route.status == outcome


def test_he_ducks_under_a_door_that_rises_only_to_his_head(squad):
    door = entity("func_door", box((-0.5, 0, 0), (0.5, 0.25, 2.5)), angle=-1, lip=28)
    player = squad([(0, -3, 0)], wall_with_door(), entities=[door])
    send(player, [(0, 3, 0)])
    player.run("wait 260")
    assert misses(player, [(0, 3, 0)]) < [0.3]


def test_a_route_goes_round_a_danger(squad):
    sim = squad([(0, -12, 0)]).sim
    go_to(sim, sim.state.creatures[1], (0, 12, 0), avoid=(Hazard((0, 0, 0), 4.0),))
    track = walk(sim, 520)
    assert np.linalg.norm(track, axis=1).min() > 3.5 and math.dist(track[-1], (0, 12, 0)) < 0.4


def test_a_route_keeps_out_of_sight_where_it_can(squad):
    sim = squad([(-9, 6, 0)], box((-8, 4, 0), (8, 10, 3))).sim
    go_to(sim, sim.state.creatures[1], (9, 6, 0), avoid=(Hazard((0, -6, 1.6), 40.0, by_sight=True),))
    track = walk(sim, 480)
    assert track[:, 1].min() > 5 and math.dist(track[-1], (9, 6, 0)) < 0.4


def test_routes_and_birds_go_on_the_same_from_a_save_in_another_process(tmp_path):
    panel = entity("func_breakable", box((4, 0.5, 0), (9, 1, 3)), targetname="panel")
    level = write_level(tmp_path, wall_with_door(), floor=HALL, start=ASIDE, entities=[panel])
    orders = "".join(
        f"spawn npc_soldier {x} {y} 0 0 s{n}; goto s{n} {x + 6} 5 0;"
        for n, (x, y, _) in enumerate(rank(16, -3))
    )
    script = (
        f"god; ignoreall; birds 100; {orders} wait 40; fire panel; wait 1; save busy; wait 300; dump hash"
    )
    first = mozu("--headless", "--map", level, "-c", script, folder=tmp_path)
    second = mozu("--headless", "--map", level, "-c", "load busy; wait 300; dump hash", folder=tmp_path)
    assert first.printed == second.printed != []
