import math

import pytest

from scenes import ROOT, Player

OVERLOOK = (503, 352, 53.7)
NORTHWARD = ("570 205.5 59.5", "524 301 52.5", "567 386 38", "545 471 24", "523 563 18", "524 653 15.7")
NORTHWARD += ("540 704 17.6", "520 765 21.1", "490 813 25.8", "490 856 42.1")


@pytest.fixture(scope="module")
def valley(tmp_path_factory):
    player = Player(ROOT / "maps" / "valley.map", tmp_path_factory.mktemp("valley"))
    player.run("god; ignoreall; wait 2; skip; wait 2; save start")
    yield player
    player.game.close()


@pytest.fixture
def player(valley):
    valley.run("load start")
    return valley


def go_north(player, places):
    for place in places:
        player.run(f"setpos {place}; wait 14")
        if player.sim.state.story.scene:
            player.run("skip; wait 14")


def test_the_only_way_to_the_bell_is_through_the_cave(player):
    level = player.sim.level
    way = player.sim.nav.path(level.start, (474.5, 866, 42))
    assert not level.warnings and way.found
    assert any(715 < y < 750 and z < 20 for _, y, z in way.points)


def test_the_overlook_sees_both_lookouts_at_the_range_of_a_scope(player):
    go_north(player, NORTHWARD[:2])
    for name in ("farm_1", "farm_2"):
        x, y, z = player.actor(name)["pos"]
        (shot,) = player.run("trace {} {} {} {} {} {}".format(*OVERLOOK, x, y, z + 1.35))
        assert shot["entity"] == name and 150 < math.dist(OVERLOOK, shot["pos"]) < 250


def test_the_ford_is_waded_and_the_lake_swum(player):
    assert player.after("setpos 566 620 14; wait 40")["on_ground"]
    swimmer = player.after("setpos 440 630 13; wait 90")
    assert not swimmer["on_ground"] and 14 < swimmer["eye"][2] < 14.7


def test_crows_mob_the_player_beyond_the_cave_until_a_flare_draws_them_off(player):
    go_north(player, NORTHWARD[:8])
    pecked = player.after("god; give flare; setpos 490 790 23.2; setang 0 25; wait 360")["health"]
    lured = player.after("+attack; wait 40; -attack; wait 90")["health"]
    assert pecked < 100 and player.after("wait 240")["health"] >= lured > 0


def test_walking_straight_on_from_the_start_reaches_the_binoculars_with_sato_behind(player):
    assert "binoculars" in player.run("dump mission")[-1]["objective"]
    (mission,) = player.run("+forward; wait 540; -forward; dump mission")
    assert "overlook" in mission["objective"]
    assert {"binoculars", "smoke"} <= {gun.kind for gun in player.sim.player.guns}
    assert math.dist(player.actor("sato")["pos"], player.after()["pos"]) < 8


def test_the_transmitter_grounds_the_drone_that_flies_and_those_to_come(player):
    def drones():
        return [each for each in player.sim.living() if each.classname == "npc_drone"]

    go_north(player, NORTHWARD[:1])
    assert drones()
    player.run("setpos 511.8 277.4 53.1; lookat 510.7 277.4 54.2; wait 14; +use; wait 2; -use; wait 60")
    go_north(player, NORTHWARD[1:5])
    assert not drones()


def test_sato_leaves_the_squad_at_the_mine(player):
    go_north(player, NORTHWARD[:6])
    assert player.lua("game.squad()[1]") == "sato"
    go_north(player, NORTHWARD[6:7])
    assert player.lua("#game.squad()") == 0 and player.lua("game.find('sato').alive")


def test_one_who_slips_past_everybody_can_still_ring_the_bell_and_win(player):
    go_north(player, NORTHWARD)
    player.run("setpos 487 901 42.1; lookat 487 902.6 42.5; wait 14; +use; wait 2; -use; wait 14")
    player.run("lua game.on('spawn', function(man) game.hurt(man.who, 2000) end)")
    player.run("lua for _, man in ipairs(game.entities { side = 'enemy' }) do game.remove(man) end")
    for then in ("1 of 3", "2 of 3", ""):
        player.run("setpos 472.4 864 42.9; lookat 472.1 865.4 44.1; wait 14; +use; wait 2; -use; wait 60")
        (mission,) = player.run("wait 1020; dump mission")
        assert mission["status"] == "playing" and (mission["objective"] or "").endswith(then)
    assert player.run("wait 100; skip; wait 5; dump mission")[-1]["status"] == "won"
