"""The occlusion's depth picture, against rays."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mozu.client.render.box_tree import box_tree
from mozu.client.render.occlusion import OcclusionCuller
from mozu.formats.transforms import unit
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.level.scenery.faces import Occluders


def looking_at(quads):
    """From the origin along +Y. quads: (quads, 4, 3), anticlockwise from the front."""
    quads = np.array(quads, float)
    normals = unit(np.cross(quads[:, 1] - quads[:, 0], quads[:, 2] - quads[:, 0]))
    spans = 4 * np.arange(len(quads))[:, None] + (0, 4)
    planes = np.column_stack([normals, (normals * quads[:, 0]).sum(axis=1)])
    occlusion = OcclusionCuller(Occluders(quads.reshape(-1, 3), spans, planes))
    occlusion.look(np.zeros(3), np.eye(3), (1.0, 0.6))
    return occlusion


def panel(left, right, low, high, y=5.0):
    return [(left, y, low), (right, y, low), (right, y, high), (left, y, high)]


BEHIND = np.array([[(-1.0, 8, -1), (1, 9, 1)]])


def test_faces_that_meet_or_overlap_hide_as_one_does():
    assert looking_at([panel(-3, 0.03, -3, 3), panel(0.03, 3, -3, 0.2), panel(0.03, 3, 0.2, 3)]).hides(BEHIND)
    assert looking_at([panel(-3, 0.031, -3, 3), panel(0.03, 3, -3, 3, y=6.0)]).hides(BEHIND)


def test_a_slit_or_a_pinhole_a_tenth_of_a_millimetre_wide_hides_nothing():
    sides = [panel(-3, 0.03, -3, 3), panel(0.0301, 3, -3, 3)]
    assert not looking_at(sides).hides(BEHIND)
    assert not looking_at([*sides, panel(-1, 1, -3, 0.05), panel(-1, 1, 0.0501, 3)]).hides(BEHIND)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_no_ray_goes_further_than_its_block_says(seed):
    random = np.random.default_rng(seed)
    middles, across, up = random.normal(0, 1, (3, 60, 1, 3)) * np.reshape([4, 1.5, 1.5], (3, 1, 1, 1))
    quads = middles + (0, 5, 0) + across * [[-1], [1], [1], [-1]] + up * [[-1], [-1], [1], [1]]
    to_way, blocks = looking_at(quads).sight_lines()
    assert (blocks > 0).any()
    lines, columns = np.repeat(np.nonzero(blocks), 12, axis=1)
    within = random.uniform(-0.499, 0.499, (2, len(lines)))
    ways = (to_way @ np.array([columns + within[0], lines + within[1], np.ones(len(lines))])).T
    bvh = build_bvh(np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]]))
    assert (cast_rays(bvh, 0 * ways, 1.001 * ways / blocks[lines, columns, None]).triangles >= 0).all()


def test_a_tree_of_boxes_finds_those_that_show_when_each_is_tried_alone():
    random = np.random.default_rng(1)
    occlusion = looking_at([panel(-4, 0.5, -3, 3), panel(2, 9, -1, 3, y=9.0)])
    lows = [random.normal(0, 20, 3) + random.normal(0, 6, (count, 3)) for count in [1, 2, 60] * 20]
    groups = [np.stack([low, low + 1.0], axis=1) for low in lows]
    tree, leaves = box_tree(groups, are_thorough := np.arange(len(groups)) % 2 == 0)
    alone = [~occlusion.hides(boxes) for boxes in groups]
    asked = np.repeat(are_thorough, [len(boxes) for boxes in groups])
    for _ in range(2):  # the second time with hints
        seen, nodes = np.zeros(len(groups), bool), np.zeros(len(tree.boxes), bool)
        occlusion.look_for(tree, seen, nodes)
        assert seen.tolist() == [each.any() for each in alone] and 5 < seen.sum() < 40
        assert np.array_equal(nodes[leaves][asked], np.concatenate(alone)[asked])


def test_a_wall_that_hid_nothing_hides_again_soon_after_it_is_needed_and_at_once_if_the_eye_rests():
    def stepped_out():
        occlusion = looking_at([panel(-9, 9, -9, 9), panel(-0.3, 0.3, -0.3, 0.3, y=0.2)])
        occlusion.look(np.array([0.8, 0.0, 0.0]), np.eye(3), (1.0, 0.6))
        assert not occlusion.hides(BEHIND)
        return occlusion

    resting, walking = stepped_out(), stepped_out()
    resting.look(np.array([0.8, 0.0, 0.0]), np.eye(3), (1.0, 0.6))
    for step in range(1, 8):
        walking.look(np.array([0.8, 0.0, 0.001 * step]), np.eye(3), (1.0, 0.6))
    assert resting.hides(BEHIND) and walking.hides(BEHIND)
