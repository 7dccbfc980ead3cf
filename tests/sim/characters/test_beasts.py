"""Enemies that are not humanoid, and the example that has one."""

import math
import shutil

import numpy as np
import pytest

import rigs
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.core.linalg import matmul
from mozu.sim.characters.beast_poses import beast_model, pose_beast
from mozu.sim.characters.poses import placement
from mozu.sim.definitions.beasts import read_beast
from scenes import ROOT, Player, box, entity, write_mod

SMALL = box((-15, -15, -1), (15, 15, 0))
KIND = 'description = "A beast."\nmodels = ["models/beast.glb"]\nhealth = 40\n'


@pytest.fixture
def mod(tmp_path):
    def write(model, more=""):
        rigs.save(model, tmp_path / "mod/models/beast.glb")
        return write_mod(tmp_path / "mod", {"config/enemies/beast.toml": KIND + more})

    return write


def skin_of(player, name):
    creature = next(each for each in player.sim.state.creatures if each.name == name)
    pose = matmul(placement(creature.anim), pose_beast(player.sim, creature).matrices)
    return beast_model(player.sim, creature).points(pose)


@pytest.mark.parametrize(
    ("units", "heading", "travel", "size"),
    [(1, 0, 0, 1.2), (100, 90, 0, 1.2), (1e4, 180, 0.6, 1.5), (0.01, -90, 0, 1.5)],
)
def test_size_facing_and_speed_come_from_the_model(tmp_path, units, heading, travel, size):
    path = rigs.save(
        rigs.critter(units, heading, ("Armature|IdleLoop", "Armature|WalkCycle"), travel), tmp_path / "a.glb"
    )
    beast = read_beast(File.on_disk(path), None)
    assert beast.clips == {"idle": "Armature|IdleLoop", "walk": "Armature|WalkCycle"}
    assert (beast.size, beast.facing % 360) == pytest.approx((size, heading % 360), rel=1e-3)
    assert beast.gaits[0].speed == pytest.approx(0.5 * size, rel=0.05)
    assert beast.bounds[0, 2] == pytest.approx(0) and np.ptp(beast.bounds, axis=0).argmax() == 1


def test_a_beast_hunts_round_a_wall_bites_and_falls_on_its_side(play, mod):
    beast = entity("npc_beast", at=(0, 9, 0), angle=0, targetname="beast")
    player = play(
        box((-3, 4, 0), (3, 4.3, 3)),
        entities=[beast],
        floor=SMALL,
        mods=[mod(rigs.critter(100, 180, travel=0.6))],
    )
    assert player.run("wait 2; trace 0 12 0.5 0 6 0.5")[0]["pos"] == pytest.approx((0, 9.15, 0.5), abs=0.02)
    assert not player.run("trace 0 12 0.9 0 6 0.9")[0]["hit"]
    events = player.events(
        "lua game.alert('beast'); wait 70; save hunting; wait 170", "hit", "shot", "callout"
    )
    assert events and {(each["kind"], each["target"], each["by"]) for each in events} == {
        ("hit", "player", "beast")
    }
    assert math.dist(skin_of(player, "beast").mean(axis=0)[:2], player.actor("beast")["pos"][:2]) < 0.6
    assert player.run("dump hash") == player.run("load hunting; wait 170; dump hash")[-1:]
    player.run("lua game.hurt('beast', 40); wait 70")
    heights = skin_of(player, "beast")[:, 2]
    assert player.sim.state.creatures[-1].anim.is_at_rest
    assert heights.min() == pytest.approx(0, abs=0.03) and heights.max() < 0.4


def test_clips_are_named_where_they_cannot_be_guessed_and_a_soldier_fights_a_beast(play, mod):
    model = rigs.critter(names=("one", "two"))
    model.clips.append(rigs.Clip("three", 0.5, [rigs.turning("a", 0.5, (0, 0, 0), (0, 0, 90), (0, 0, 180))]))
    folder = mod(model, '[beast]\nidle = "one"\nwalk = "two"\ndie = "three"\nsize = 2.4\ndamage = 1\n')
    cast = [
        entity("npc_beast", at=(0, 12, 0), angle=270, targetname="beast"),
        entity("npc_squadmate", at=(2, 1, 0), angle=90),
    ]
    player = play(entities=cast, floor=SMALL, mods=[folder])
    assert np.ptp(skin_of(player, "beast")[:, 1]) == pytest.approx(2.4, abs=0.01)
    assert [each["target"] for each in player.events("wait 300", "death")] == ["beast"]
    assert player.sim.state.creatures[1].beast.action.current.clip == "three"


@pytest.mark.parametrize(
    ("names", "more", "complaint"),
    [
        (("one", "two"), "", "no humanoid"),
        (("one", "two"), "", "under [beast], name one of one, two"),
        (("Rest", "Walk"), '[beast]\nrun = "wlak"', "no clip 'wlak'; did you mean 'walk'?"),
        (("Rest", "Walk"), 'weapon = "uzi"', "a beast only bites"),
        (("Rest", "Walk"), '[beast]\nsounds = "wolf"', "no sound 'wolf_alert'"),
    ],
)
def test_check_says_why_a_model_is_no_beast(mod, names, more, complaint):
    report = inspect(File.on_disk(mod(rigs.critter(names=names), more) / "config/enemies/beast.toml"))
    assert complaint in " ".join([*report.errors, *report.warnings])


def test_check_knows_a_beasts_clips_in_a_script(mod):
    folder = mod(rigs.critter(names=("Howl", "Walk")))
    script = (
        "for _, each in ipairs(game.actors()) do game.perform(each, 'Howl') game.perform(each, 'Hwol') end"
    )
    report = inspect(File.on_disk(write_mod(folder, {"scripts/moon.lua": script}) / "scripts/moon.lua"))
    (complaint,) = [*report.errors, *report.warnings]
    assert "no clip 'Hwol'" in complaint


def test_the_fox_needs_only_its_model_named(play, mod, public_data):
    folder = mod(rigs.critter())
    shutil.copy(public_data / "gltf/Fox.glb", folder / "models/beast.glb")
    player = play(
        entities=[entity("npc_beast", at=(0, 8, 0), angle=270, targetname="fox")], floor=SMALL, mods=[folder]
    )
    model = beast_model(player.sim, player.sim.state.creatures[1])
    assert model.clips == {"idle": "Survey", "walk": "Walk", "run": "Run"} and 1 < model.size < 2
    assert player.run("wait 1; trace 0 5 0.6 0 9 0.6")[0]["zone"] == "head"
    assert player.events("wait 180", "hit")[0]["by"] == "fox"


def test_the_kennels_are_won_by_fetching_the_key_from_the_dogs_collar(tmp_path):
    mod = ROOT / "examples/kennels"
    player = Player(mod / "maps/kennels.map", tmp_path, mods=[mod])
    player.run(
        "setpos -2.3 -1.6 0; lookat -2.45 0 1.35; +use; wait 2; -use; setpos 0 -2 0; setang 0; wait 160"
    )
    assert player.after("+forward; wait 80; -forward")["pos"][1] > 2
    assert player.events("lua game.alert('rex'); wait 170", "hit", "pickup")[-1]["by"] == "rex"
    for _ in range(12):
        x, y, z = player.actor("rex")["pos"]
        player.run(f"lookat {x} {y} {z + 0.55}; +attack; wait 2; -attack; wait 12")
    x, y, _ = player.entity("tag", "wait 40")["pos"]
    assert player.actor("rex")["action"] == "dead"
    assert (
        player.run(f"setpos {x} {y} 0; wait 3; setpos -2 -2.5 0; wait 180; dump mission")[-1]["status"]
        == "won"
    )
    player.game.close()
