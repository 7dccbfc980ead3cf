import numpy as np
from panda3d.core import GeomVertexArrayData

from mozu.client.render.instance_table import InstanceRow, InstanceTable
from mozu.client.render.lod import error_row
from mozu.client.render.model_geometry import ModelGeometry
from mozu.formats.model import Joint, Mesh, Model, PbrMaterial
from mozu.level.simplify import LodModel


def rod(spots, joints=0):
    """Its middle is at (1, 0, 0.5), and its ends 2 m from there."""
    ends = np.float32([(-1, 0, 0.5), (3, 0, 0.5), (1, 0, 0.5)])
    mesh = Mesh("rod", PbrMaterial(), ends, ends, ends[:, :2], np.int32([[0, 1, 2]]))
    mesh.joints, mesh.weights = np.zeros((3, 4), np.uint8), np.float32([[1, 0, 0, 0]] * 3)
    shape = ModelGeometry.of(LodModel(Model([mesh], [Joint("root", -1)]), []))
    instance = InstanceRow(shape, spots, joints, error_row([0.0]))
    spots.rows["is_cullable"][instance.spot] = True
    return instance


def test_a_spot_follows_its_model_as_that_is_turned_scaled_and_posed():
    spots = InstanceTable()
    turned, *_, posed = [rod(spots, number // 69) for number in range(70)]
    turned.place(np.array([(0, -3, 0, 10), (3, 0, 0, 20), (0, 0, 3, 30), (0, 0, 0, 1)], float))
    assert spots.fit()[[turned.spot, posed.spot]].tolist() == [
        [[4, 17, 25.5], [16, 29, 37.5]],
        [[-1, -2, -1.5], [3, 2, 2.5]],
    ]
    posed.pose(np.array([[(1, 0, 0, 0), (0, 1, 0, 5), (0, 0, 1, 0), (0, 0, 0, 1)]], float))
    assert spots.fit()[posed.spot].tolist() == [[-6, -7, -6.5], [8, 7, 7.5]]


def test_a_spot_that_is_given_back_keeps_nothing_of_its_last_model():
    spots = InstanceTable()
    row = rod(spots).spot
    spots.rows["is_occluded"][row] = spots.rows["is_fading"][row] = True
    spots.give_back(row)
    assert not spots.rows["is_shown"].any()
    assert rod(spots).spot == row
    assert not spots.rows["is_occluded"][row] and not spots.rows["is_fading"][row]


def test_a_level_has_no_geom_until_one_is_asked_for_and_then_only_one():
    corners = np.eye(3, dtype=np.float32)
    mesh = Mesh("sheet", PbrMaterial(), corners, corners, corners[:, :2], np.int32([[0, 1, 2]]))
    held = GeomVertexArrayData.get_independent_lru().get_total_size
    before = held()
    [[(_, geom)]] = ModelGeometry.of(LodModel(Model([mesh]), [])).levels
    assert held() <= before
    assert geom() is geom() and geom().get_vertex_data().get_num_rows() == 3
