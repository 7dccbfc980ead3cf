"""Plays the mods in examples/, which are the files that the tutorials make."""

import re
import shutil

import pytest

from characters import joints
from manual import samples
from mozu.app.cli import main
from mozu.app.tools.check import inspect
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.content.mounts import mount_content
from mozu.formats.model_loader import read_model
from scenes import ROOT, Player

EXAMPLES = ROOT / "examples"


@pytest.fixture
def dropped(tmp_path):
    """Zips an example's folder into the user's mods/, and plays one of its levels."""
    players = []

    def start(mod, level):
        shutil.make_archive(tmp_path / "mods" / mod, "zip", EXAMPLES, mod)
        players.append(Player(f"{CONTENT_ROOT}/maps/{level}.map", tmp_path))
        return players[-1]

    yield start
    for player in players:
        player.game.close()


def mission(player, commands=""):
    return player.run(f"{commands}; dump mission")[-1]


def enemies(player):
    actors = player.run("dump actors")[0]["items"]
    return [each for each in actors if each["class"] != "npc_friend" and each["health"] > 0]


def shoot(player, name):
    """From two metres to the south of him."""
    for _ in range(20):
        if (victim := player.actor(name))["health"] <= 0:
            return
        x, y, z = victim["pos"]
        player.run(f"setpos {x} {y - 2} {z}; lookat {x} {y} {z + 1.1}; +attack; wait 12; -attack; wait 1")
    pytest.fail(f"{name} still lives")


def test_the_examples_have_no_faults():
    mods = [folder for folder in EXAMPLES.iterdir() if folder.name != "panda"]  # which holds programs
    mount_content(mods)
    findings = [inspect(File.on_disk(path)) for mod in mods for path in mod.rglob("*.*")]
    assert findings and not [fault for each in findings for fault in each.errors + each.warnings]


@pytest.mark.parametrize(
    ("page", "language", "file"),
    [
        ("first-mission.md", "lua", "gatehouse/maps/gatehouse.lua"),
        ("first-gun.md", "toml", "raiders/config/weapons/carbine.toml"),
        ("first-character.md", "toml", "raiders/config/enemies/robot.toml"),
        ("enemy-files.md", "toml", "raiders/config/enemies/raider.toml"),
    ],
)
def test_the_manual_prints_the_examples_own_files(page, language, file):
    blocks = samples(page, language)
    assert (EXAMPLES / file).read_text("utf-8") in ("\n".join(blocks), *blocks)


def test_the_first_mission_has_a_dialogue_a_door_and_an_ambush_and_can_be_won(dropped):
    player = dropped("gatehouse", "gatehouse")
    assert player.after("god; +forward; wait 150; +use; wait 30; -use; -forward")["pos"][1] < 0
    assert player.entity("gate")["state"] == "closed"

    player.run("setpos -2 -4.5 0; lookat -2 -3 1.4; wait 2; +use; wait 2; -use; wait 5")
    assert player.sim.state.story.scene
    assert mission(player, "skip; wait 70")["objective"] == "Search the courtyard"
    assert player.entity("gate")["state"] == "open"
    assert enemies(player) == []

    player.run("setpos 0 -1 0; setang 0 0; +forward; wait 70; -forward; wait 70")
    assert [(each["name"], each["mood"]) for each in enemies(player)] == [
        ("left", "excited"),
        ("right", "excited"),
    ]
    shoot(player, "left")
    assert mission(player, "wait 10")["status"] == "playing"
    shoot(player, "right")
    assert mission(player, "wait 10")["status"] == "won"


def test_the_static_carbine_fires_reloads_and_wins_the_raid(dropped):
    model = read_model(File.on_disk(EXAMPLES / "raiders/models/weapons/carbine.glb"))
    assert (model.joints, model.clips) == ([], [])
    player = dropped("raiders", "raid")
    state = player.after("god; wait 60; setang 180 0; +attack; wait 60; -attack")
    assert (state["weapon"], state["ammo"]) == ("carbine", 24 - 9)
    fallen = []
    for _ in range(3):
        assert player.after("+reload; wait 2; -reload; wait 180")["ammo"] == 24
        for raider in enemies(player):
            shoot(player, raider["name"])
            fallen.append(raider["class"])
        player.run("setpos 0 -4 0; wait 70")
    assert fallen == ["npc_robot", *["npc_raider"] * 5]
    assert mission(player)["status"] == "won"


def test_the_robot_is_as_the_tutorial_says_and_a_raider_waves_as_he_does(dropped, capsys):
    player = dropped("raiders", "raid")
    player.run("ignoreall; spawn npc_raider 0 2 0 0 man; perform man wave; perform scout wave; wait 90")
    for number in (1, 2):
        frame = joints(player, number)
        assert frame["hand_l"][2, 3] > frame["head"][2, 3] > frame["hand_r"][2, 3] + 0.5
    assert main(["check", str(EXAMPLES / "raiders/models/people/robot.glb")]) == 0
    lines = re.findall("^  rig .*", (ROOT / "docs/first-character.md").read_text("utf-8"), re.MULTILINE)
    assert len(lines) == 3 and set(lines) < set(capsys.readouterr().err.splitlines())


def test_the_examples_are_copied_out_and_never_over_an_edit(tmp_path):
    script = tmp_path / "raiders/maps/raid.lua"
    assert main(["examples", str(tmp_path)]) == 0
    assert script.read_bytes() == (ROOT / "examples/raiders/maps/raid.lua").read_bytes()
    script.write_text("-- mine")
    assert main(["examples", str(tmp_path)]) == 0
    assert script.read_text() == "-- mine"
