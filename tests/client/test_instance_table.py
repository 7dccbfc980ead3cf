import numpy as np

from mozu.client.render.instance_table import InstanceTable, sphere_bounds


def test_a_spot_follows_its_model_as_that_is_turned_and_scaled():
    spots = InstanceTable()
    rows = [spots.take((1.0, 0.0, 0.5, 2.0)) for _ in range(20)]
    turned = np.array([(0, -3, 0, 10), (3, 0, 0, 20), (0, 0, 3, 30), (0, 0, 0, 1)], float)
    spots.move([rows[0], rows[19]], np.array([turned, np.eye(4)]))
    boxes = sphere_bounds(spots.spheres[[rows[0], rows[19]]])
    assert boxes.tolist() == [[[4, 17, 25.5], [16, 29, 37.5]], [[-1, -2, -1.5], [3, 2, 2.5]]]


def test_a_spot_that_is_given_back_keeps_nothing_of_its_last_model():
    spots = InstanceTable()
    row = spots.take((0.0, 0.0, 0.0, 1.0))
    spots.rows["is_occluded"][row] = spots.rows["is_fading"][row] = True
    spots.give_back(row)
    assert not spots.rows["is_shown"].any()
    assert spots.take((0.0, 0.0, 0.0, 1.0)) == row
    assert not spots.rows["is_occluded"][row] and not spots.rows["is_fading"][row]
