"""What is worked out at load so that a frame need not: who casts, and which lamps reach a surface."""

import numpy as np

from mozu.core.content.files import File
from mozu.level.scenery.scenery import load_scenery
from scenes import box, entity, write_level

GROUND = box((-8, -8, -1), (8, 8, 0))


def scenery_of(folder, *brushes, **options):
    return load_scenery(File.on_disk(write_level(folder, *brushes, floor=GROUND, **options)))


def test_what_stands_in_the_shade_of_a_roof_casts_nothing_unless_the_roof_can_go(tmp_path):
    roof, posts = box((-4, -4, 3), (0, 4, 3.2)), [box((x, 1, 0), (x + 0.2, 1.2, 1)) for x in (-2, 2)]

    def casting_posts(scenery):
        points = np.concatenate([caster.positions for caster in scenery.casters])
        return set(points[np.isclose(points[:, 2], 1), 0].round().tolist())

    assert casting_posts(scenery_of(tmp_path, roof, *posts, sun="0 89")) == {2}
    breakable = entity("func_breakable", roof)
    assert casting_posts(scenery_of(tmp_path, *posts, name="b", entities=[breakable], sun="0 89")) == {-2, 2}


def test_a_thin_walls_two_faces_each_list_only_the_lamp_on_their_own_side(tmp_path):
    lamps = [entity("light", at=(x, 0, 1.5)) for x in (-2, 2)]
    scenery = scenery_of(tmp_path, box((0, -2, 0), (0.1, 2, 3), "brick"), entities=lamps, sun="off")
    wall, lists = next(each for each in scenery.batches if "brick" in each.mesh.name), scenery.lamp_lists
    for side, lamp in ((-1, 0), (1, 1)):
        corners = next(each for each in wall.mesh.triangles if wall.mesh.normals[each[0], 0] == side)
        column, row = (wall.baked[corners].mean(axis=0) * scenery.texel_lamps.shape[::-1]).astype(int)
        number = scenery.texel_lamps[row, column]
        assert lists[lists[number] : lists[number + 1]].tolist() == [lamp]
