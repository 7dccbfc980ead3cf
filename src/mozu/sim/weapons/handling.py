"""Working a gun: drawing, firing and reloading. The player's and every enemy's go through this table."""

import math
from dataclasses import dataclass

from mozu.sim.angles import deflected
from mozu.sim.clock import TICK, TICKS_PER_SECOND, ticks
from mozu.sim.command import Control
from mozu.sim.events import DryFire, Reload, Shot
from mozu.sim.machine import State, by_name, otherwise, step_all, when
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature, Noise
from mozu.sim.weapons.bullets import send_bullet
from mozu.sim.weapons.kinds import Gun, WeaponKind

MAX_BLOOM = 2.0  # degrees
CROUCHED_SPREAD = 0.7
SPREAD_PER_SPEED = 0.22  # degrees for each m/s
REPORT_REACH = 45.0  # metres


@dataclass(slots=True)
class Hands:
    sim: Simulation
    owner: Creature
    gun: Gun
    kind: WeaponKind

    def enter(self, state: str) -> None:
        self.gun.state, self.gun.since = state, self.sim.state.tick

    def has_taken(self, seconds: float) -> bool:
        return self.sim.state.tick - self.gun.since >= ticks(seconds)


def spread(sim: Simulation, owner: Creature) -> float:
    """Half the width of the group that its gun would shoot now, in degrees."""
    if owner.gun is None:
        return 0.0
    kind, (x, y, _) = sim.catalog.weapons[owner.gun.kind], sim.state.bodies["velocity"][owner.number]
    unsteadiness = owner.gun.bloom + math.hypot(x, y) * SPREAD_PER_SPEED
    degrees = kind.spread_aimed + unsteadiness / 2 if owner.is_aiming else kind.spread + unsteadiness
    return degrees * (CROUCHED_SPREAD if owner.command.held & Control.CROUCH else 1.0)


def give(sim: Simulation, owner: Creature, name: str) -> None:
    """Loaded, with more to spare, and drawn. Raises CommandError."""
    gun = Gun.fresh(name, sim.catalog.weapon(name), sim.state.tick)
    slot = next((index for index, each in enumerate(owner.guns) if each.kind == name), len(owner.guns))
    owner.guns[slot : slot + 1] = [gun]
    _draw(sim, owner, slot)


def _draw(sim: Simulation, owner: Creature, slot: int) -> None:
    if slot != owner.drawn:
        owner.drawn_before, owner.drawn = owner.drawn, slot
    owner.guns[slot].state, owner.guns[slot].since = "drawing", sim.state.tick


def switches(hands: Hands) -> bool:
    wanted = hands.owner.command.weapon
    return 0 <= wanted < len(hands.owner.guns) and wanted != hands.owner.drawn


def is_up(hands: Hands) -> bool:
    return hands.has_taken(hands.kind.draw)


def pulls_trigger(hands: Hands) -> bool:
    command, gun = hands.owner.command, hands.gun
    is_pulled = (command.held if gun.mode == "auto" else command.pressed) & Control.ATTACK
    return bool(is_pulled) and gun.ammo > 0 and hands.sim.state.tick >= gun.next_shot


def pulls_on_empty(hands: Hands) -> bool:
    return bool(hands.owner.command.pressed & Control.ATTACK) and hands.gun.ammo == 0


def wants_reload(hands: Hands) -> bool:
    gun = hands.gun
    return (
        bool(hands.owner.command.held & Control.RELOAD) and gun.reserve > 0 and gun.ammo < hands.kind.magazine
    )


def moves_selector(hands: Hands) -> bool:
    return bool(hands.owner.command.pressed & Control.FIREMODE)


def is_reloaded(hands: Hands) -> bool:
    return hands.has_taken(hands.kind.reload_tactical if hands.gun.ammo else hands.kind.reload_empty)


def switch(hands: Hands) -> None:
    _draw(hands.sim, hands.owner, hands.owner.command.weapon)


def make_ready(hands: Hands) -> None:
    hands.enter("ready")


def fire(hands: Hands) -> None:
    sim, owner, gun, kind = hands.sim, hands.owner, hands.gun, hands.kind
    off_centre = spread(sim, owner) * math.sqrt(sim.random(owner, "spread"))
    clock = sim.random(owner, "spread way", 0.0, math.tau)
    eye = sim.eye(owner)
    way = deflected(
        owner.command.heading, owner.command.pitch, off_centre * math.cos(clock), off_centre * math.sin(clock)
    )
    # The fraction of a tick left over carries on, so that any rate of fire comes out right.
    started = gun.next_shot if sim.state.tick - gun.next_shot < 1 else sim.state.tick
    gun.next_shot = started + 60.0 * TICKS_PER_SECOND / kind.rounds_per_minute
    gun.ammo, gun.last_shot = gun.ammo - 1, sim.state.tick
    gun.bloom = min(gun.bloom + kind.spread_per_shot, MAX_BLOOM)
    sim.tell(Shot(owner.name, gun.kind, eye, way, owner.number))
    sim.state.noises.append(Noise(owner.number, eye, REPORT_REACH))
    send_bullet(sim, owner, kind, eye, way)


def click(hands: Hands) -> None:
    hands.sim.tell(DryFire(hands.owner.number))


def start_reload(hands: Hands) -> None:
    hands.enter("reloading")
    hands.sim.tell(Reload(hands.owner.name, "start", hands.gun.ammo > 0, hands.owner.number))


def finish_reload(hands: Hands) -> None:
    gun, is_tactical = hands.gun, hands.gun.ammo > 0
    rounds = min(hands.kind.magazine + is_tactical - gun.ammo, gun.reserve)
    gun.ammo, gun.reserve = gun.ammo + rounds, gun.reserve - rounds
    hands.enter("ready")
    hands.sim.tell(Reload(hands.owner.name, "end", is_tactical, hands.owner.number))


def next_mode(hands: Hands) -> None:
    modes = hands.kind.modes
    hands.gun.mode = (
        modes[(modes.index(hands.gun.mode) + 1) % len(modes)] if hands.gun.mode in modes else modes[0]
    )


def settle(hands: Hands) -> None:
    hands.gun.bloom = max(hands.gun.bloom - hands.kind.spread_recovery * TICK, 0.0)


STATES = by_name(
    State("drawing", when(switches, switch), when(is_up, make_ready), otherwise(settle)),
    State(
        "ready",
        when(switches, switch),
        when(moves_selector, next_mode),
        when(wants_reload, start_reload),
        when(pulls_trigger, fire),
        when(pulls_on_empty, click),
        otherwise(settle),
    ),
    State("reloading", when(switches, switch), when(is_reloaded, finish_reload), otherwise(settle)),
)


def work_weapons(sim: Simulation) -> None:
    armed = [
        Hands(sim, owner, gun, sim.catalog.weapons[gun.kind]) for owner in sim.living() if (gun := owner.gun)
    ]
    step_all((STATES[hands.gun.state], hands) for hands in armed)
    for hands in armed:
        hands.owner.is_aiming = bool(hands.owner.command.held & Control.AIM) and hands.gun.state == "ready"
