"""The loose things' share of a tick."""

import numpy as np

from mozu.sim.events import Bounce
from mozu.sim.movement.walking import OUT_OF_THE_WORLD
from mozu.sim.physics.objects import centre_of
from mozu.sim.physics.pickups import collect, drop_weapons
from mozu.sim.physics.projectiles import work_fuses
from mozu.sim.physics.rigid_spheres import part_poses, step_spheres
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Noise

CLATTER_REACH = 10.0  # metres within which a bounce is heard


def move_things(sim: Simulation) -> None:
    state, tree = sim.state, sim.level.collision.tree
    drop_weapons(sim)
    if not state.things:
        return
    if len(state.part_poses) != len(tree.roots):
        state.part_poses = part_poses(tree)
    work_fuses(sim)
    step_spheres(tree, state.part_poses, state.spheres)
    for row in state.spheres["knock"].nonzero()[0].tolist():
        _clatter(sim, row)
    for player in sim.living_players():
        collect(sim, player)
    _clear_away(sim)


def _clatter(sim: Simulation, row: int) -> None:
    thing, sphere, collision = sim.state.things[row], sim.state.spheres[row], sim.level.collision
    material = collision.material_names[collision.materials[sphere["knocked"]]]
    sim.tell(Bounce(centre_of(sim, row), material, float(sphere["knock"]), thing.weapon))
    if thing.owner is not None:
        sim.state.noises.append(Noise(thing.owner, centre_of(sim, row), CLATTER_REACH, "bounce"))


def _clear_away(sim: Simulation) -> None:
    """What has a name stays on the list, so that it can still be asked about."""
    state, spheres = sim.state, sim.state.spheres
    has_fallen = spheres["position"][:, 2] < sim.level.bounds[0, 2] - OUT_OF_THE_WORLD
    for row in has_fallen.nonzero()[0].tolist():
        if state.things[row].state != "ticking":
            state.things[row].state, spheres["is_inert"][row] = "lost", True
    inert = spheres["is_inert"].nonzero()[0].tolist()
    if over := [row for row in inert if state.things[row].is_gone and not state.things[row].name]:
        state.things = [thing for row, thing in enumerate(state.things) if row not in over]
        state.spheres = np.delete(spheres, over)
    if not state.things:
        state.part_poses = state.part_poses[:0]
