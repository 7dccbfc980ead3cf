"""What live things do: grenades tick, flares burn, rockets fly, and traps wait for somebody."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.strictmath import square
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead, towards
from mozu.sim.characters.targets import first_creature_hit
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.events import Bounce, Trap
from mozu.sim.physics.explosions import explode, is_in_cone, nearest_on_body, share_in_view
from mozu.sim.physics.objects import centre_of
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.physics import Thing, ThingState
from mozu.sim.state_machine import State, by_name, otherwise, step_all, when
from mozu.sim.weapons.hitscan import first_struck

STEPPED_AWAY = 2.8  # metres
STAND_OFF = 0.1  # metres from what a rocket hits to the centre of its blast
BODY_BOUNCE = 0.12  # the share of its speed with which a thrown thing comes back off a creature
THROWN_SPEED = 3.0  # m/s; anything slower rolls between people's feet


@dataclass(slots=True)
class Live:
    sim: Simulation
    row: int
    thing: Thing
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
        return None if self.thing.owner is None else self.sim.state.creatures[self.thing.owner]

    def end(self, state: ThingState) -> None:
        self.thing.state, self.sphere["is_inert"] = state, True

    def senses(self, creature: Creature) -> bool:
        point, blast = nearest_on_body(self.sim, creature, self.centre), self.kind.blast
        return (
            math.dist(point, self.centre) <= self.kind.trap.senses
            and (blast is None or is_in_cone(blast, self.centre, self.thing.heading, point))
            and share_in_view(self.sim, creature, self.centre) > 0.0
        )


def is_due(live: Live) -> bool:
    return live.sim.state.tick >= live.thing.due


def is_in_flight(live: Live) -> bool:
    return math.hypot(*live.sphere["velocity"].tolist()) > THROWN_SPEED


def owner_has_left(live: Live) -> bool:
    owner = live.owner
    if owner is None or not owner.is_alive:
        return True
    return math.dist(live.sim.position(owner), live.centre) > STEPPED_AWAY and not live.senses(owner)


def senses_anybody(live: Live) -> bool:
    offsets = live.sim.state.bodies["position"][:, :2] - live.centre[:2]
    near = np.flatnonzero(np.square(offsets).sum(1) <= square(live.kind.trap.senses)).tolist()
    creatures = live.sim.state.creatures
    return any(creatures[number].is_alive and live.senses(creatures[number]) for number in near)


def detonate(live: Live) -> None:
    live.end("exploded")
    if live.kind.blast:
        explode(live.sim, live.centre, live.kind.blast, live.owner, live.thing.heading)


def burn_out(live: Live) -> None:
    live.end("burnt_out")


def arm(live: Live) -> None:
    live.thing.state = "armed"
    live.sim.tell(Trap(live.centre, live.thing.weapon, "armed"))


def trip(live: Live) -> None:
    live.thing.state, live.thing.due = "tripped", live.sim.state.tick + ticks(live.kind.trap.delay)
    live.sim.tell(Trap(live.centre, live.thing.weapon, "tripped"))


def glance_off_bodies(live: Live) -> None:
    start, end = live.centre, live.next_centre
    reach = math.dist(start, end) + float(live.sphere["radius"])
    if first_creature_hit(live.sim, start, towards(start, end), reach, live.owner):
        live.sim.tell(Bounce(start, "flesh", math.dist(start, end) / TICK, live.thing.weapon))
        live.sphere["velocity"] *= -BODY_BOUNCE


def fly(live: Live) -> None:
    start, end = live.centre, live.next_centre
    struck = first_struck(live.sim, start, end, live.owner)
    if struck is None:
        live.sphere["position"] = end
    elif struck.material == SKY_MATERIAL:
        live.end("lost")
    else:
        way = towards(start, end)
        if struck.creature:
            live.sim.blows.append(Blow(struck.creature, live.owner, live.kind.damage, struck.position, way))
        live.sphere["position"] = ahead(struck.position, way, -STAND_OFF)
        detonate(live)


STATES = by_name(
    State("ticking", when(is_due, detonate), when(is_in_flight, glance_off_bodies)),
    State("burning", when(is_due, burn_out), when(is_in_flight, glance_off_bodies)),
    State("flying", when(is_due, detonate), otherwise(fly)),
    State("waiting", when(owner_has_left, arm)),
    State("armed", when(senses_anybody, trip)),
    State("tripped", when(is_due, detonate)),
)


def work_fuses(sim: Simulation) -> None:
    step_all(
        (STATES[thing.state], Live(sim, row, thing, sim.catalog.weapons[thing.weapon]))
        for row, thing in enumerate(sim.state.things)
        if thing.state in STATES
    )
