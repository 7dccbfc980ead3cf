"""Making the things that weapons put into the world."""

from mozu.core.arrays import Vec
from mozu.sim.angles import ahead
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Throw
from mozu.sim.physics.objects import add_object
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.physics import ObjectState, PhysicsObject, Spheres, one_sphere

THROWN_RADIUS = 0.04  # metres
TRAP_RADIUS = 0.1
TRAP_GRIP = 1.5  # as friction


def thrown_sphere(throw: Throw, start: Vec, velocity: Vec) -> Spheres:
    sphere = one_sphere(start, THROWN_RADIUS, throw.bounce, throw.friction)
    sphere["velocity"] = velocity
    return sphere


def toss(sim: Simulation, thrower: Creature, weapon: str, velocity: Vec, lit_at: int) -> None:
    kind = sim.catalog.weapons[weapon]
    obj = _live(thrower, weapon, "ticking" if kind.blast else "burning", lit_at + ticks(kind.throw.fuse))
    add_object(sim, obj, thrown_sphere(kind.throw, sim.eye(thrower), velocity))


def set_trap(sim: Simulation, owner: Creature, weapon: str, floor: Vec, normal: Vec) -> None:
    sphere = one_sphere(ahead(floor, normal, TRAP_RADIUS), TRAP_RADIUS, 0.0, TRAP_GRIP)
    sphere["normal"], sphere["is_touching"] = normal, True
    add_object(sim, _live(owner, weapon, "waiting", 0), sphere)


def launch(sim: Simulation, shooter: Creature, weapon: str, way: Vec) -> None:
    kind = sim.catalog.weapons[weapon]
    assert kind.missile is not None
    sphere = one_sphere(sim.eye(shooter), THROWN_RADIUS, 0.0, 0.0)
    sphere["velocity"], sphere["is_inert"] = ahead((0.0, 0.0, 0.0), way, kind.missile.speed), True
    due = sim.state.tick + ticks(kind.range / kind.missile.speed)
    add_object(sim, _live(shooter, weapon, "flying", due), sphere)


def _live(owner: Creature, weapon: str, state: ObjectState, due: int) -> PhysicsObject:
    return PhysicsObject(weapon, state, weapon, heading=owner.command.heading, owner=owner.number, due=due)
