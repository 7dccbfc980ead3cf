import math
import pickle
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from panda3d.core import NodePath
from pytest import approx

from mozu.panda import Collision, Crowd, InputError, NavMesh
from panda_scenes import box, card, floor, geom_node, ramp, walled

WEST, EAST = (-3, -2, 0), (3, -2, 0)
MAN = {"radius": 0.35, "height": 1.75, "step": 0.57}


def is_found(scene, start=WEST, goal=EAST, **agent):
    return NavMesh.from_triangles(scene, **agent).path(start, goal).found


@pytest.mark.parametrize(
    ("unit", "far", "up"), [(1, 0, "z"), (0.02, 0, "z"), (100, 0, "z"), (1, 4e8, "z"), (6, -900, "y")]
)
def test_a_path_is_taut_and_clear_at_any_size_and_place_and_with_y_up(unit, far, up):
    def there(points):
        points = np.asarray(points, float) * unit + far
        return points if up == "z" else points[..., [0, 2, 1]] * (1, 1, -1)

    scene, agent = there(walled(1.2)), {name: size * unit for name, size in MAN.items()}
    path = NavMesh.from_triangles(scene, **agent, up=up).path(there(WEST), there(EAST))
    assert path.found and 9.6 < path.length / unit < 10.05
    assert np.abs(np.array(path.points)[[0, -1]] - there([WEST, EAST])).max() < 1e-6 * unit
    collision, chest = Collision.from_triangles(scene, up=up), there((0, 0, 1)) - there((0, 0, 0))
    assert not any(collision.sweep(a + chest, b + chest, 0.3 * unit) for a, b in pairwise(path.points))


@pytest.mark.parametrize("degrees", [0, 17, 45])
@pytest.mark.parametrize(
    ("gap", "wall", "is_open"), [(1.015, 3, True), (0.69, 3, False), (1.015, 0.7, True), (0.55, 0.7, False)]
)
def test_a_gap_is_open_or_shut_as_the_manual_says(degrees, gap, wall, is_open):
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([(c, s, 0), (-s, c, 0), (0, 0, 1)])
    assert is_found(walled(gap, wall) @ turn, WEST @ turn, EAST @ turn) == is_open


def test_a_mouse_goes_under_and_between_where_a_man_and_a_tank_do_not():
    mouse, tank = {"radius": 0.04, "height": 0.06, "step": 0.02}, {"radius": 1.2, "height": 2, "step": 0.3}
    beam = np.concatenate([floor(1), box((-0.1, -1, 0.1), (0.1, 1, 3))])
    assert is_found(beam, (-0.7, 0, 0), (0.7, 0, 0), **mouse)
    assert not is_found(beam, (-0.7, 0, 0), (0.7, 0, 0), **mouse | {"height": 0.12})
    assert is_found(walled(2)) and not is_found(walled(2), **tank) and is_found(walled(3.6), **tank)


@pytest.mark.parametrize("agent", [{}, {"step": 0}, {"radius": 1, "height": 0.5, "step": 0.1}])
def test_a_slope_is_walked_up_to_its_limit_whatever_the_step(agent):
    for degrees, is_walked in ((39, True), (41, False)):
        scene, top = ramp(degrees)
        assert is_found(scene, WEST, (3.5, 0, top), slope=40, **agent) == is_walked


@pytest.mark.parametrize(("step", "is_climbed"), [(0.2, True), (0.17, False)])
def test_stairs_are_climbed_by_the_height_of_each(step, is_climbed):
    stairs = [box((0.25 * n, -5, 0), (5, 5, 0.18 * (n + 1))) for n in range(8)]
    assert is_found(np.concatenate([floor(), *stairs]), WEST, (4, 0, 1.44), step=step) == is_climbed


def test_a_path_is_found_to_the_foot_of_a_wall_but_not_through_it_or_off_the_floor():
    mesh = NavMesh.from_triangles(walled(0)[:, ::-1].reshape(-1, 3).tolist())
    assert mesh.path(WEST, (-0.1, 0, 0)) and mesh.path(WEST, (-5, -5, 1))
    assert not any(mesh.path(WEST, goal) for goal in ((0.1, 0, 0), (-7, 0, 0), (-3, 0, 4), (1e11, 0, 0)))
    assert mesh.path(WEST, EAST).points[-1] == approx((-0.5, -2, 0), abs=0.2)
    assert mesh.nearest((-9, 0, 0)) == approx((-4.65, 0, 0), abs=0.12)
    assert mesh.is_straight(WEST, (-1, 4, 0)) and not mesh.is_straight(WEST, EAST)
    assert all(mesh.random_point(WEST, random.Random(seed)).x < 0 for seed in range(9))


def test_obstacles_come_move_and_go_and_the_drawing_follows_them():
    world = NodePath("world")
    geom_node(world, walled(1.5))
    mesh = NavMesh.from_node(world)
    drawing, open_way = mesh.draw(world), mesh.path(WEST, EAST)
    assert mesh.draw_path(world, open_way).get_tight_bounds()[1][0] == approx(3)
    assert len(NavMesh.from_node(world).polygons) == len(mesh.polygons)
    crate = geom_node(world, box((-0.5, 1.5, 0), (0.5, 2.5, 0.3)))
    piled = [mesh.add_obstacle(crate), *(mesh.add_cylinder((0, 2, 0), 0.6, 1) for _ in range(5))]
    assert drawing.node().get_num_geoms() == 4
    for obstacle in piled[1:]:
        assert not mesh.path(WEST, EAST)
        obstacle.remove()
    assert not pickle.loads(pickle.dumps(mesh)).path(WEST, EAST)
    crate.set_pos(-1.5, -2.2, 0)
    piled[0].update()
    assert mesh.path(WEST, EAST).length > open_way.length
    mesh.remove_obstacle(piled[0])
    mesh.add_box((1, 1, 2), (-1, 3, 3))  # over his head
    assert mesh.path(WEST, EAST) == open_way and drawing.node().get_num_geoms() == 2


def test_what_has_no_navmesh_is_refused_with_its_cause():
    upright = card(NodePath("scene"), 5)
    upright.set_p(90)
    for cause, call in {
        "no walkable floor.*Z up": lambda: NavMesh.from_node(upright),
        "no walkable floor for a radius of 35": lambda: NavMesh.from_triangles(floor(), radius=35),
        "no walkable": lambda: NavMesh.from_triangles(np.zeros((1, 3, 3))),
        "too large": lambda: NavMesh.from_triangles(floor(1e9)),
        "128 floors": lambda: NavMesh.from_triangles([floor(0.5, 2 * n)[0] for n in range(130)]),
        "radius must": lambda: NavMesh.from_node(upright, radius=-1),
        "step must": lambda: NavMesh.from_node(upright, step=math.nan),
        "slope must": lambda: NavMesh.from_node(upright, slope=120),
        "cell must": lambda: NavMesh.from_node(upright, cell=0.01),
    }.items():
        with pytest.raises(InputError, match=cause):
            call()


def test_a_scene_that_is_too_much_for_fine_cells_gets_coarser_ones(monkeypatch):
    monkeypatch.setattr("mozu.panda.baking._QUICK", 2)
    mesh = NavMesh.from_triangles(walled(1.5))
    assert mesh.cell == approx(0.35) and mesh.path(WEST, EAST)


def test_a_public_dungeon_is_walked_with_y_up(public_data):
    rows = [line.split() for line in (public_data / "nav/dungeon.obj").read_text().splitlines() if line]
    vertices = [[float(word) for word in row[1:4]] for row in rows if row[0] == "v"]
    faces = [[int(word.split("/")[0]) - 1 for word in row[1:]] for row in rows if row[0] == "f"]
    indices = [(face[0], *pair) for face in faces for pair in pairwise(face[1:])]
    mesh = NavMesh.from_triangles(vertices, indices, radius=0.6, height=2, step=0.9, up="y")
    path = mesh.path(mesh.nearest((0, 10, 0)), mesh.nearest((20, 16, -75)))
    assert path.found and path.length > 80


@pytest.mark.parametrize("unit", [1, 0.05])
def test_two_files_pass_each_other_in_one_doorway(unit):
    crowd = Crowd(
        NavMesh.from_triangles(walled(1.3) * unit, **{name: size * unit for name, size in MAN.items()})
    )
    places = [np.array((x, y, 0)) * unit for x in (-2, 2) for y in (1, 2, 3)]
    agents = [crowd.add(place) for place in places]
    assert all(agent.go_to(place * (-1, 1, 1)) for agent, place in zip(agents, places, strict=True))
    for _ in range(70):
        crowd.update(0.1)
        assert min(math.dist(a.pos, b.pos) for a, b in combinations(agents, 2)) > 0.6 * unit
    assert np.abs([agent.pos for agent in agents] - np.multiply(places, (-1, 1, 1))).max() < 0.2 * unit


def test_a_crowd_slides_out_of_the_notches_of_slanting_walls():
    rng, boxes = np.random.default_rng(1), []
    for x, y in np.ndindex(4, 4):
        c, s = math.cos(angle := rng.random() * 6), math.sin(angle)
        turn = np.array([(c, s, 0), (-s, c, 0), (0, 0, 1)])
        boxes.append(box((-1, -0.3, 0), (1, 0.3, 3)) @ turn + np.array([3.2 * x - 5, 3.2 * y - 5, 0]))
    crowd = Crowd(NavMesh.from_triangles(np.concatenate([floor(9), *boxes])))
    for y in range(-6, 7):
        for side in (-7.5, 7.5):
            crowd.add((side, y, 0)).go_to((-side, -y, 0))
    crowd.update(8)
    crowd.update(8)
    assert {agent.status for agent in crowd.agents} == {"arrived"}


def test_a_crowd_waits_at_an_obstacle_and_then_gathers_round_one_goal():
    mesh, world = NavMesh.from_triangles(walled(1.5)), NodePath("world")
    crowd, gate = Crowd(mesh), mesh.add_box((-0.2, 1, 0), (0.2, 3, 2))
    agents = [crowd.add(world.attach_new_node("walker")) for _ in range(5)]
    for y, agent in enumerate(agents):
        agent.pos = (-2, y, 0)
        assert not agent.go_to((2, 2, 0))
    crowd.update(2)
    assert {agent.status for agent in agents} == {"blocked"} and max(agent.pos.x for agent in agents) < 0
    gate.remove()
    crowd.remove(agents.pop(0))
    crowd.update(4)
    assert {agent.status for agent in agents} == {"arrived"}
    assert max((agent.node.get_pos() - (2, 2, 0)).length() for agent in agents) < 1.5


def test_one_who_steps_higher_than_he_is_tall_goes_round_walls_and_stays_out_of_the_floor():
    slab, wall = box((-6, -6, -1), (6, 6, 0)), box((-1, -4, 0), (1, 4, 2))
    mesh = NavMesh.from_triangles(np.concatenate([slab, wall]), radius=0.3, height=0.5, step=0.8)
    assert mesh.path(WEST, EAST).length > 7.5
    rng = random.Random(1)
    for x, y, z in (mesh.random_point(WEST, rng) for _ in range(30)):
        assert z == approx(0, abs=1e-6) and (abs(x) > 1 or abs(y) > 4)
