from pathlib import Path

import numpy as np
import pytest

from mozu.core.content.files import File
from mozu.formats.images import image_size
from mozu.formats.model_loader import read_model

ROOT = Path(__file__).resolve().parents[2]
MODELS = sorted(ROOT.glob("models/*/*.bam"))


def named(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@named(MODELS)
def test_a_shipped_model_loads_and_all_but_its_bulbs_and_lenses_is_textured(path):
    model = read_model(File.on_disk(path))
    assert model.triangle_count and not model.warnings
    for mesh in model.meshes:
        is_glass = any(mesh.pbr.glow) or mesh.name == "lens"
        assert is_glass or min(image_size(mesh.pbr.color_map)) >= 128
        assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1, abs=0.01)
