import numpy as np

from mozu.geometry.bvh import build_bvh, with_added_part
from mozu.geometry.raycast import cast_rays


def test_grafted_parts_meet_rays_as_they_would_had_they_been_built_in():
    random = np.random.default_rng(1)
    corners = random.uniform(-5, 5, (700, 1, 3)) + random.normal(size=(700, 3, 3))
    whole, bvh = build_bvh(corners, None, [300, 100, 297, 3]), build_bvh(corners[:400], None, [300, 100])
    for part in (corners[400:697], corners[697:]):
        bvh = with_added_part(bvh, part, np.full(len(part), 255, np.uint8))
    whole.placements[2, 0] = bvh.placements[2, 0] = 1.5
    starts, ends = random.uniform(-8, 8, (2, 2000, 3))
    assert np.array_equal(cast_rays(bvh, starts, ends).triangles, cast_rays(whole, starts, ends).triangles)
