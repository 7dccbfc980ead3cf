"""Saves that release 1.0 wrote. They are never made again: players have saves just like them."""

import shutil

import pytest

from scenes import ROOT
from trials import LONGEST_MISSION

SAMPLES = ROOT / "tests/app/saves"


@pytest.fixture
def player(play, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "user" / "saves")
    return play()


@pytest.mark.parametrize(("mission", "following"), [("works", "valley"), ("valley", "town"), ("town", "")])
def test_a_mission_saved_half_way_through_is_won_and_leads_where_it_did(player, mission, following):
    assert player.after(f"load format-1-{mission}")["tick"] >= 9000
    status, log = player.run(f"save again; load again; autoplay {LONGEST_MISSION}; dump mission; autolog")
    assert status["status"] == "won", "\n".join(log["items"][-30:])
    assert player.game.next_name == following


def test_a_level_that_looks_like_quakes_keeps_the_rules_that_it_was_saved_under(player):
    """It has a `wad`, a lift built 4 m up, a train, and an exit just ahead."""
    player.run("load format-1-quake; save again; load again; restart; +forward; wait 60")
    assert (player.entity("lift")["pos"][2], player.sim.state.status) == (3.875, "playing")
    assert not player.sim.layout.trains


def test_a_skirmish_goes_on_to_its_next_wave(player):
    player.run("load format-1-skirmish")
    wave = player.lua("skirmish.wave")
    player.run("autoplay 100")
    assert player.lua("skirmish.wave") > wave >= 1


def test_a_skirmish_saved_in_mid_wave_keeps_its_wave_its_queue_and_its_score(player):
    (score,) = player.run("load format-1-skirmish-wave; save again; load again; dump players")[0]["items"]
    (panel,) = player.sim.state.story.hud.panels
    assert (score["points"], panel.values) == (150, {"wave": "4", "men": "7"})
    assert [each["text"] for each in player.events("wait 275", "message")] == [
        "kept 7"
    ]  # as was typed in 1.0
    assert [(each.name, each.gun.kind) for each in player.sim.living()[4:]] == [
        ("wave_4_4", "uzi"), ("wave_4_3", "uzi"), ("wave_4_2", "shotgun"), ("wave_4_1", "lmg"),
    ]  # fmt: skip


def test_a_skirmish_saved_in_a_breather_waits_it_out_and_is_given_no_squad_or_kit(player):
    player.run("load format-1-skirmish-breather")
    guns = [gun.kind for gun in player.sim.player.guns]
    assert player.after("wait 648")["tick"] == 2650 and len(player.sim.living()) == 1  # it ends on tick 2,653
    player.run("wait 20")
    assert [each.name for each in player.sim.living()[1:]] == ["wave_3_6", "wave_3_5", "wave_3_4"]
    player.run(
        "lua skirmish.to_come = {}; lua for _, man in ipairs(game.actors()) do game.hurt(man, 999) end"
    )
    player.run("wait 12")
    assert player.lua("skirmish.phase") == "breather" and len(player.sim.living()) == 1
    assert [gun.kind for gun in player.sim.player.guns] == guns and "binoculars" not in guns


def test_a_loop_over_pairs_that_was_waiting_ends_in_the_order_in_which_it_began(player):
    (message,) = player.events("load format-1-loops; save again; load again; wait 200", "message")
    assert message["text"] == "west128 right122 up128 south127 down129 east128 north125 left123"  # as in 1.0


def test_a_dead_mans_quick_save_is_passed_over_or_tried_again_from_its_checkpoint(play, tmp_path):
    folder = shutil.copytree(SAMPLES / "format-1-lost", tmp_path / "user" / "saves")
    before = {path.read_bytes() for path in folder.iterdir()}
    player = play()
    assert player.after("quickload")["tick"] == 5
    assert player.after("load quick-2")["health"] == 0
    again = player.after("retry")
    assert again["health"] == 100 and 2 < again["pos"][1] < 4
    player.run("restart; +forward; wait 70; -forward;" + "quicksave;" * 6)
    assert before < {path.read_bytes() for path in folder.iterdir()}
