import json
import math

import numpy as np
import pytest
from direct.actor.Actor import Actor
from panda3d import core
from panda3d.core import NodePath, Point3, Vec3
from panda3d.egg import EggData, load_egg_data
from pytest import approx

from mozu.panda import CharacterController, Collision, InputError, NavMesh
from panda_scenes import box, card, floor, geom_node, ramp, walled


def height_at(scene, x=0.0, y=0.0, **options):
    hit = Collision.from_node(scene, **options).ray((x, y, 50), (x, y, -50))
    return hit and hit.pos.z


def test_a_hit_has_its_place_side_distance_and_node_and_suits_panda3d():
    scene = NodePath("scene")
    lower, upper, collision = card(scene), card(scene, z=2), Collision.from_node(scene)
    down, up = collision.ray(Point3(0, 0, 5), Vec3(0, 0, -5)), collision.ray([0, 0, -1], np.array([0, 0, 9]))
    assert (down.pos, down.normal, down.distance, down.node) == ((0, 0, 2), (0, 0, 1), 3, upper)
    assert (up.normal, up.node) == ((0, 0, -1), lower)
    assert collision.ray((0, 0, 5), (0, 0, 3)) is collision.ray((0, 0, 2), (0, 0, 2)) is None
    lower.set_pos(down.pos + down.normal * 2)
    assert lower.get_pos() - down.pos == Vec3(0, 0, 2) and json.dumps(down.pos) == "[0.0, 0.0, 2.0]"


def test_transforms_above_and_below_mirrors_and_instances_all_count():
    holder = NodePath("world").attach_new_node("holder")
    holder.set_pos_hpr_scale((10, 0, 1), (90, 0, 0), (1, -2, 3))
    scene, shared = holder.attach_new_node("scene"), card(NodePath("elsewhere"), z=1)
    for x in (0, 5):
        shared.instance_under_node(scene, "copy").set_pos(x, 0, x)
    assert [height_at(scene, *at) for at in ((11.9, 0), (10, 5), (10, 1.1))] == [approx(4), approx(19), None]
    assert height_at(scene, 5, 0, relative_to=holder) == approx(6)


@pytest.mark.parametrize(
    ("kind", "indices"),
    [(core.GeomTristrips, (0, 1, 3, 2)), (core.GeomTrifans, None), (core.GeomTriangles, (0, 1, 2, 2, 3, 0))],
)
def test_every_kind_of_triangle_counts_and_no_line_or_point(kind, indices):
    scene, square = NodePath("scene"), np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)])
    geom_node(scene, square, kind, indices)
    for other in (core.GeomLinestrips, core.GeomPoints):
        geom_node(scene, square * 2, other)
    assert [height_at(scene, x, y) for x, y in ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))] == [1] * 4


def test_hidden_nodes_count_but_not_stashed_skipped_or_coarser_ones():
    scene = NodePath("scene")
    card(scene, z=1).hide()
    card(scene, z=2).stash()
    card(scene, z=3).set_tag("mozu-ignore", "")
    skipped, levels = card(scene, z=4), scene.attach_new_node(core.LODNode("levels"))
    for z, switch in ((5, (100, 10)), (0.5, (10, 0))):
        levels.node().add_switch(*switch)
        card(levels, half=3, z=z)
    assert [height_at(scene, x, skip=[skipped]) for x in (0, 2)] == [1, 0.5]


def floor_mesh():
    solid = core.CollisionFloorMesh()
    for corner in ((-1, -1, 2), (1, -1, 2), (0, 1, 2)):
        solid.add_vertex(corner)
    solid.add_triangle(0, 1, 2)
    return solid


@pytest.mark.parametrize(
    "solid",
    [
        core.CollisionBox((0, 0, 1), 1, 1, 1),
        core.CollisionPolygon(*(Point3(x, y, 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))),
        core.CollisionSphere(0, 0, 1, 1),
        core.CollisionCapsule(-3, 0, 1.5, 3, 0, 1.5, 0.5),
        core.CollisionPlane(core.Plane(Vec3(0, 0, 1), Point3(0, 0, 2))),
        floor_mesh(),
    ],
    ids=lambda solid: type(solid).__name__,
)
def test_collision_solids_count_unless_they_are_intangible_or_masked(solid):
    scene = NodePath("scene")
    card(scene)
    (holder := scene.attach_new_node(core.CollisionNode("solid"))).set_z(1)
    holder.node().add_solid(solid)
    assert height_at(scene) == approx(3, abs=0.01)
    assert height_at(scene, mask=core.GeomNode.get_default_collide_mask()) == 0
    holder.node().modify_solid(0).tangible = False
    assert height_at(scene) == 0


def test_a_character_counts_in_its_pose():
    egg = """<Group> man { <Dart> { 1 }
    <VertexPool> v { <Vertex> 0 { -1 -1 0 } <Vertex> 1 { 1 -1 0 } <Vertex> 2 { 0 1 0 } }
    <Polygon> { <VertexRef> { 0 1 2 <Ref> { v } } } <Joint> hip { <VertexRef> { 0 1 <Ref> { v } } } }"""
    (data := EggData()).read(core.StringStream(f"<CoordinateSystem> {{ Z-up }} {egg}".encode()))
    actor = Actor(NodePath(load_egg_data(data)))
    actor.control_joint(None, "modelRoot", "hip").set_z(3)
    assert height_at(actor) == approx(1.5)


@pytest.mark.parametrize(("unit", "far", "up"), [(1, 0, "z"), (1e-4, 0, "z"), (100, 3e8, "y")])
def test_rays_and_sweeps_are_the_same_at_any_size_and_place_and_with_y_up(unit, far, up):
    def there(points):
        points = np.asarray(points, float) * unit + far
        return points if up == "z" else points[..., [0, 2, 1]] * (1, 1, -1)

    collision, close = Collision.from_triangles(there(walled(1)), up=up), {"rel": 0, "abs": 1e-5 * unit}
    ball = collision.sweep(there((-3, 0, 1)), there((3, 0, 1)), 0.5 * unit)
    assert ball.pos == approx(there((-0.6, 0, 1)), **close) and ball.normal == approx((-1, 0, 0))
    assert ball.contact == approx(there((-0.1, 0, 1)), **close)
    assert collision.sweep(there((-3, 2, 1)), there((3, 2, 1)), 0.49 * unit) is None
    capsule = collision.sweep(there((2, 0, 5)), there((2, 0, -5)), 0.3 * unit, 2 * unit)
    assert capsule.distance == approx(4 * unit, **close)
    assert collision.sweep(there((2, 0, 0.5)), there((2, 0, -5)), 0.3 * unit, 2 * unit).distance == 0
    assert collision.overlap(there((2, 0, 0.2)), unit).length() == approx(0.8 * unit, **close)
    starts, ends = there(np.random.default_rng(0).random((2, 40, 3)) * 8 - 4)
    for start, end, (is_hit, pos, normal, *_) in zip(
        starts, ends, zip(*collision.rays(starts, ends), strict=True), strict=True
    ):
        one = collision.ray(start, end)
        assert (one.pos == approx(pos, **close) and one.normal == approx(normal)) if is_hit else one is None


@pytest.mark.parametrize("maker", [Collision, NavMesh])
@pytest.mark.parametrize(
    ("geometry", "cause"),
    [
        (([],), "no triangles"),
        ((None,), "numbers"),
        (([[0, 0], [1]],), "all of one length"),
        ((np.ones((4, 3)),), r"\(4, 3\)"),
        ((floor() * (1, math.nan, 1),), "finite.*nan"),
        ((floor() + math.inf,), "finite.*inf"),
        ((floor(1e30),), "within 1e"),
        ((np.ones((3, 3)), [0, 1, 3]), "index 3"),
        ((np.ones((3, 3)), [0, 1, -1]), "index -1"),
        ((np.ones((3, 3)), [0, 1, 1.5]), "whole numbers"),
        ((np.broadcast_to(floor()[0], (10**9, 3, 3)),), "the most is"),
    ],
)
def test_bad_triangles_are_refused_with_their_cause(maker, geometry, cause):
    with pytest.raises(InputError, match=cause):
        maker.from_triangles(*geometry)


def test_bad_nodes_and_arguments_are_refused_by_name():
    collision, broken = Collision.from_triangles(floor()), geom_node(NodePath("scene"), floor() * math.nan)
    for cause, call in {
        "empty NodePath": lambda: Collision.from_node(NodePath()),
        "must be a NodePath": lambda: Collision.from_node("models/box"),
        "'bare' has no triangles": lambda: Collision.from_node(NodePath("bare")),
        "each point of 'shape'": lambda: Collision.from_node(broken),
        "up must": lambda: Collision.from_triangles(floor(), up="x"),
        "start must be three": lambda: collision.ray((0, 0), (0, 0, 0)),
        "end must be finite": lambda: collision.ray((0, 0, 0), (0, math.nan, 0)),
        "radius must": lambda: collision.sweep((0, 0, 1), (0, 0, 0), -1),
        "1 starts, but 0 ends": lambda: collision.rays([(0, 0, 1)], []),
        "height must": lambda: CharacterController(collision, (0, 0, 0), radius=1, height=1),
        "dt must": lambda: CharacterController(collision, (0, 0, 0)).move((0, 0, 0), -1),
    }.items():
        with pytest.raises(InputError, match=cause):
            call()


@pytest.mark.parametrize("unit", [0.03, 1, 100])
@pytest.mark.parametrize(
    ("rise", "step", "is_climbed"), [(0.5, 0.57, True), (0.65, 0.57, False), (0.2, 0.1, False)]
)
def test_a_character_of_any_size_climbs_his_own_step_and_no_more(unit, rise, step, is_climbed):
    collision = Collision.from_triangles(np.concatenate([floor(), box((0, -5, 0), (5, 5, rise))]) * unit)
    player = CharacterController(collision, (-2 * unit, 0, 0), 0.35 * unit, 1.75 * unit, step * unit)
    x, _, z = player.move((3 * unit, 0, 0), 1.5) / unit
    assert player.on_ground and (x > 0) == is_climbed and z == approx(rise * is_climbed, abs=0.01)


def test_a_character_walks_slopes_jumps_crouches_and_carries_his_node():
    scene, top = ramp(35)
    for slope, z in ((30, 0), (40, top)):
        climber = CharacterController(Collision.from_triangles(scene), (-1, 0, 0), slope=slope)
        assert climber.move((2, 0, 0), 2.5).z == approx(z, abs=0.01)

    (holder := NodePath("world").attach_new_node("holder")).set_pos_hpr_scale((1, 2, 0), (90, 0, 0), 2)
    node = holder.attach_new_node("player")
    player = CharacterController(Collision.from_triangles(floor()), node)
    assert not player.jump() and player.move((0, 0, 0), 0.1) and player.jump(1.0)
    assert max(player.move((0, 0, 0), 1 / 144).z for _ in range(144)) == approx(1.0, abs=0.01)
    player.collision = Collision.from_triangles(np.concatenate([floor(), box((2, -5, 1.3), (5, 5, 2))]))
    assert player.move((2, 0, 0), 1).x < 2
    player.height = 1.2
    assert player.move((2, 0, 0), 1).x > 3 and player.pos == approx(tuple(node.get_pos(NodePath())), abs=1e-5)
    player.height = 1.75
    assert player.move((0, 0, 0), 1) and player.height < 1.3
    node.set_pos(NodePath(), -3, 0, 0)
    assert player.move((0, 0, 0), 1).x == approx(-3) and player.height == approx(1.75)
