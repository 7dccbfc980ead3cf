import numpy as np

from mozu.sim.columns import Columns
from mozu.sim.proximity import near_boxes, near_line
from mozu.sim.state.bodies import BODY, no_bodies, with_another


def test_chosen_columns_of_bodies_come_flat():
    bodies = with_another(with_another(no_bodies(), (1, 2, 3)), (4, 5, 6))
    bodies["grips_from"][1] = 77
    rows = Columns(BODY, "position", "floor", "grips_from", "is_solid").of_each(bodies)
    assert list(rows) == [(1, 2, 3, 3, 0, True), (4, 5, 6, 6, 77, True)]


def test_points_are_near_a_line_beside_it_and_round_its_ends():
    points = np.array([(0.9, 5, 0), (1.1, 5, 0), (0, -0.9, 0), (0, -1.1, 0), (0, 10.9, 0), (0.8, 10.8, 0)])
    assert near_line(points, (0, 0, 0), (0, 1, 0), 10, 1) == [0, 2, 4]


def test_a_point_is_near_a_box_along_every_axis():
    boxes = np.array([[(0, 0, 0), (1, 1, 1)], [(3, 0, 0), (4, 1, 1)]], float)
    points = np.array([(2, 2, 2), (-1, 0, 0), (2, 0, 2.1)])
    assert near_boxes(points, boxes, 1) == [[0, 0], [0, 1], [1, 0]]
