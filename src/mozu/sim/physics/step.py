"""The physics objects' share of a tick."""

import numpy as np

from mozu.geometry.capsules import capsule_overlap
from mozu.level.collision import CollisionMask
from mozu.sim.movement.walking import OUT_OF_THE_WORLD
from mozu.sim.physics.objects import centre_of
from mozu.sim.physics.pickups import collect, drop_weapons
from mozu.sim.physics.projectiles import announce_bounce, land_distraction, update_projectiles
from mozu.sim.physics.rigid_spheres import part_poses, step_spheres
from mozu.sim.physics.smoke import clear_smoke
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Noise

CLATTER_REACH = 10.0  # metres within which a bounce is heard
_KNOCKED_WITHIN = 0.5  # metres; it has rebounded for the rest of the tick


def step_physics(sim: Simulation) -> None:
    state, bvh = sim.state, sim.level.collision.bvh
    drop_weapons(sim)
    clear_smoke(sim)
    if not state.physics_objects:
        return
    if len(state.part_poses) != len(bvh.roots):
        state.part_poses = part_poses(bvh)
    update_projectiles(sim)
    is_any_knocked, is_any_inert, lowest = step_spheres(bvh, state.part_poses, state.spheres)
    for row in state.spheres["knock"].nonzero()[0].tolist() if is_any_knocked else ():
        _clatter(sim, row)
    has_taken = [collect(sim, player) for player in sim.living_players()]
    if is_any_knocked or is_any_inert or any(has_taken) or lowest < sim.level.bounds[0, 2] - OUT_OF_THE_WORLD:
        _clear_away(sim)


def _clatter(sim: Simulation, row: int) -> None:
    obj, sphere, collision = sim.state.physics_objects[row], sim.state.spheres[row], sim.level.collision
    material = collision.material_names[collision.materials[sphere["knocked"]]]
    place = centre_of(sim, row)
    _, normal = capsule_overlap(collision.bvh, place, place, _KNOCKED_WITHIN, int(CollisionMask.CREATURES))
    announce_bounce(sim, obj, place, normal, material, float(sphere["knock"]))
    if obj.owner is None:
        return
    if sim.catalog.weapons[obj.weapon].distraction:
        land_distraction(sim, row)
    else:
        sim.state.noises.append(Noise(obj.owner, place, CLATTER_REACH, "bounce"))


def _clear_away(sim: Simulation) -> None:
    """What has a name stays on the list, so that it can still be asked about."""
    state, spheres = sim.state, sim.state.spheres
    has_fallen = spheres["position"][:, 2] < sim.level.bounds[0, 2] - OUT_OF_THE_WORLD
    for row in has_fallen.nonzero()[0].tolist():
        if state.physics_objects[row].state != "ticking":
            state.physics_objects[row].state, spheres["is_inert"][row] = "lost", True
    inert = spheres["is_inert"].nonzero()[0].tolist()
    if over := [
        row for row in inert if state.physics_objects[row].is_gone and not state.physics_objects[row].name
    ]:
        state.physics_objects = [obj for row, obj in enumerate(state.physics_objects) if row not in over]
        state.spheres = np.delete(spheres, over)
    if not state.physics_objects:
        state.part_poses = state.part_poses[:0]
