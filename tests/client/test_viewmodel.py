from dataclasses import replace

import numpy as np
import pytest

from mozu.core.content.mounts import content
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Model, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import compose, moved_mesh
from mozu.geometry.quaternions import from_angles

SHOWN = ("r_viewmodel=on",)


def furthest_sight(player, commands=""):
    sights = player.run(f"{commands}; dump sights")[-1]
    return np.abs([sights["front"], sights["rear"]]).max()


def changed(before, after):
    """The rows and columns of the pixels that differ plainly."""
    return np.nonzero(np.abs(after.astype(int) - before).max(axis=2) > 24)


def test_sights_are_drawn_where_dump_sights_says_and_aim_at_the_centre_at_any_fov_and_aspect(watch):
    player = watch(settings=SHOWN)
    plain = player.picture("give ak47; wait 45")
    right, down = player.run("dump sights")[-1]["front"]
    rows, columns = changed(plain, player.picture("d_markers"))
    height, width, _ = plain.shape
    assert np.hypot(columns - width / 2 - right, rows - height / 2 - down).min() < 1.5
    assert furthest_sight(player) > 10
    assert furthest_sight(player, "+aim; wait 15") < 1
    player.resize(420, 120)
    assert furthest_sight(player, "fov 120; wait 1") < 1


def test_camera_motion_0_keeps_the_view_level_while_the_m16s_bolt_is_checked(watch):
    player = watch()
    player.run("give m16a2; wait 45")
    player.sim.player.gun.ammo = 0
    player.run("+reload; wait 150")
    assert player.scene.viewpoint.camera.get_r() > 2
    player.run("camera_motion 0; wait 1")
    assert player.scene.viewpoint.camera.get_r() == pytest.approx(0)


def test_a_mods_static_glb_is_held_and_aimed_with_another_weapons_clips(watch, tmp_path):
    rifle, sideways = (
        load_model(content("models/weapons/g36c.bam")),
        compose((0, 0, 1), from_angles(-90, 0, 0)),
    )
    red = PbrMaterial(color=(1.0, 0.0, 0.0, 1.0))
    static = Model(
        [replace(moved_mesh(mesh, sideways), pbr=red, joints=None, weights=None) for mesh in rifle.meshes],
        markers=[
            replace(m, joint=-1, position=tuple((sideways @ (*m.position, 1))[:3])) for m in rifle.markers
        ],
    )
    mod = tmp_path / "mod"
    for folder in ("models/weapons", "config/weapons"):
        (mod / folder).mkdir(parents=True)
    (mod / "models/weapons/red.glb").write_bytes(write_glb(static))
    ak47 = content("config/weapons/ak47.toml").text()
    (mod / "config/weapons/red.toml").write_text(ak47.replace("weapons/ak47.bam", "weapons/red.glb"))

    player = watch(settings=SHOWN, mods=[mod])
    picture = player.picture("give red; wait 45").astype(int)
    rows, columns = np.nonzero(picture[..., 0] > 2 * picture[..., 1:].max(axis=2) + 20)
    assert 1000 < len(rows) < 0.085 * picture[..., 0].size
    assert columns.min() > picture.shape[1] / 2
    assert furthest_sight(player, "+aim; wait 15") < 1
