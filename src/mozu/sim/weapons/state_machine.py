"""Working a weapon. The player's and every soldier's go through this one table."""

from collections.abc import Callable

from mozu.sim.command import Control
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state_machine import State, by_name, step_all, when
from mozu.sim.weapons import binoculars, firing, melee, reloading, throwing
from mozu.sim.weapons.context import WeaponContext
from mozu.sim.weapons.firing import recover_recoil
from mozu.sim.weapons.inventory import draw

_AIM = Control.AIM
_WORKING = Control.ATTACK | Control.RELOAD | Control.FIREMODE | Control.GRENADE | Control.STRIKE
_WORKING |= Control.THROWABLE | Control.BINOCULARS

ATTACKS: dict[str, Callable[[WeaponContext], None]] = {
    "shoot": firing.fire,
    "strike": melee.swing,
    "throw": throwing.prime,
    "place": throwing.kneel,
    "look": binoculars.raise_or_lower,
}


def switches(hands: WeaponContext) -> bool:
    wanted = hands.owner.command.weapon
    is_another = 0 <= wanted < len(hands.owner.guns) and wanted != hands.owner.drawn
    return is_another and throwing.named_throwable(hands) is None


def switches_after_throw(hands: WeaponContext) -> bool:
    """A lit grenade cannot be put away."""
    return hands.gun.has_acted and switches(hands)


def is_done(hands: WeaponContext) -> bool:
    return hands.now >= hands.gun.until


def wants_reload(hands: WeaponContext) -> bool:
    return hands.kind.action == "shoot" and reloading.wants_reload(hands)


def pulls_on_empty(hands: WeaponContext) -> bool:
    return hands.kind.magazine > 0 and hands.kind.action != "strike" and firing.pulls_on_empty(hands)


def switch(hands: WeaponContext) -> None:
    draw(hands.sim, hands.owner, hands.owner.guns[hands.owner.command.weapon])


def draw_next(hands: WeaponContext) -> None:
    draw(hands.sim, hands.owner, hands.gun)


def make_ready(hands: WeaponContext) -> None:
    hands.enter("ready")


def attack(hands: WeaponContext) -> None:
    ATTACKS[hands.kind.action](hands)


SWITCH = when(switches, switch)
INTERRUPTIONS = (
    SWITCH,
    when(melee.wants_strike, melee.swing),
    when(throwing.wants_lob, throwing.start_lob),
    when(binoculars.wants_binoculars, binoculars.toggle),
)
STATES = by_name(
    State("drawing", *INTERRUPTIONS, when(is_done, make_ready)),
    State(
        "ready",
        *INTERRUPTIONS,
        when(wants_reload, reloading.start_reload),
        when(pulls_on_empty, firing.click),
        when(firing.pulls_trigger, attack),
    ),
    State(
        "reloading",
        *INTERRUPTIONS,
        when(reloading.magazine_seats, reloading.load_magazine),
        when(is_done, reloading.finish_reload),
    ),
    State("opening", *INTERRUPTIONS, when(is_done, reloading.reach_for_shell)),
    State(
        "loading",
        *INTERRUPTIONS,
        when(is_done, reloading.load_shell),
        when(reloading.needs_it_now, reloading.close_and_fire),
    ),
    State("closing", *INTERRUPTIONS, when(is_done, reloading.finish_reload)),
    State("striking", SWITCH, when(is_done, make_ready), when(melee.in_strike_frames, melee.land_strike)),
    State("priming", SWITCH, when(is_done, throwing.light)),
    State("cooking", when(throwing.lets_go, throwing.start_throw), when(is_done, throwing.start_throw)),
    State(
        "throwing",
        when(throwing.throw_peaks, throwing.throw),
        when(switches_after_throw, switch),
        when(is_done, draw_next),
    ),
    State("lobbing", SWITCH, when(throwing.lob_peaks, throwing.lob), when(is_done, draw_next)),
    State("placing", SWITCH, when(throwing.reaches_floor, throwing.set_down), when(is_done, draw_next)),
)


def update_weapons(sim: Simulation, only: Creature | None = None) -> None:
    armed, kinds, now, waiting = [], sim.catalog.weapons, sim.state.tick, sim.waiting()
    for owner in [only] if only else sim.state.creatures:
        if owner.died_at is not None or not owner.guns or (waiting and owner.number in waiting):
            continue
        command, gun = owner.command, owner.guns[owner.drawn]
        is_asked = (command.held | command.pressed) & _WORKING or command.weapon >= 0
        if is_asked or gun.state != "ready" or gun.trigger.is_held or now <= gun.trigger.waits_until:
            armed.append(WeaponContext(sim, owner, gun, kinds[gun.kind]))
        else:  # no line of the table can hold, which on any one tick is so for nearly everybody
            if gun.bloom:
                recover_recoil(gun, kinds[gun.kind], now)
            owner.is_aiming = (command.held & _AIM != 0 or gun.is_raised) and kinds[gun.kind].can_aim
    if armed:
        _work(armed, now)


def _work(armed: list[WeaponContext], now: int) -> None:
    for hands in armed:
        firing.read_trigger(hands)
        firing.read_selector(hands)
        throwing.read_choice(hands)
        recover_recoil(hands.gun, hands.kind, now)
        hands.owner.is_aiming = _aims(hands)
    step_all([(STATES[hands.gun.state], hands) for hands in armed])
    for hands in armed:
        hands.owner.is_aiming &= hands.gun is hands.owner.gun and _aims(hands)


def _aims(hands: WeaponContext) -> bool:
    is_up = hands.gun.is_raised or hands.holds(Control.AIM)
    return is_up and hands.gun.state == "ready" and hands.kind.can_aim
