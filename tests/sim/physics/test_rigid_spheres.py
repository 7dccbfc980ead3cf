import numpy as np
import pytest

from mozu.sim.physics.rigid_spheres import part_poses, predict_spheres, step_spheres
from mozu.sim.state.physics import one_sphere
from scenes import box, entity, ramp, room, wall_between

RADIUS = 0.04


def ball(position, velocity=(0, 0, 0), bounce=0.3, friction=0.7):
    sphere = one_sphere(position, RADIUS, bounce, friction)
    sphere["velocity"] = velocity
    return sphere


def tree_of(player):
    return player.sim.level.collision.bvh


def path(bvh, sphere, ticks):
    return np.array([predict_spheres(bvh, sphere, 1) or sphere["position"][0].copy() for _ in range(ticks)])


def test_a_dropped_sphere_bounces_lower_each_time_and_falls_asleep(play):
    sphere = ball((0, 5, 2 + RADIUS), bounce=0.5)
    heights = path(tree_of(play()), sphere, 240)[:, 2] - RADIUS
    peaks = heights[1:-1][(heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:])]
    assert peaks[:2] == pytest.approx([0.5, 0.125], abs=0.04)
    assert sphere["is_asleep"][0]
    assert set(heights[-60:]) == {heights[-1]}
    assert heights[-1] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("degrees", "stays"), [(25, True), (42, False)])
def test_friction_holds_it_on_a_gentle_slope_only(play, degrees, stays):
    sphere = ball((0, 6, 2 * np.tan(np.radians(degrees)) + 0.06))
    assert (path(tree_of(play(ramp(4, degrees))), sphere, 300)[-1, 1] > 5.9) == stays
    assert sphere["is_asleep"][0]


def test_no_speed_or_angle_takes_it_out_of_a_room_with_paper_walls(play):
    wedge = wall_between((-2, -2), (2, -1.7), 0.01) + wall_between((2, 2), (1.8, -2), 0.01)
    bvh = tree_of(play(room((-2, -2, 0), (2, 2, 3), thickness=0.01), wedge))
    random = np.random.default_rng(1)
    velocities = random.normal(size=(400, 3)) * random.choice([3, 20, 300], (400, 1))
    corners = [(x * 40, y * 40, z * 30) for x in (-1, 0, 1) for y in (-1, 0, 1) for z in (-1, 0, 1)]
    spheres = np.concatenate([ball((0, 0, 1.5), each, bounce=0.6) for each in (*velocities, *corners)])
    predict_spheres(bvh, spheres, 600)
    assert (np.abs(spheres["position"][:, :2]) <= 2 - RADIUS + 1e-3).all()
    assert spheres["position"][:, 2] == pytest.approx(RADIUS, abs=1e-3)
    assert spheres["is_asleep"].all()


def test_it_slides_over_the_seams_of_a_tiled_floor_as_over_one_slab(play):
    tiles = "".join(box((x, y / 2, -1), (x + 1, y / 2 + 0.5, 0)) for x in (-1, 0) for y in range(-2, 30))
    slides = [
        path(tree_of(each), ball((0, 0, RADIUS), (0, 8, 0), friction=0.3), 200)
        for each in (play(), play(floor=tiles))
    ]
    assert slides[1] == pytest.approx(slides[0], abs=2e-3)
    assert slides[1][-1, 1] == pytest.approx(8**2 / (2 * 0.3 * 9.81), rel=0.03)


def test_an_edge_deflects_it(play):
    sphere = ball((0, 4 - RADIUS / 2, 2))
    assert path(tree_of(play(box((-1, 4, 0), (1, 5, 1)))), sphere, 120)[-1] == pytest.approx(
        (0, 3.3, RADIUS), abs=0.5
    )
    assert sphere["position"][0, 1] < 3.8


@pytest.fixture
def shelf(play):
    """A BVH whose part 1 is a shelf, with one sphere asleep on it and another on the floor beside it."""
    bvh = tree_of(play(entities=[entity("func_wall", box((-1, 4, 0), (1, 5, 1)), targetname="shelf")]))
    bvh = bvh._replace(roots=bvh.roots.copy(), placements=bvh.placements.copy())
    spheres = np.concatenate([ball((0, 4.5, 1.1)), ball((0, 5.5, 0.1))])
    predict_spheres(bvh, spheres, 60)
    assert spheres["is_asleep"].all()
    return bvh, part_poses(bvh), spheres


def test_it_wakes_and_falls_when_what_it_lies_on_goes(shelf):
    bvh, poses, spheres = shelf
    bvh.roots[1] = -1
    for _ in range(120):
        step_spheres(bvh, poses, spheres)
    assert spheres["position"][0] == pytest.approx((0, 4.5, RADIUS), abs=1e-3)


@pytest.mark.parametrize("motion", [(0, 0, 0.08), (0, 0, -0.012), (0.05, 0, 0)])
def test_it_rides_on_a_moving_part(shelf, motion):
    bvh, poses, spheres = shelf
    for _ in range(60):
        bvh.placements[1, :3] += motion
        step_spheres(bvh, poses, spheres)
    assert spheres["position"][0] == pytest.approx((0, 4.5, 1 + RADIUS) + 60 * np.array(motion), abs=2e-3)
    assert spheres["position"][1] == pytest.approx((0, 5.5, RADIUS), abs=1e-3)


@pytest.mark.parametrize("step", [0.02, 0.12])
def test_a_moving_part_pushes_it_along(shelf, step):
    bvh, poses, spheres = shelf
    for _ in range(60):
        bvh.placements[1, 1] += step
        step_spheres(bvh, poses, spheres)
    assert spheres["position"][1, 1] >= 5 + 60 * step


def test_a_moving_part_never_squeezes_it_through_a_wall(play):
    door = entity("func_wall", box((-1, 4, 0), (1, 4.2, 2)), targetname="door")
    bvh = tree_of(play(box((-2, 5, 0), (2, 5.01, 2)), entities=[door]))
    bvh = bvh._replace(placements=bvh.placements.copy())
    poses, sphere = part_poses(bvh), ball((0, 4.6, RADIUS))
    for step in [0.05] * 16 + [0.0] * 10 + [-0.05] * 16:
        bvh.placements[1, 1] += step
        step_spheres(bvh, poses, sphere)
    assert sphere["position"][0, 1] < 5
    assert sphere["position"][0, 2] > 0
