"""The paths that a graphics card takes, and macOS's core profile.

Mesa is told to give a card's name, so the game does nothing that it does for software.
"""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from client.test_drawn_materials import board
from offscreen import PLAIN, SIZE, Watcher
from scenes import box, entity, mozu, write_level
from terrains import blank_cells, terrain

SETTINGS = (*PLAIN, "r_antialias=4", "r_bloom=on", "r_hud=on", "r_viewmodel=on", "r_anisotropy=1")
PROFILES = {"compatibility": "", "core": "gl-version 3 2\ngl-forward-compatible true\n"}
VIEWS = {
    "shaded": "ignoreall; give sniper; spawn npc_soldier 15 8 2 180; d_hitboxes; wait 90",
    "scope": "setang -20 -12; +aim; wait 60",
    "fixed": "-aim; setang 0 0; r_pipeline fixed; wait 60; +attack; wait 2",
}


@pytest.fixture(scope="module")
def level(tmp_path_factory):
    """Ground, a lake, trees, fog, a lamp, a wall and props: something for every shader of a level."""
    folder = tmp_path_factory.mktemp("card")
    heights, objects = np.full((33, 33), 2.0), blank_cells(32, 32)
    heights[21:], objects[12, 20, 0] = 0, 9
    board(folder / "board.gltf")
    entities = [
        entity("misc_model", at=(10, 8.5, 3), angle=90, model="board.gltf"),
        terrain(folder, "a", heights, objects=objects),
        terrain(folder, "b", np.zeros((2, 4)), at=(0, 20, 1.5), cell=11, water=1),
        entity("light", at=(13, 8, 3)),
        entity("misc_model", at=(18, 7, 2), model="models/props/barrel.bam"),
    ]
    start, wall = entity("info_player_start", at=(16, 3, 3), angle=90), box((10, 9, 2), (14, 10, 5), "brick")
    return write_level(folder, wall, entities=entities, floor="", start=start, fog="linear 160 1900")


@pytest.fixture(scope="module")
def in_software(level):
    watcher = Watcher(level, level.parent / "user", 1, (), SETTINGS)
    pictures = {name: watcher.picture(view) for name, view in VIEWS.items()}
    watcher.close()
    watcher.game.close()
    return pictures


@pytest.mark.parametrize("profile", PROFILES)
def test_a_card_draws_what_software_does(in_software, level, tmp_path, profile):
    (tmp_path / "config.prc").write_text(f"gl-check-errors true\n{PROFILES[profile]}")
    commands = "; ".join(f"{view}; screenshot {tmp_path / name}.png" for name, view in VIEWS.items())
    settings = [word for each in (*SETTINGS, "resolution={}x{}".format(*SIZE)) for word in ("--set", each)]
    arguments = "--offscreen", "--seed", 1, "--map", level, *settings, "-c", commands
    result = mozu(*arguments, folder=tmp_path, force_gl_renderer="GeForce")
    assert result.returncode == 0 and "force_gl_renderer overridden" in result.stderr
    assert "error" not in result.stderr and "shader" not in result.stderr
    for name, wanted in in_software.items():
        difference = np.abs(np.asarray(Image.open(tmp_path / f"{name}.png")) - wanted)
        assert wanted.std() > 20 and difference.mean() < (1 if name == "fixed" else 0.1), name


def test_macos_smooths_edges_without_msaa_which_its_driver_cannot_resolve_with_a_stencil(watch, monkeypatch):
    monkeypatch.setattr("mozu.client.render.post_process.sys", SimpleNamespace(platform="darwin"))
    player = watch(box((-1, 3, 0), (1, 4, 9)), floor=box((-4, -4, -1), (4, 4, 0)))
    sharp, smooth = player.picture("setang 0 35"), player.picture("r_antialias 4")
    properties = player.scene.post_process.buffer.get_fb_properties()
    assert properties.multisamples == 0 and properties.stencil_bits == 8
    assert (np.abs(smooth - sharp).max(axis=2) > 10).sum() > 100 and np.abs(smooth - sharp).mean() < 3
