"""Players keep their saves for ever, so what a format can hold may be added to, or else must be migrated.

`saves/format-N.txt` lists it. Like the samples beside it, that list is never made again once it is released.
"""

import re
import shutil

import pytest

from mozu.app.saves.encoding import FORMAT_VERSION
from mozu.sim.definitions.scripts import mode_files
from mozu.sim.state.game import ENEMY_TEAM, PLAYERS_TEAM
from release import SAVES
from released_names import SAVED, added_without_default, in_a_save, lost_since, read_listing, records_in

LISTING = SAVES / f"format-{FORMAT_VERSION}.txt"


@pytest.fixture
def player(play, tmp_path):
    shutil.copytree(SAVES, tmp_path / "user" / "saves")
    return play()


def test_no_two_records_have_one_name():
    """The list of what a save can hold goes by it."""
    assert len({record.__name__ for record in records_in(SAVED)}) == len(records_in(SAVED))


def test_nothing_that_a_released_save_can_hold_is_renamed_retyped_or_gone():
    assert not lost_since(LISTING, in_a_save())


def test_every_word_and_name_that_an_earlier_format_can_hold_is_still_known():
    """Migrations change records, and leave these."""
    now, old = in_a_save(), read_listing(SAVES / "format-1.txt")
    names = {name for each in now.values() for name in each}
    names |= {PLAYERS_TEAM, ENEMY_TEAM}  # a team may now have any name
    names |= {"mission", "backdrop", *mode_files()}  # and so may a mode
    names |= set(re.findall(r"function phases\.(\w+)", mode_files()["skirmish"].text()))
    assert not {name for kind, each in old.items() if kind.islower() or "." in kind for name in each} - names


def test_every_field_that_has_been_added_since_has_a_default():
    assert not added_without_default(LISTING, SAVED)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_script_saved_in_mid_dialogue_has_the_same_dice_and_order_of_keys_as_ever(player, version):
    """It goes on only if Lua, the compiler's numbering and the calls that it makes are all as they were."""
    player.run(f"load format-{version}-scene")
    state = player.sim.state
    assert state.story.scene.line.text == "Which way?" and state.players[0].pilot and state.spawned_keys
    assert [each.name for each in state.creatures if each.anim.corpse] == ["fallen"]
    texts = [event["text"] for event in player.events("wait 150", "message")]
    assert "1 west true 2.5 7 east north south ABB!C hit fallen 182143" in texts
    assert player.sim.state.story.scene is None


@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_a_fight_keeps_its_players_squad_smoke_and_stored_values(player, version):
    player.run(f"load format-{version}-busy; wait 5")
    state = player.sim.state
    assert [each.name for each in state.players] == ["player", "kei"] and player.actor("mate3")["order"]
    assert len(state.smoke) and len(state.loose) == 2 and state.parents
    assert player.lua("game.store('sample').crates") == 2


@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_an_operation_goes_on_to_its_next_objective(player, version):
    (before,) = player.run(f"load format-{version}-operation; ignoreall; dump mission")
    for _ in range(20):
        if player.run("autoplay 2; dump mission")[0] != before:
            break
    assert (
        player.sim.state.status == "playing"
        and player.run("dump mission")[0]["objective"] != before["objective"]
    )
