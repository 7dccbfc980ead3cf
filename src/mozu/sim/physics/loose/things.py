"""Loose things in a game: their rows, where they are, and freeing or removing one."""

import numpy as np

from mozu.core.arrays import I32, Vec
from mozu.geometry.quaternions import Quat, rotate
from mozu.sim.angles import ahead
from mozu.sim.layout.loose import UNIT_HULLS, reach_up
from mozu.sim.layout.moved import carried_kinds
from mozu.sim.physics.loose.disturbances import wake_beside, wake_spheres
from mozu.sim.physics.loose.hulls import place_hulls
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature, entity_id
from mozu.sim.state.mind import NOBODY


def add_missing_rows(sim: Simulation) -> None:
    """Of a new game, a thing that has been spawned, or a save from when barrels stood still.

    Raises ValueError if the rows that there are do not fit the level.
    """
    state, layout = sim.state, sim.loose
    known = len(state.loose)
    if not np.array_equal(state.loose["entity"], layout.start["entity"][:known]):
        raise ValueError("its loose things are not the level's")
    if (state.loose["is_at_home"] & ~layout.start["is_at_home"][:known]).any():
        raise ValueError("a barrel in it is no barrel")
    if known < len(layout.start):
        state.loose = np.concatenate([state.loose, layout.start[known:]])
        for body in state.loose[known:]:
            entity_state = state.entity_states.get(int(body["entity"]))
            body["is_gone"] |= entity_state is not None and entity_state.state in GONE
    state.loose["is_gone"] |= layout.start["is_gone"]
    state.loose["is_awake"] &= ~state.loose["is_gone"]
    for number in layout.barrels:
        if not state.loose["is_at_home"][layout.rows[number]]:
            sim.level.collision.bvh.roots[sim.level.entities[number].part] = -1
    update_hulls(sim)


def update_hulls(sim: Simulation, moved: I32 | None = None) -> None:
    """`moved` are the rows that have, if that is known and nothing else has changed."""
    layout = sim.loose
    if moved is None or sim.hierarchy.carried_rows or layout.workshop.hulls_of is not sim.state:
        moved = np.arange(len(sim.state.loose), dtype=np.int32)
    layout.workshop.hulls_of = sim.state
    if layout.room:
        hulls = layout.hulls.copy() if sim.hierarchy.carried_rows else layout.hulls
        for row in sim.hierarchy.carried_rows:
            is_own, id_ = hulls[:, 0] == row, entity_id(int(sim.state.loose["entity"][row]))
            hulls[is_own, 1] = carried_kinds(hulls[is_own, 1], sim.hierarchy.carriers[id_])
        place_hulls(sim.level.collision.bvh, sim.state.loose, moved, hulls, *UNIT_HULLS, layout.room[:])


def reclaim_hulls(sim: Simulation) -> None:
    """A game that was to follow this one, and then failed to load, has left its own there."""
    if sim.loose.workshop.hulls_of is not sim.state:
        update_hulls(sim)


def pose_of(sim: Simulation, row: int) -> tuple[Vec, Quat]:
    """Its centre and its turn."""
    loose = sim.state.loose
    return tuple(loose["position"][row].tolist()), tuple(loose["turn"][row].tolist())


def resting_point(sim: Simulation, row: int) -> Vec:
    """Under its centre, as low as it reaches. A barrel that has not moved is at its origin."""
    body, ((x, y, z), turn) = sim.state.loose[row], pose_of(sim, row)
    if body["is_at_home"]:
        return sim.level.entities[body["entity"]].position
    return x, y, z - reach_up(int(body["shape"]), tuple(body["half"].tolist()), turn)


def bounds_of(sim: Simulation, row: int) -> tuple[Vec, Vec]:
    """The least and the greatest corner of an upright box round it."""
    centre, turn = pose_of(sim, row)
    sides = [rotate(turn, tuple(each)) for each in np.diag(sim.state.loose["half"][row]).tolist()]
    x, y, z = (abs(a) + abs(b) + abs(c) for a, b, c in zip(*sides, strict=True))
    return ahead(centre, (x, y, z), -1.0), ahead(centre, (x, y, z), 1.0)


def let_go(sim: Simulation, number: int, by: Creature | None) -> None:
    """What being fired does to a prop."""
    body = sim.state.loose[sim.loose.rows[number]]
    body["is_fixed"], body["is_awake"], body["calm"] = False, not body["is_gone"], 0
    body["by"] = by.number if by else NOBODY


def wake_objects(sim: Simulation, moved: I32) -> None:
    """A grenade or a weapon may lie on one of these rows."""
    wake_spheres(sim.state.loose, moved, sim.state.spheres)


def remove_loose(sim: Simulation, number: int, by: Creature | None = None) -> None:
    """Its body, if this entity has one. What it bore falls."""
    if (row := sim.loose.rows.get(number)) is not None and not (body := sim.state.loose[row])["is_gone"]:
        body["is_gone"], body["is_awake"], body["velocity"], body["spin"] = True, False, 0.0, 0.0
        wake_beside(sim.state.loose, row, by.number if by else NOBODY)
        wake_objects(sim, np.array([row], np.int32))
        update_hulls(sim)
