"""The dam: its way in, what can be lost there, and what is optional. The campaign's test plays it through."""

import pytest

from scenes import ROOT, Player


@pytest.fixture(scope="module")
def dam(tmp_path_factory):
    player = Player(ROOT / "maps" / "dam.map.gz", tmp_path_factory.mktemp("dam"))
    player.run("god; ignoreall; wait 2; skip; wait 2; save start")
    yield player
    player.game.close()


@pytest.fixture
def player(dam):
    dam.run("load start")
    return dam


def mission_after(player, commands):
    return player.run(f"{commands}; wait 14; dump mission")[-1]


def use(player, stand, thing):
    player.run(f"setpos {stand}; wait 2; lookat {thing}; wait 2; +use; wait 2; -use; wait 2")


def enter_the_hall(player):
    for place in ("40 -126 0", "47 -109 0", "87.6 -86 3.3"):
        player.run(f"setpos {place}; wait 14")
    use(player, "56 -59.4 0", "56 -57.5 1.2")
    player.run("setpos 56 -55 0; wait 24")


def test_walking_forward_leads_the_squad_to_the_first_objective(player):
    assert mission_after(player, "+forward; wait 420; -forward")["objective"] == "Get into the switchyard"
    assert player.lua("#game.squad()") == 3


def test_a_warden_who_has_been_roused_and_is_not_stopped_loses_the_mission(player):
    enter_the_hall(player)
    player.run("fire gallery_door; wait 14")
    for place in ("52 -28 0", "-7.5 -13 0", "-27 -13 10.8"):
        player.run(f"setpos {place}; wait 14")
    assert player.lua("game.timer('threat')") is None
    player.run("lua game.alert('warden'); wait 30")
    assert player.lua("game.timer('threat')") > 70
    mission = mission_after(player, "lua game.hud('threat', { timer = 0.1 })")
    assert mission["status"] == "lost" and "warden" in mission["reason"]


def test_the_charges_are_disarmed_in_any_order_and_a_log_is_found_by_reading_it(player):
    enter_the_hall(player)
    use(player, "36.6 3.9 32.4", "38 3.9 33.7")
    use(player, "26.6 -51.2 -4.3", "26.6 -49.9 -3")
    assert player.sim.state.debrief.goals["charges"].state == "open"
    use(player, "25.4 -3.9 0", "24 -3.9 1.3")
    use(player, "30 34.6 43.3", "30 35.7 44")
    debrief = player.sim.state.debrief
    assert debrief.goals["charges"].state == "done"
    assert [name for name, notice in debrief.finds.items() if notice is None] == ["log_3"]
