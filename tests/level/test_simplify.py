import itertools

import numpy as np

from mozu.core.content.mounts import content
from mozu.geometry.rays import cast_rays
from mozu.geometry.tree import build_tree
from mozu.level.simplify import load_detailed


def test_each_level_of_a_soldier_has_half_the_triangles_and_keeps_his_outline_and_weights():
    soldier = load_detailed(content("models/people/soldier.bam"))
    meshes = [soldier.model.meshes[0], *(level.meshes[0] for level in soldier.coarser)]
    assert len(meshes) >= 5
    assert all(
        len(coarse.triangles) < 0.5 * len(fine.triangles) for fine, coarse in itertools.pairwise(meshes)
    )
    starts = np.mgrid[-0.8:0.8:0.02, 2:3, 0:1.9:0.02].reshape(3, -1).T
    outlines = [
        cast_rays(build_tree(m.positions[m.triangles]), starts, starts * (1, -1, 1)).triangles >= 0
        for m in meshes
    ]
    assert (outlines[3] != outlines[0]).sum() < 0.1 * outlines[0].sum()
    assert np.allclose(meshes[-1].weights.sum(axis=1), 1, atol=1e-3)
