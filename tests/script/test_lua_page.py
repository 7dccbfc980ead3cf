import re

import pytest

from manual import PAGES, samples, section
from mozu.script.api import CALLS
from mozu.script.api.events import EVENTS
from mozu.script.api.world import EFFECTS
from scenes import box, entity

MISSION, HIT_HANDLER, BEHAVIOUR, _ = samples("lua.md", "lua")
STORY = samples("lua-hud.md", "lua", "Dialogues and cutscenes")[0]
SMALL = box((-15, -15, -1), (15, 15, 0))


def first_column(header):
    tables = re.findall(rf"^\| {header} \|.*?\n\n", "\n".join(PAGES.values()) + "\n", re.S | re.M)
    return re.findall(r"`(.+?)`", "".join(re.findall(r"^\|.*?\|", "".join(tables), re.M)))


def test_the_manual_lists_every_function_event_and_effect(play, said):
    usages = first_column("Function")
    names = said(play(), "lua for name in pairs(game) do game.message('game.' .. name) end")
    assert sorted(names) == sorted(usage.partition("(")[0] for usage in usages)
    assert {call.usage for call in CALLS.values() if not call.is_private} <= set(usages)
    assert set(first_column("Event")) == {"start", *EVENTS}
    assert all(f"`{effect}`" in section("lua.md") for effect in EFFECTS)


def test_the_manuals_mission_can_be_won(scripted):
    entities = [
        entity("func_door", box((-1, 2.5, 0), (1, 2.7, 2.5)), targetname="gate", angle=-1, wait=-1, locked=1),
        entity("func_button", box((1, -0.2, 1.4), (1.1, 0.2, 1.8)), targetname="bell_switch"),
        entity("trigger_once", box((-2, 3, 0), (2, 5, 2), "trigger"), targetname="yard"),
    ]
    player = scripted(MISSION, entities=entities, floor=SMALL)
    player.run("ignoreall; setang -90; +use; wait 90; setang 0; +forward; wait 70; -forward; wait 90")
    (mission,) = player.run("lookat 4 10 1.2; +attack; wait 90; dump mission")
    assert (mission["status"], mission["objective"]) == ("won", "Get through the gate")


def test_the_manuals_hit_handler_is_armour(scripted):
    player = scripted(HIT_HANDLER, floor=SMALL)
    assert [hit["damage"] for hit in player.events("lua game.hurt('tank', 50)", "hit")] == [5]


def test_the_manuals_coward_runs_once_he_is_hurt(scripted):
    player = scripted(BEHAVIOUR, floor=SMALL)
    player.run("ignoreall; wait 30")
    assert player.actor("recruit")["pos"] == pytest.approx([5, 12, 0], abs=0.05)
    player.run("lua game.hurt('recruit', 60); wait 300")
    assert player.actor("recruit")["pos"] == pytest.approx([-10, 12, 0], abs=0.5)


def test_the_manuals_dialogue_leads_to_its_cutscene(scripted):
    player = scripted(STORY, floor=SMALL)
    player.run("setang 0 -10; +use; wait 1; -use; skip")
    assert player.sim.state.story.scene.shot
    player.run("skip; wait 200")
    assert player.actor("vera")["pos"] == pytest.approx([9, 6, 0], abs=0.4)
