"""Putting the level's pick-ups back."""

from dataclasses import replace

from mozu.sim.definitions.aliases import aliased
from mozu.sim.factory import entity_classes
from mozu.sim.physics.pickups import make_pickup
from mozu.sim.population import is_left_out
from mozu.sim.simulation import Simulation
from mozu.sim.story.keys import KEY_CLASS


def restock(sim: Simulation) -> None:
    """All lie as at the start, but have no names and fire nothing. Keys, and what hangs, are let be."""
    state, classes = sim.state, entity_classes(sim.catalog)
    for row, obj in enumerate(state.physics_objects):
        if obj.state == "lying" and not (obj.since or obj.key or obj.id in state.parents):
            obj.state, state.spheres["is_inert"][row] = "removed", True
    for written in sim.built_level.entities[1:]:
        entity = aliased(written, sim.catalog.aliases)
        is_pickup = entity.classname in classes and classes[entity.classname].make is make_pickup
        is_free = entity.classname != KEY_CLASS and "parent" not in entity.keys
        if is_pickup and is_free and not is_left_out(written, state):
            keys = {key: each for key, each in entity.keys.items() if key not in ("target", "targetname")}
            make_pickup(sim, replace(entity, keys=keys))
            state.physics_objects[-1].since = 0  # it counts as the level's own
