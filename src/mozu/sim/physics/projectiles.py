"""Grenades, flares, rockets and traps: how weapons put them into the world, and what each does there."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.strictmath import square
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead, towards
from mozu.sim.characters.poses import first_creature_hit
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.weapons import Throw, WeaponKind
from mozu.sim.events import Bounce, Clatter, Detonation, Impact, SmokeRelease, Trap
from mozu.sim.physics.explosions import explode, is_in_cone, nearest_on_body, share_in_view
from mozu.sim.physics.flashbangs import bang
from mozu.sim.physics.objects import add_object, centre_of
from mozu.sim.physics.smoke import release_smoke
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature, Noise, id_name
from mozu.sim.state.physics import ObjectState, PhysicsObject, Spheres, one_sphere
from mozu.sim.state_machine import State, by_name, otherwise, step_all, when
from mozu.sim.weapons.hitscan import hitscan

STEPPED_AWAY = 2.8  # metres
STAND_OFF = 0.1  # metres from what a rocket hits to the centre of its blast
BODY_BOUNCE = 0.12  # the share of its speed with which a thrown object comes back off a creature
THROWN_SPEED = 3.0  # m/s; anything slower rolls between people's feet
LONGEST_FLIGHT = ticks(3.0)  # for which smoke waits to land, once its fuse has ended
LONGEST_DROP = 6.0  # metres from where a stone knocks to the floor where a guard will look

THROWN_RADIUS = 0.04  # metres
TRAP_RADIUS = 0.1
TRAP_GRIP = 1.5  # as friction


@dataclass(slots=True)
class Projectile:
    sim: Simulation
    row: int
    obj: PhysicsObject
    kind: WeaponKind

    @property
    def sphere(self) -> Any:
        return self.sim.state.spheres[self.row]

    @property
    def centre(self) -> Vec:
        return centre_of(self.sim, self.row)

    @property
    def next_centre(self) -> Vec:
        return ahead(self.centre, self.sphere["velocity"].tolist(), TICK)

    @property
    def owner(self) -> Creature | None:
        return owner_of(self.sim, self.obj)

    def end(self, state: ObjectState) -> None:
        self.obj.state, self.sphere["is_inert"] = state, True

    def senses(self, creature: Creature) -> bool:
        point, blast = nearest_on_body(self.sim, creature, self.centre), self.kind.blast
        return (
            math.dist(point, self.centre) <= self.kind.trap.senses
            and (blast is None or is_in_cone(blast, self.centre, self.obj.heading, point))
            and share_in_view(self.sim, creature, self.centre) > 0.0
        )


def is_due(live: Projectile) -> bool:
    return live.sim.state.tick >= live.obj.due


def is_ripe(live: Projectile) -> bool:
    """Smoke is of no use in mid-air."""
    waits = live.kind.smoke and not (live.kind.blast or live.kind.stun) and is_in_flight(live)
    return live.sim.state.tick >= live.obj.due + (LONGEST_FLIGHT if waits else 0)


def is_in_flight(live: Projectile) -> bool:
    return math.hypot(*live.sphere["velocity"].tolist()) > THROWN_SPEED


def owner_has_left(live: Projectile) -> bool:
    owner = live.owner
    if owner is None or not owner.is_alive:
        return True
    return math.dist(live.sim.position(owner), live.centre) > STEPPED_AWAY and not live.senses(owner)


def senses_anybody(live: Projectile) -> bool:
    offsets = live.sim.state.bodies["position"][:, :2] - live.centre[:2]
    near = np.flatnonzero(np.square(offsets).sum(1) <= square(live.kind.trap.senses)).tolist()
    creatures = live.sim.state.creatures
    return any(creatures[number].is_alive and live.senses(creatures[number]) for number in near)


def detonate(live: Projectile) -> None:
    live.end("exploded")
    live.sim.emit(Detonation(live.centre, live.obj.weapon, id_name(live.obj.id), *signed(live.owner)))
    if live.kind.blast:
        explode(live.sim, live.centre, live.kind.blast, live.owner, live.obj.heading, live.obj.weapon)
    sim, kind, owner = live.sim, live.kind, live.owner
    if kind.stun:
        bang(sim, live.centre, live.obj.weapon, kind.stun, owner)
    if kind.smoke:
        sim.emit(SmokeRelease(live.centre, live.obj.weapon, *signed(owner)))
        release_smoke(sim, live.centre, kind.smoke)
        if kind.is_consumed and not (kind.blast or kind.stun):  # the can stays, and hisses
            live.obj.state, live.obj.due = "smoking", sim.state.tick + ticks(kind.smoke.seconds / 2)
            live.sphere["is_inert"], live.sphere["velocity"] = False, 0.0


def land_distraction(sim: Simulation, row: int) -> None:
    """Its first knock is nobody's noise, so whoever hears it learns of no foe."""
    obj = sim.state.physics_objects[row]
    live = Projectile(sim, row, obj, sim.catalog.weapons[obj.weapon])
    if live.kind.distraction and not obj.has_landed:
        obj.has_landed, (x, y, z) = True, live.centre
        floor = sim.level.collision.trace((x, y, z), (x, y, z - LONGEST_DROP), CollisionMask.CREATURES)
        place = x, y, floor.position[2] + THROWN_RADIUS if floor else z
        sim.emit(Clatter(place, obj.weapon, *signed(live.owner)))
        sim.state.noises.append(Noise(-1, place, live.kind.distraction.loudness, "distraction"))


def signed(owner: Creature | None) -> tuple[str | None, int | None]:
    return (owner.name, owner.id) if owner else (None, None)


def announce_bounce(
    sim: Simulation, obj: PhysicsObject, place: Vec, normal: Vec, material: str, speed: float
) -> None:
    name = None if obj.state == "lying" else id_name(obj.id)
    if obj.state in ("ticking", "burning"):
        _announce_impact(sim, obj, place, normal, material)
    sim.emit(Bounce(place, material, speed, obj.weapon, *signed(owner_of(sim, obj)), name))


def _announce_impact(sim: Simulation, obj: PhysicsObject, place: Vec, normal: Vec, material: str) -> None:
    if not obj.has_struck:
        obj.has_struck, cause = True, (*signed(owner_of(sim, obj)), obj.weapon, id_name(obj.id))
        sim.emit(Impact(place, material, False, normal, -1, *cause))


def owner_of(sim: Simulation, obj: PhysicsObject) -> Creature | None:
    return None if obj.owner is None else sim.state.creatures[obj.owner]


def burn_out(live: Projectile) -> None:
    live.end("burnt_out")


def arm(live: Projectile) -> None:
    live.obj.state = "armed"
    live.sim.emit(Trap(live.centre, live.obj.weapon, "armed"))


def trip(live: Projectile) -> None:
    live.obj.state, live.obj.due = "tripped", live.sim.state.tick + ticks(live.kind.trap.delay)
    live.sim.emit(Trap(live.centre, live.obj.weapon, "tripped"))


def glance_off_bodies(live: Projectile) -> None:
    start, end = live.centre, live.next_centre
    reach = math.dist(start, end) + float(live.sphere["radius"])
    if first_creature_hit(live.sim, start, towards(start, end), reach, live.owner):
        announce_bounce(live.sim, live.obj, start, towards(end, start), "flesh", math.dist(start, end) / TICK)
        live.sphere["velocity"] *= -BODY_BOUNCE


def fly(live: Projectile) -> None:
    start, end = live.centre, live.next_centre
    struck = hitscan(live.sim, start, end, live.owner)
    if struck is None:
        live.sphere["position"] = end
    elif struck.material == SKY_MATERIAL:
        live.end("lost")
    else:
        way = towards(start, end)
        _announce_impact(live.sim, live.obj, struck.position, struck.normal, struck.material)
        if struck.creature:
            live.sim.actor_damage.append(
                ActorDamage(
                    struck.creature,
                    live.owner,
                    live.kind.damage,
                    struck.position,
                    way,
                    weapon=live.obj.weapon,
                )
            )
        live.sphere["position"] = ahead(struck.position, way, -STAND_OFF)
        detonate(live)


STATES = by_name(
    State("ticking", when(is_ripe, detonate), when(is_in_flight, glance_off_bodies)),
    State("burning", when(is_due, burn_out), when(is_in_flight, glance_off_bodies)),
    State("smoking", when(is_due, burn_out)),
    State("flying", when(is_due, detonate), otherwise(fly)),
    State("waiting", when(owner_has_left, arm)),
    State("armed", when(senses_anybody, trip)),
    State("tripped", when(is_due, detonate)),
)


def update_projectiles(sim: Simulation) -> None:
    step_all(
        (STATES[obj.state], Projectile(sim, row, obj, sim.catalog.weapons[obj.weapon]))
        for row, obj in enumerate(sim.state.physics_objects)
        if obj.state in STATES
    )


def thrown_sphere(throw: Throw, start: Vec, velocity: Vec) -> Spheres:
    sphere = one_sphere(start, THROWN_RADIUS, throw.bounce, throw.friction)
    sphere["velocity"] = velocity
    return sphere


def toss(sim: Simulation, thrower: Creature, weapon: str, velocity: Vec, lit_at: int) -> None:
    _add_thrown(sim, thrower, weapon, sim.eye(thrower), velocity, lit_at)


def _add_thrown(
    sim: Simulation, owner: Creature | None, weapon: str, start: Vec, velocity: Vec, lit_at: int
) -> None:
    kind = sim.catalog.weapons[weapon]
    obj = _live(owner, weapon, "ticking" if kind.goes_off else "burning", lit_at + ticks(kind.throw.fuse))
    add_object(sim, obj, thrown_sphere(kind.throw, start, velocity))


def set_trap(sim: Simulation, owner: Creature, weapon: str, floor: Vec, normal: Vec) -> None:
    sphere = one_sphere(ahead(floor, normal, TRAP_RADIUS), TRAP_RADIUS, 0.0, TRAP_GRIP)
    sphere["normal"], sphere["is_touching"] = normal, True
    add_object(sim, _live(owner, weapon, "waiting", 0), sphere)


def launch(sim: Simulation, shooter: Creature, weapon: str, way: Vec) -> None:
    missile = sim.catalog.weapons[weapon].missile
    assert missile is not None
    set_loose(sim, shooter, weapon, sim.eye(shooter), ahead((0.0, 0.0, 0.0), way, missile.speed))


def set_loose(sim: Simulation, shooter: Creature | None, weapon: str, start: Vec, velocity: Vec) -> None:
    """A missile, or else a grenade that has just been lit, from anywhere."""
    kind = sim.catalog.weapons[weapon]
    if kind.missile is None:
        _add_thrown(sim, shooter, weapon, start, velocity, sim.state.tick)
        return
    sphere = one_sphere(start, THROWN_RADIUS, 0.0, 0.0)
    sphere["velocity"], sphere["is_inert"] = velocity, True
    due = sim.state.tick + ticks(kind.range / kind.missile.speed)
    add_object(sim, _live(shooter, weapon, "flying", due), sphere)


def _live(owner: Creature | None, weapon: str, state: ObjectState, due: int) -> PhysicsObject:
    heading, number = (owner.command.heading, owner.number) if owner else (0.0, None)
    return PhysicsObject(weapon, state, weapon, heading=heading, owner=number, due=due)
