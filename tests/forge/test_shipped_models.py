from pathlib import Path

import numpy as np
import pytest

from mozu.core.files import File
from mozu.formats.images import image_size
from mozu.formats.models import read_model
from mozu.geometry.rays import cast_rays
from mozu.geometry.tree import build_tree

ROOT = Path(__file__).resolve().parents[2]
MODELS = sorted(ROOT.glob("models/*/*.bam"))
WEAPONS = [path for path in MODELS if path.parent.name == "weapons"]


def named(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@named(MODELS)
def test_a_shipped_model_loads_and_all_but_its_bulbs_is_textured(path):
    model = read_model(File.on_disk(path))
    assert model.triangle_count and not model.warnings
    for mesh in model.meshes:
        assert any(mesh.finish.glow) or min(image_size(mesh.finish.color_map)) >= 128
        assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1, abs=0.01)


@named(WEAPONS)
def test_a_weapon_has_its_markers_and_is_held_at_its_origin(path):
    markers = {marker.name: marker.position for marker in read_model(File.on_disk(path)).markers}
    assert markers.keys() >= {
        "sight_front",
        "sight_rear",
        "muzzle",
        "eject",
        "grip_left",
        "grip_right",
        "butt",
    }
    assert markers["grip_right"] == pytest.approx((0, 0, 0), abs=1e-6)
    assert markers["butt"][1] < 0 < markers["muzzle"][1]


def test_the_rifles_post_ends_on_the_sight_line_and_is_seen_through_the_notch():
    rifle = read_model(File.on_disk(ROOT / "models/weapons/ak47.bam"))
    markers = {marker.name: np.array(marker.position) for marker in rifle.markers}
    rear, front = markers["sight_rear"], markers["sight_front"]
    tree = build_tree(np.concatenate([mesh.positions[mesh.triangles] for mesh in rifle.meshes], dtype=float))
    above, below, beside = np.array([(0, 0, 0.2), (0, 0, -0.2), (4, 0, -0.2)]) / 1000
    eyes = 2 * rear - front + np.array([above, below, beside])
    distances, triangles, _ = cast_rays(tree, eyes, eyes + 4 * (front - rear), -1)
    assert triangles[0] < 0
    assert distances[1:] == pytest.approx(np.linalg.norm(front - rear) * np.array([2, 1]), abs=0.002)
