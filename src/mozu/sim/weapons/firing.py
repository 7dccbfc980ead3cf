"""The trigger, the selector, the shot and its spread. Firing moves the group, and never the view."""

import math
from functools import partial

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, sin
from mozu.sim.angles import deflected
from mozu.sim.clock import TICK, TICKS_PER_SECOND, ticks
from mozu.sim.command import Control
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.events import DryFire, Selector, Shot
from mozu.sim.physics.projectiles import launch
from mozu.sim.rng import hashed_random
from mozu.sim.score import count_shot
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.gun import Gun
from mozu.sim.weapons.bullets import Bullet, trace_bullet
from mozu.sim.weapons.context import WeaponContext

AIMED = 0.5  # the share of unsteadiness that is left behind the sights
CROUCHED = 0.7  # and the share of everything that is left in a crouch
PRONE = 0.45  # or lying down
SPREAD_PER_SPEED = 0.22  # degrees for each m/s
STEADYING = ticks(0.15)  # after a shot, before the bloom starts to fade


def spread(sim: Simulation, owner: Creature) -> float:
    """Half the width of the group that its gun would shoot now, in degrees."""
    if owner.gun is None:
        return 0.0
    kind, (x, y, _) = sim.catalog.weapons[owner.gun.kind], sim.state.bodies["velocity"][owner.number].tolist()
    unsteadiness = kind.bloom * owner.gun.bloom + math.hypot(x, y) * SPREAD_PER_SPEED
    degrees = kind.spread_aimed + unsteadiness * AIMED if owner.is_aiming else kind.spread + unsteadiness
    return degrees * _stance(owner)


def climb(sim: Simulation, owner: Creature) -> float:
    """How far the middle of that group is above the line of sight, in degrees."""
    if owner.gun is None:
        return 0.0
    degrees = sim.catalog.weapons[owner.gun.kind].climb * owner.gun.bloom
    return degrees * (AIMED if owner.is_aiming else 1.0) * _stance(owner)


def _stance(owner: Creature) -> float:
    if owner.prone:
        return CROUCHED + (PRONE - CROUCHED) * owner.prone.share
    return CROUCHED if owner.command.held & Control.CROUCH else 1.0


def scatter(hands: WeaponContext, degrees: float, purpose: str) -> tuple[float, float]:
    """Left and up, anywhere in a disc."""
    state, remote = hands.sim.state, hands.sim.remotes.get(hands.owner.number)
    lot = partial(hashed_random, state.seed, remote.sequence if remote else state.tick, hands.owner.salt)
    off_centre, clock = degrees * math.sqrt(lot(purpose)), math.tau * lot(f"{purpose} way")
    return off_centre * cos(clock), off_centre * sin(clock)


def add_recoil(hands: WeaponContext) -> None:
    hands.gun.bloom = min(hands.gun.bloom + 1.0 / hands.kind.bloom_rounds, 1.0)


def recover_recoil(gun: Gun, kind: WeaponKind, now: int) -> None:
    if gun.bloom and now - gun.last_shot > STEADYING:
        gun.bloom = max(gun.bloom - TICK / kind.recovery, 0.0)


def read_trigger(hands: WeaponContext) -> None:
    trigger, is_held = hands.gun.trigger, hands.holds(Control.ATTACK)
    if trigger.is_held and (not is_held or hands.presses(Control.ATTACK)):
        trigger.let_go()
    if is_held and not trigger.is_held:
        trigger.pull(hands.kind, hands.now)


def read_selector(hands: WeaponContext) -> None:
    gun, modes = hands.gun, hands.kind.modes
    if hands.presses(Control.FIREMODE) and modes != (gun.mode,):
        gun.mode = modes[(modes.index(gun.mode) + 1) % len(modes)] if gun.mode in modes else modes[0]
        hands.sim.emit(Selector(hands.owner.number, gun.mode))


def pulls_trigger(hands: WeaponContext) -> bool:
    return hands.gun.trigger.is_pulled(hands.now) and hands.now >= hands.gun.next_shot


def pulls_on_empty(hands: WeaponContext) -> bool:
    return hands.gun.ammo == 0 and pulls_trigger(hands)


def click(hands: WeaponContext) -> None:
    hands.gun.trigger.spend()
    hands.sim.emit(DryFire(hands.owner.number))


def fire(hands: WeaponContext) -> None:
    sim, owner, gun, kind, eye = hands.sim, hands.owner, hands.gun, hands.kind, hands.eye
    left, up = scatter(hands, spread(sim, owner), "spread")
    up += climb(sim, owner)
    axis = _line(hands, left, up)
    count_shot(sim, owner)
    sim.emit(Shot(owner.name, gun.kind, eye, axis, owner.number, owner.id))
    if kind.missile:
        launch(sim, owner, gun.kind, axis)
    else:
        is_tracer = kind.tracer_every > 0 and gun.shots % kind.tracer_every == 0
        for pellet in range(kind.pellets):
            way = axis
            if kind.pellet_spread:
                aside, above = scatter(hands, kind.pellet_spread, f"pellet {pellet}")
                way = _line(hands, left + aside, up + above)
            trace_bullet(sim, Bullet(owner, kind, eye, way, is_tracer))
    sim.state.noises.append(Noise(owner.number, eye, kind.loudness, "shot"))
    add_recoil(hands)
    _cycle(hands)


def _line(hands: WeaponContext, left: float, up: float) -> Vec:
    return deflected(hands.owner.command.heading, hands.owner.command.pitch, left, up)


def _cycle(hands: WeaponContext) -> None:
    gun = hands.gun
    # The fraction of a tick left over carries on, so that any rate of fire comes out right.
    started = gun.next_shot if hands.now - gun.next_shot < 1 else hands.now
    gun.next_shot = started + 60.0 * TICKS_PER_SECOND / hands.kind.rounds_per_minute
    gun.ammo, gun.shots, gun.last_shot = gun.ammo - 1, gun.shots + 1, hands.now
    gun.trigger.count_round(hands.kind, gun.mode)
