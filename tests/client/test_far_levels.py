"""People and weapons that are a few pixels across."""

import numpy as np
import pytest

from mozu.client.render.far_levels import load_with_far_levels
from mozu.core.content.mounts import content
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays


def stops(meshes, starts, ends):
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes]).astype(float)
    return cast_rays(build_bvh(corners), starts, ends).triangles >= 0


@pytest.mark.parametrize("name", ["people/soldier", "weapons/ak47"])
def test_a_far_level_has_few_vertices_and_the_same_outline_to_within_its_error(name):
    detailed = load_with_far_levels(content(f"models/{name}.bam"))
    (low, high), chance = detailed.model.bounds(), np.random.default_rng(1)
    points, ways = chance.uniform(low - 0.05, high + 0.05, (8000, 3)), chance.normal(size=(8000, 3))
    rays = points - 9 * ways, points + 9 * ways
    whole = stops(detailed.model.meshes, *rays)
    far = [level for level in detailed.coarser if level.meshes[0].name == "far"]
    assert len(far) >= 2 and len(far[-1].meshes[0].positions) < 250
    for level in far:
        shown = stops(level.meshes, *rays)
        assert shown.sum() == pytest.approx(whole.sum(), rel=0.12)
        missed = [each[whole & ~shown].repeat(60, axis=0) for each in rays]
        nudges = chance.uniform(-0.57, 0.57, missed[0].shape) * level.error
        are_near = stops(level.meshes, missed[0] + nudges, missed[1] + nudges).reshape(-1, 60).any(axis=1)
        assert are_near.mean() > 0.95
