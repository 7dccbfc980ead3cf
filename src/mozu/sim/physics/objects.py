"""Adding physics objects, and what the rest of the game asks about them."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.simulation import Simulation
from mozu.sim.state.physics import ObjectState, PhysicsObject, Spheres


class Danger(NamedTuple):
    number: int  # the object's
    position: Vec
    radius: float
    since: int  # the ticks on which it was thrown and will go off
    due: int
    owner: int | None


def add_object(sim: Simulation, obj: PhysicsObject, sphere: Spheres) -> None:
    state = sim.state
    obj.id, obj.since = state.new_id(), state.tick
    state.physics_objects.append(obj)
    state.spheres = np.concatenate([state.spheres, sphere])


def centre_of(sim: Simulation, row: int) -> Vec:
    x, y, z = sim.state.spheres["position"][row].tolist()
    return x, y, z


def base_of(sim: Simulation, row: int) -> Vec:
    """The lowest point of its sphere."""
    x, y, z = centre_of(sim, row)
    return x, y, z - float(sim.state.spheres["radius"][row])


def places_of(sim: Simulation, *states: ObjectState) -> list[tuple[PhysicsObject, Vec]]:
    return [
        (obj, centre_of(sim, row)) for row, obj in enumerate(sim.state.physics_objects) if obj.state in states
    ]


def is_explosive(sim: Simulation, obj: PhysicsObject) -> bool:
    """Any grenade or mine is, whether it is live or still lying about to be picked up."""
    kind = sim.catalog.weapons.get(obj.weapon)
    return kind is not None and kind.is_consumed and kind.blast is not None and not obj.is_gone


def dangers(sim: Simulation) -> list[Danger]:
    """Grenades whose fuse is burning towards a blast. A mine is not one: it is there to go unnoticed."""
    return [
        Danger(
            obj.id,
            place,
            sim.catalog.weapons[obj.weapon].safe_range,
            obj.since,
            obj.due,
            obj.owner,
        )
        for obj, place in places_of(sim, "ticking")
        if sim.catalog.weapons[obj.weapon].blast
    ]


def burning_flares(sim: Simulation) -> list[tuple[Vec, float]]:
    """Each with how far it lights, in metres."""
    flames = [(place, sim.catalog.weapons[obj.weapon].flame) for obj, place in places_of(sim, "burning")]
    return [(place, flame.reach) for place, flame in flames if flame]
