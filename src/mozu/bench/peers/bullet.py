"""Bullet, as Panda3D ships it."""

import numpy as np
from panda3d.bullet import (
    BulletCapsuleShape,
    BulletCharacterControllerNode,
    BulletRigidBodyNode,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
    ZUp,
)
from panda3d.core import NodePath, PTA_int, PTA_LVecBase3f, Vec3

from mozu.core.arrays import F32, F64, I32
from mozu.sim.clock import TICK
from mozu.sim.movement.bodies import GRAVITY, RADIUS, STANDING_HEIGHT, STEEPEST_SLOPE, STEP_HEIGHT
from mozu.sim.movement.gait import WALKING_SPEED

NAME = "Bullet (Panda3D)"
_TURN_EVERY = 90  # ticks


def world_of(vertices: F32, triangles: I32) -> BulletWorld:
    """One static mesh with its own compressed tree, which is what Bullet is fastest with."""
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


class Walkers:
    """Character controllers that do nothing but walk, and turn now and then."""

    def __init__(self, world: BulletWorld, feet: F64) -> None:
        self._world, self._root, self._ticks = world, NodePath("walkers"), 0
        self._dice, shape = np.random.default_rng(0), capsule()
        world.gravity = Vec3(0, 0, -GRAVITY)
        world.force_update_all_aabbs = False
        self._nodes = [BulletCharacterControllerNode(shape, STEP_HEIGHT, "walker") for _ in feet]
        for node, (x, y, z) in zip(self._nodes, feet.tolist(), strict=True):
            node.max_slope, node.gravity = STEEPEST_SLOPE, GRAVITY
            self._root.attach_new_node(node).set_pos(x, y, z + STANDING_HEIGHT / 2 + 0.05)
            world.attach(node)

    def tick(self) -> None:
        if self._ticks % _TURN_EVERY == 0:
            for node, angle in zip(
                self._nodes, self._dice.uniform(0, 2 * np.pi, len(self._nodes)), strict=True
            ):
                node.set_linear_movement(Vec3(np.cos(angle), np.sin(angle), 0) * WALKING_SPEED, False)
        self._ticks += 1
        self._world.do_physics(TICK, 1, TICK)

    def feet(self) -> F64:
        return np.array([each.get_pos() for each in self._root.children]) - (0, 0, STANDING_HEIGHT / 2)
