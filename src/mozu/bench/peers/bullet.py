"""Bullet, as Panda3D ships it."""

import numpy as np
from panda3d.bullet import (
    BulletCapsuleShape,
    BulletRigidBodyNode,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
    ZUp,
)
from panda3d.core import PTA_int, PTA_LVecBase3f

from mozu.core.arrays import F32, I32
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT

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
