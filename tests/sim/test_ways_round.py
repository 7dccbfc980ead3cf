"""What soldiers climb, press, walk round, and will not jump into."""

import math

import pytest

from mozu.sim.routes.requests import go_to
from scenes import box, entity

HALL = box((-14, -14, -1), (14, 14, 0))
WALLS = box((-14, 5, 0), (-1, 5.25, 3)), box((1, 5, 0), (14, 5.25, 3))
LEAF = box((-1, 5, 0), (1, 5.125, 2.5), "metal")
GATE = entity("func_door", LEAF, angle=-1, locked=1, targetname="gate")
BEYOND = (0, 9, 0)


def button(y=4.9, **keys):
    return entity("func_button", box((4, y, 1.2), (4.2, y + 0.1, 1.4)), **{"target": "gate"} | keys)


def ground_with_pit(depth):
    """The pit is 6 m by 4, round (0, 6)."""
    banks = [((-22, -22), (22, 4)), ((-22, 8), (22, 22)), ((-22, 4), (-3, 8)), ((3, 4), (22, 8))]
    return box((-3, 4, -7), (3, 8, -depth)) + "".join(box((*low, -7), (*high, 0)) for low, high in banks)


@pytest.fixture
def guarded(play):
    def start(*brushes, floor=HALL, **options):
        player = play(*brushes, floor=floor, **options)
        player.run("ignoreall; setpos -12 -12 0; spawn npc_soldier 0 0 0 0 guard")
        return player

    return start


def walk(player, goal, seconds=8):
    """Where he ends up, and how often he was stuck on the way."""
    guard = player.sim.state.creatures[1]
    player.run("goto guard {} {} {}".format(*goal))
    for _ in range(seconds * 4):
        if guard.route.is_under_way:
            player.run("wait 15")
    return pytest.approx(player.sim.position(guard), abs=0.35), guard.route.snags


@pytest.mark.parametrize(("depth", "height", "floor"), [(9, 0.75, 0.75), (9, 1.6, 1.6), (0.25, 1.2, 0)])
def test_a_soldier_climbs_a_ledge_or_a_low_wall_and_comes_back(guarded, depth, height, floor):
    player = guarded(box((-14, 3, 0), (14, 3 + depth, height)))
    assert walk(player, (2, 6, floor)) == ((2, 6, floor), 0)
    assert walk(player, (0, 0, 0)) == ((0, 0, 0), 0)


def test_a_soldier_on_a_kerb_vaults_a_railing_whose_bars_miss_his_knee(guarded):
    bars = [box((-14, 3.3, low), (14, 3.4, low + 0.12)) for low in (0.52, 0.95)]
    player = guarded(box((-14, 3, 0), (14, 3.8, 0.25)), *bars)
    assert walk(player, (2, 6, 0)) == ((2, 6, 0), 0)


def test_a_ladder_that_runs_into_the_sky_is_no_way_onto_it(guarded):
    ladder = entity("func_ladder", box((-0.4, 5.75, 0), (0.4, 6, 3), "trigger"))
    tower, sky = box((-4, 6, 0), (4, 9, 3.5)), box((-4, 2, 3), (4, 6, 3.5), "sky1")
    for brushes, is_a_way in (([tower], True), ([tower, sky], False)):
        assert guarded(*brushes, entities=[ladder]).sim.nav.path((0, 0, 0), (0, 8, 3.5)).found == is_a_way


def test_a_comrade_makes_room_on_the_ledge_for_one_who_climbs(guarded):
    player = guarded(box((-0.75, 3, 0), (0.75, 9, 1.2)))
    x, y, z = player.run("path 0 0 0 0 4.5 1.2")[0]["points"][-2]
    player.run(f"spawn npc_soldier {x} {y} {z} 0 other")
    walk(player, (0, 4.5, 1.2), 3)
    assert player.actor("guard")["pos"][2] == pytest.approx(1.2, abs=0.05)


def test_the_bot_climbs_to_its_objective(play):
    goal = entity("info_objective", at=(0, 6, 1.5), message="up")
    player = play(box((-14, 3, 0), (14, 9, 1.5)), floor=HALL, entities=[goal])
    assert player.after("autoplay 4")["pos"][2] == pytest.approx(1.5, abs=0.05)


@pytest.mark.parametrize(("depth", "goes_down"), [(0.75, True), (2.0, False)])
def test_of_his_own_accord_he_drops_only_where_he_can_climb_out(guarded, depth, goes_down):
    player, bottom = guarded(floor=ground_with_pit(depth)), (0, 6, -depth)
    places = player.sim.nav.places((0, 0, 0), bottom, 8.0).points
    assert (places[:, 2].min() < -0.5) == goes_down
    go_to(player.sim, player.sim.state.creatures[1], bottom)
    player.run("wait 150")
    x, y, z = player.actor("guard")["pos"]
    assert z == pytest.approx(-depth * goes_down, abs=0.05) and math.dist((x, y), (0, 6)) < 3
    assert player.run("path 0 0 0 {} {} {}".format(*bottom))[0]["found"]
    assert walk(player, bottom)[0] == bottom


def test_a_drop_is_his_to_take_only_while_the_way_back_is_open(play):
    deck, panel = box((-14, -14, 0), (14, 0, 2)), box((8, 0, 0), (14, 5, 5))
    stairs = [box((10, 0, 0), (14, 4 - n, 0.5 * (n + 1))) for n in range(3)]
    player = play(deck, *stairs, entities=[entity("func_breakable", panel, targetname="panel")], floor=HALL)
    ends = (0, -3, 2), (0, 5, 0)
    assert not player.sim.nav.path(*ends, one_way=False).found
    player.run("fire panel")
    assert player.sim.nav.path(*ends, one_way=False).length < 10


def test_he_shoots_from_the_brink_at_a_foe_in_a_pit(play):
    player = play(floor=ground_with_pit(2.0))
    player.run(
        "god; setpos 0 5.5 -2; spawn npc_soldier 0 -8 0 0 guard; lua game.alert('guard', {0, 5.5, -2})"
    )
    assert player.events("wait 420", "hit") and player.actor("guard")["pos"][2] > -0.1


@pytest.mark.parametrize("depth", [2.0, 5.0])
def test_waves_come_for_a_player_in_a_pit(play, depth):
    player = play(floor=ground_with_pit(depth))
    player.run(f"skirmish; god; setpos 0 6 {-depth}; wait 320")
    assert len(player.sim.living()) > 1


@pytest.mark.parametrize("by", ["target", "relay"])
def test_he_presses_the_button_of_a_locked_door_and_goes_through(guarded, by):
    relay = entity("trigger_relay", at=(0, 0, 1), targetname="relay", target="gate", delay=0.4)
    player = guarded(*WALLS, entities=[GATE, relay, button(target="relay" if by == "relay" else "gate")])
    assert walk(player, BEYOND) == (BEYOND, 0)
    assert [event["who"] for event in player.events("", "use")] == ["guard"]


@pytest.mark.parametrize(
    ("entities", "script"),
    [
        ([GATE, button(y=5.25)], ""),
        ([GATE, button(locked=1)], ""),
        ([GATE, button(wait=-1)], ""),
        ([GATE, button(killtarget="gate")], ""),
        ([GATE, button(), entity("misc_bell", at=(0, 0, 9), targetname="gate")], ""),
        ([GATE, button(targetname="switch")], "game.on('use', 'switch', function() end)"),
        ([GATE, button()], "game.on('fired', 'gate', function() end)"),
        ([entity("func_door", LEAF, angle=-1, targetname="gate"), button()], "game.lock('gate')"),
    ],
    ids=["far side", "locked", "one press", "removes", "rings", "use is heard", "fire is heard", "script's"],
)
def test_he_leaves_alone_a_button_that_is_out_of_reach_or_the_storys(guarded, entities, script):
    player = guarded(*WALLS, entities=entities)
    player.run(f"lua {script or 'return'}")
    assert not player.run("path 0 0 0 0 9 0")[0]["found"]


def test_he_calls_a_lift_by_its_button(guarded):
    lift = entity("func_plat", box((-1.25, 3.5, -0.2), (1.25, 6, 0.125)), height=124, targetname="lift")
    call = entity("func_button", box((0.8, 6.6, 5.2), (1, 6.8, 5.4)), target="lift", targetname="call")
    player = guarded(box((-2, 6, 0), (2, 12, 4)), entities=[lift, call])
    player.run("spawn npc_soldier 0 9 4 0 upstairs; goto upstairs 5 0 0")
    assert [event["name"] for event in player.events("wait 120", "use")] == ["call"]


def test_he_boards_a_lift_round_what_stands_on_its_deck(guarded):
    lift = entity("func_plat", box((-2, 3, -0.2), (2, 6, 0.125)), height=92)
    player = guarded(box((-4, 6, 0), (4, 12, 3)), entities=[lift])
    player.run("spawn misc_barrel 0 3.3 0.125")
    assert walk(player, (0, 9, 3)) == ((0, 9, 3), 0)


def test_he_walks_round_what_is_spawned_in_his_way_until_it_is_gone(guarded):
    player = guarded()
    player.run("goto guard 0 9 0; wait 5")
    player.run(";".join(f"spawn misc_barrel {x * 0.6} 4 0 0 drum" for x in range(-3, 4)))
    assert walk(player, BEYOND) == (BEYOND, 0)
    points = player.sim.nav.places((0, 0, 0), (0, 4, 0), 2.0, 0.25).points
    assert abs(points[:, 1] - 4).min() > 0.45
    assert player.run("lua game.remove('drum')\npath 0 0 0 0 9 0")[-1]["length"] < 9.1


def test_a_doorway_that_is_blocked_means_another_way_also_in_a_loaded_game(guarded):
    player = guarded(box((-9, 5, 0), (-0.6, 5.25, 3)), box((0.6, 5, 0), (14, 5.25, 3)))
    before = player.game.world.snapshot()
    player.run("spawn misc_barrel 0 5.1 0")
    blocked, way = player.game.world.snapshot(), player.run("path 0 0 0 0 9 0")[0]
    assert way["length"] > 20
    player.game.world.restore(before)
    assert player.run("path 0 0 0 0 9 0")[0]["length"] == 9
    player.game.world.restore(blocked)
    assert player.run("path 0 0 0 0 9 0")[0] == way


def test_he_walks_round_a_door_where_it_now_stands(guarded):
    slab = entity("func_door", box((2, 4, 0), (6, 6, 3)), angle=180, speed=900, wait=-1, targetname="slab")
    player = guarded(entities=[slab])
    assert player.run("path 0 0 0 0 9 0")[0]["length"] < 9.1
    player.run("fire slab; wait 15")
    assert walk(player, BEYOND) == (BEYOND, 0)
