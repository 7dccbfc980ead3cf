from functools import cache
from pathlib import Path

import numpy as np
import pytest

from mozu.core.content.files import File
from mozu.formats.model_loader import read_model
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays

ROOT = Path(__file__).resolve().parents[2]
WITH_IRON_SIGHTS = ("pistol", "pistol_suppressed", "uzi", "ak47", "g36c", "lmg", "shotgun", "rocket")
WITH_OPTICS = ("m16a2", "sniper")
GUNS = WITH_IRON_SIGHTS + WITH_OPTICS
WEAPONS = (*GUNS, "club", "grenade", "claymore", "mine", "flare", "smoke", "flashbang", "stone", "binoculars")
MARKERS = {"sight_front", "sight_rear", "muzzle", "eject", "grip_left", "grip_right", "butt"}
FORWARD = np.array([0.0, 1.0, 0.0])


@cache
def weapon(name):
    return read_model(File.on_disk(ROOT / f"models/weapons/{name}.bam"))


def markers(name):
    return {marker.name: np.array(marker.position) for marker in weapon(name).markers}


def distances_ahead(name, eyes):
    """From each eye to the weapon, along its bore; infinite where nothing is in the way."""
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in weapon(name).meshes], dtype=float)
    distances, triangles, _ = cast_rays(build_bvh(corners), eyes, eyes + 2 * FORWARD, -1)
    return np.where(triangles < 0, np.inf, distances)


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_has_its_markers_and_is_held_at_its_origin(name):
    assert markers(name).keys() >= MARKERS
    assert markers(name)["grip_right"] == pytest.approx((0, 0, 0), abs=1e-6)


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_points_along_y_and_has_its_moving_parts(name):
    places = markers(name)
    sight_line = places["sight_front"] - places["sight_rear"]
    assert sight_line / np.linalg.norm(sight_line) == pytest.approx(FORWARD, abs=1e-6)
    assert places["butt"][1] < 0 < places["muzzle"][1]
    moved = {weapon(name).joints[joint].name for joint in np.unique(weapon(name).meshes[0].joints[:, 0])}
    assert moved >= {"body", "magazine", "bolt", "trigger", "selector"}


@pytest.mark.parametrize("name", WITH_IRON_SIGHTS)
def test_the_post_ends_on_the_sight_line_and_is_seen_through_the_rear_sight(name):
    rear, front = markers(name)["sight_rear"], markers(name)["sight_front"]
    eye = rear - 0.5 * FORWARD
    above, below = distances_ahead(name, eye + np.array([(0, 0, 0.0002), (0, 0, -0.0002)]))
    assert above == np.inf
    assert below == pytest.approx(front[1] - eye[1], abs=0.002)

    for side in (-1, 1):
        beside = distances_ahead(
            name, eye + [(side * x, 0, -0.001) for x in np.arange(0.0025, 0.009, 0.0005)]
        )
        assert beside[:3].min() > 1  # there is daylight between the post and the rear sight
        assert beside.min() == pytest.approx(0.5, abs=0.002)


@pytest.mark.parametrize("name", WITH_OPTICS)
def test_an_optics_lens_is_a_disc_about_the_rear_sight_that_nothing_hides(name):
    (lens,) = [mesh for mesh in weapon(name).meshes if mesh.name == "lens"]
    centre = markers(name)["sight_rear"]
    rim = lens.positions - centre
    assert np.linalg.norm(rim[:, [0, 2]], axis=1) == pytest.approx(0.018, abs=1e-5)
    assert distances_ahead(name, centre + 0.98 * rim - 0.5 * FORWARD) == pytest.approx(0.5, abs=1e-5)
