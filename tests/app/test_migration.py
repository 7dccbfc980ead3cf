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


@pytest.mark.parametrize("mission", ["works", "valley", "town"])
def test_a_mission_saved_half_way_through_is_won(player, mission):
    assert player.after(f"load format-1-{mission}")["tick"] >= 9000
    status, log = player.run(f"save again; load again; autoplay {LONGEST_MISSION}; dump mission; autolog")
    assert status["status"] == "won", "\n".join(log["items"][-30:])


def test_a_skirmish_goes_on_to_its_next_wave(player):
    player.run("load format-1-skirmish")
    wave = player.sim.state.skirmish.wave
    player.run("autoplay 100")
    assert player.sim.state.skirmish.wave > wave >= 1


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
