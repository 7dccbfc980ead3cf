"""Reloading, by the magazine or shell by shell.

Rounds move from the pocket to the gun in one instant, so an interruption can neither lose nor make one.
"""

from mozu.sim.command import Control
from mozu.sim.events import Reload
from mozu.sim.state.gun import EARLY_PULL
from mozu.sim.weapons.context import WeaponContext

SEATED = 0.8  # how far through a reload the magazine is in and the bolt is home


def _room(hands: WeaponContext) -> int:
    """How many rounds the gun can take, of those in the pocket."""
    gun, kind = hands.gun, hands.kind
    chambered = kind.chambers and gun.ammo > 0
    return max(min(kind.magazine + chambered - gun.ammo, gun.reserve), 0)


def _load(hands: WeaponContext, rounds: int) -> None:
    gun = hands.gun
    gun.ammo, gun.reserve, gun.has_acted = gun.ammo + rounds, gun.reserve - rounds, True


def _announce(hands: WeaponContext, phase: str) -> None:
    hands.sim.emit(Reload(hands.owner.name, phase, hands.gun.is_tactical, hands.owner.number, hands.owner.id))


def wants_reload(hands: WeaponContext) -> bool:
    """A key that is still down after one reload does not start another for the chamber's sake."""
    is_short = hands.holds(Control.RELOAD) and hands.gun.ammo < hands.kind.magazine
    return (is_short or hands.presses(Control.RELOAD)) and _room(hands) > 0


def start_reload(hands: WeaponContext) -> None:
    gun, kind = hands.gun, hands.kind
    gun.is_tactical = gun.ammo > 0
    if kind.shells:
        hands.enter("opening", kind.shells.open)
    else:
        hands.enter("reloading", kind.reload_tactical if gun.is_tactical else kind.reload_empty)
    _announce(hands, "start")


def magazine_seats(hands: WeaponContext) -> bool:
    return not hands.gun.has_acted and hands.gun.progress(hands.now) >= SEATED


def load_magazine(hands: WeaponContext) -> None:
    _load(hands, _room(hands))


def finish_reload(hands: WeaponContext) -> None:
    if hands.gun.mode == "auto":  # a trigger that has been held since it ran dry takes up again
        hands.gun.trigger.is_spent = False
    hands.enter("ready")
    _announce(hands, "end")


def needs_it_now(hands: WeaponContext) -> bool:
    return hands.gun.ammo > 0 and hands.gun.trigger.is_pulled(hands.now)


def reach_for_shell(hands: WeaponContext) -> None:
    if hands.kind.shells and _room(hands):
        hands.enter("loading", hands.kind.shells.each)
    else:
        close(hands)


def load_shell(hands: WeaponContext) -> None:
    _load(hands, min(_room(hands), 1))
    reach_for_shell(hands)


def close(hands: WeaponContext) -> None:
    shells = hands.kind.shells
    hands.enter("closing", (shells.close if hands.gun.is_tactical else shells.close_empty) if shells else 0.0)


def close_and_fire(hands: WeaponContext) -> None:
    close(hands)
    hands.gun.trigger.waits_until = hands.gun.until + EARLY_PULL
