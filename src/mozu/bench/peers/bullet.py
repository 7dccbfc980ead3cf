"""Bullet, as Panda3D ships it."""

import numpy as np
from panda3d.bullet import (
    BulletBoxShape,
    BulletCapsuleShape,
    BulletCylinderShape,
    BulletRigidBodyNode,
    BulletSphereShape,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
    ZUp,
)
from panda3d.core import LQuaternionf, PTA_int, PTA_LVecBase3f, TransformState, Vec3

from mozu.core.arrays import F32, I32
from mozu.geometry.convex import BOX, SPHERE
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.rows import GRAVITY
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.loose import Rows

NAME = "Bullet (Panda3D)"


def world_of(vertices: F32, triangles: I32) -> BulletWorld:
    """One static mesh with its own compressed BVH, which is what Bullet is fastest with."""
    points, indices = PTA_LVecBase3f.empty_array(len(vertices)), PTA_int.empty_array(triangles.size)
    np.asarray(memoryview(points))[:] = vertices
    np.asarray(memoryview(indices))[:] = triangles.ravel()
    mesh, body, world = BulletTriangleMesh(), BulletRigidBodyNode("level"), BulletWorld()
    mesh.add_array(points, indices)
    shape = BulletTriangleMeshShape(mesh, dynamic=False)
    shape.margin = 0.0  # or every wall would be 4 cm thicker than ours
    body.add_shape(shape)
    world.attach(body)
    return world


def capsule() -> BulletCapsuleShape:
    """The player's, round its own middle."""
    return BulletCapsuleShape(RADIUS, STANDING_HEIGHT - 2 * RADIUS, ZUp)


class Heap:
    """The same bodies in the same level, none of which sleeps."""

    def __init__(self, vertices: F32, triangles: I32, loose: Rows) -> None:
        self._world, self._starts = world_of(vertices, triangles), []
        self._world.set_gravity((0.0, 0.0, -GRAVITY))
        self._world.rigid_bodies[0].friction = 0.7
        for body in loose:
            node, (x, y, z, w), half = BulletRigidBodyNode("thing"), body["turn"], Vec3(*body["half"])
            if body["shape"] == SPHERE:
                node.add_shape(BulletSphereShape(half.x))
            else:
                is_box = body["shape"] == BOX
                node.add_shape(BulletBoxShape(half) if is_box else BulletCylinderShape(half, ZUp))
            node.mass, node.friction, node.deactivation_enabled = body["mass"], body["friction"], False
            pose = TransformState.make_pos_quat_scale(
                Vec3(*body["position"]), LQuaternionf(w, x, y, z), Vec3(1)
            )
            self._starts.append((node, pose, Vec3(*body["velocity"]), Vec3(*body["spin"])))
            self._world.attach(node)

    def play(self, ticks: int) -> float:
        """From where they began. Gives their median height."""
        for node, *start in self._starts:
            node.transform, node.linear_velocity, node.angular_velocity = start
        for _ in range(ticks):
            self._world.do_physics(TICK, 0)
        return float(np.median([node.transform.get_pos().z for node, *_ in self._starts]))
