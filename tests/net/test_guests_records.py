"""A guest's machine keeps his results, apart from those of his own games."""

import pytest

from mozu.core.settings.options import SHOW_HITBOXES
from scenes import room

WIN = "game.on('shot', function() game.win() end)"


def records(machine):
    return [
        (each["kind"], each["players"], each["guest"]) for each in machine.run("dump records")[0]["items"]
    ]


def test_a_guest_keeps_the_result_of_a_game_that_he_played_without_x_rays(host):
    lan = host(name="aki", script=WIN)
    kei, ryo = lan.join("kei", settles=False), lan.join("ryo", settles=False)
    ryo.run("d_hitboxes on; wait 2; d_hitboxes off")
    kei.run("wait 50; +attack; wait 40")
    assert records(lan.host) == [("mission", 3, False)] and records(kei) == [("mission", 3, True)]
    assert kei.game.entry.result.score == lan.host.run("dump debrief kei")[0]["score"]
    assert kei.game.entry.is_new_best
    assert records(ryo) == [] and ryo.run("dump debrief")[0]["cheat"] == "d_hitboxes"
    late = lan.join("ren", settles=False)
    late.run("wait 5")
    assert records(late) == []


@pytest.mark.parametrize("lie", [{"mods": ["absent"]}, {"most_players": 99}, {"cheat": "god"}])
def test_a_result_that_he_could_not_have_earned_is_not_kept(host, lie):
    lan = host(script=WIN)
    kei = lan.join("kei", settles=False)
    for name, value in lie.items():
        setattr(lan.host.sim.state.standing, name, value)
    assert kei.run("wait 50; +attack; wait 30; dump mission")[0]["status"] == "won" and records(kei) == []


def test_a_guest_cannot_show_hit_boxes_in_a_contest(host, caplog):
    lan = host(floor=room((-5, -5, 0), (5, 5, 3)), mode="deathmatch")
    kei = lan.join("kei", settles=False)
    kei.run("d_hitboxes on; wait 2")
    assert not kei.game.settings[SHOW_HITBOXES] and "d_hitboxes is off in a contest" in caplog.text
