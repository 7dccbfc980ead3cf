import json
import re

import numpy as np
import pytest

from formats.samples import saved
from mozu.app.cli import main
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.images import encode_png
from mozu.formats.model_loader import load_model, read_model
from mozu.level.entities import Entity
from mozu.level.props import Prop
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.factory import entity_classes, unknown_key_warnings
from scenes import ROOT

# As much of TrenchBroom's grammar as is used.
TEXT = r'"[^"\\\n]*"'
CHOICES = rf" =\n\t\[\n(?:\t\t(?:{TEXT}|\d) : {TEXT}\n)+\t\]"
KEY = rf"\t(\w+)\((\w+)\) : {TEXT} : (?:{TEXT}|\d)? : {TEXT}(?:{CHOICES})?\n"
SHAPE = r"size\([-\d ]+,[-\d ]+\)(?: model\(\{.*\}\))?"
CLASS = rf"\n@(SolidClass|PointClass {SHAPE}) color\([\d ]+\) = (\w+) : {TEXT}\n\[\n((?:{KEY})*)\]\n"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """With the example mod, and another that has a height map, a texture and a broken model."""
    folder = tmp_path_factory.mktemp("editor")
    saved(folder / "mods/mine/models/broken.glb", "no model")
    heights = np.zeros((5, 9), np.uint8)
    heights[0, -1] = 255
    for name in ("maps/hill.png", "textures/brick.png"):
        saved(folder / "mods/mine" / name, encode_png(heights))
    places = ["--config-dir", str(folder), "--mod", str(ROOT / "examples/raiders")]
    assert main(["trenchbroom", str(folder), *places]) == 0
    return folder / "games/Mozu"


def classes(installed):
    _comment, text = (installed / "Mozu.fgd").read_text("utf-8").split("\n", 1)
    assert re.sub(CLASS, "", text) == ""
    return {found[2]: (found[1], found[3]) for found in re.finditer(CLASS, text)}


def as_the_editor_shows(preview):
    """It takes a file's z, x and y for its own x, y and z."""
    x, y, z = np.concatenate([mesh.positions for mesh in read_model(File.on_disk(preview)).meshes]).T
    return np.column_stack([-y, x, z])


def test_the_configuration_has_what_version_9_requires(installed):
    config = json.loads((installed / "GameConfig.cfg").read_text())
    assert config["version"] == 9
    assert config.keys() >= {"name", "fileformats", "filesystem", "materials", "entities"}
    assert (installed / config["entities"]["definitions"][0]).is_file()
    assert config["faceattribs"] == {
        "surfaceflags": [],
        "contentflags": [],
        "defaults": {"scale": [0.125] * 2},
    }


def test_the_entity_file_has_every_class_and_only_keys_that_the_game_knows(installed, play):
    written, catalog, level = classes(installed), load_catalog(), play().sim.level
    assert written.keys() == entity_classes(catalog).keys() | {"npc_raider", "npc_robot", "weapon_carbine"}
    level.entities = [
        Entity({"classname": name} | {key: "" for key, _ in re.findall(KEY, written[name][1])})
        for name in entity_classes(catalog)
    ]
    lacking = ("it has no solid brushes", "`model` must name a model")  # as these bare entities do
    assert not [each for each in unknown_key_warnings(level, catalog) if not any(map(each.count, lacking))]


def test_keys_have_types_defaults_and_choices(installed):
    kind, door = classes(installed)["func_door"]
    assert kind == "SolidClass"
    assert 'speed(float) : "Speed" : "100"' in door
    assert 'locked(choices) : "Locked" : 0' in door
    assert {("target", "target_destination"), ("targetname", "target_source")} <= set(re.findall(KEY, door))
    assert '"carbine" : "carbine"' in classes(installed)["npc_soldier"][1]


def test_every_preview_that_is_named_is_installed(installed):
    written = classes(installed)
    paths = [path for shape, _ in written.values() for path in re.findall(r'"(previews/[^"]+\.glb)"', shape)]
    props = re.findall(r'"(models/.+?)" :', written["misc_model"][1])
    assert "previews/models/weapons/carbine.glb.glb" in paths
    assert "models/props/crate.bam" in props
    for path in (*paths, *(f"previews/{name}.glb" for name in props)):
        assert (installed / "assets" / path).is_file()


def test_a_preview_stands_in_the_editor_as_its_model_does_in_the_game(installed):
    file, facing_east = content("models/props/lamp_post.bam"), Entity({"angle": "0"})
    prop = Prop(file, (0, 0, 0), facing_east.heading, 1.0, 0)
    in_game = prop.placed(np.concatenate([mesh.positions for mesh in load_model(file).meshes])) * 32
    shown = as_the_editor_shows(installed / "assets/previews/models/props/lamp_post.bam.glb")
    assert shown == pytest.approx(in_game, abs=1e-3)


def test_a_height_maps_top_right_pixel_is_furthest_along_x_and_y(installed):
    shown = as_the_editor_shows(installed / "assets/previews/maps/hill.png.glb")
    assert shown.min(axis=0) == pytest.approx((0, 0, 0))
    assert shown[shown[:, 2].argmax()] == pytest.approx((8, 4, 1))


def test_only_colour_maps_are_installed_and_a_mods_replaces_the_games(installed):
    names = {path.name for path in (installed / "assets/textures").iterdir()}
    assert names >= {"concrete.jpg", "clip.png", "trigger.png", "sky.png", "brick.png"}
    assert not names & {"brick.jpg", "concrete_normal.jpg", "concrete_orm.jpg", "effects"}


def test_a_folder_that_cannot_be_written_is_an_error(tmp_path, capsys):
    assert main(["trenchbroom", str(saved(tmp_path / "file", "")), "--config-dir", str(tmp_path)]) == 1
    assert "cannot be written" in capsys.readouterr().err
