"""What a creature carries, and which of it is in the hand."""

from mozu.core.errors import CommandError
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.events import Draw
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun


def carried(owner: Creature, name: str) -> Gun | None:
    return next((gun for gun in owner.guns if gun.kind == name), None)


def slots_in_order(sim: Simulation, owner: Creature) -> list[int]:
    """Places in `owner.guns`, as the number keys and the wheel go through them."""
    kinds = sim.catalog.weapons
    order = [(kinds[gun.kind].group, gun.kind, slot) for slot, gun in enumerate(owner.guns)]
    return [slot for *_, slot in sorted(order)]


def equip(sim: Simulation, owner: Creature, name: str) -> Gun:
    """Loaded, with more to spare, on its fastest mode and already in the hands. Raises CommandError."""
    kind = _kind_for(sim, owner, name)
    gun = Gun(name, kind.magazine, kind.magazine * kind.spare_magazines, kind.fastest_mode)
    slot = next((index for index, each in enumerate(owner.guns) if each.kind == name), len(owner.guns))
    owner.guns[slot : slot + 1] = [gun]
    if slot != owner.drawn:
        owner.drawn_before, owner.drawn = owner.drawn, slot
    return gun


def give(sim: Simulation, owner: Creature, name: str) -> None:
    """As `equip`, but it has to be drawn."""
    draw(sim, owner, equip(sim, owner, name))


def carry(sim: Simulation, owner: Creature, name: str, rounds: int) -> Gun:
    """Adds the weapon, if it is new, and as many of the rounds as there is room for. Raises CommandError."""
    kind, gun = _kind_for(sim, owner, name), carried(owner, name)
    if gun is None:
        owner.guns.append(gun := Gun(name, min(rounds, kind.magazine), 0, kind.fastest_mode))
        rounds -= gun.ammo
    gun.reserve += min(rounds, room_for_rounds(gun, kind))
    return gun


def lose_weapons(owner: Creature) -> None:
    owner.guns.clear()
    owner.drawn = owner.drawn_before = 0


def room_for_rounds(gun: Gun, kind: WeaponKind) -> int:
    """Pockets hold twice what the weapon is given with."""
    return max(2 * kind.magazine * max(kind.spare_magazines, 1) - gun.reserve, 0)


def draw(sim: Simulation, owner: Creature, wanted: Gun) -> None:
    """Brings it up; or, if it was the last grenade of its kind, the weapon that was held before."""
    held, before = owner.guns[owner.drawn], owner.guns[owner.drawn_before]
    owner.guns = [gun for gun in owner.guns if _restock(sim, gun)]
    slots = [owner.guns.index(gun) for gun in (wanted, held, before, *owner.guns) if gun in owner.guns]
    owner.drawn = slots[0] if slots else 0
    owner.drawn_before = next((slot for slot in slots if slot != owner.drawn), owner.drawn)
    if gun := owner.gun:
        gun.enter("drawing", sim.state.tick, sim.catalog.weapons[gun.kind].draw)
        gun.bloom, gun.is_raised = 0.0, False
        sim.emit(Draw(owner.number, gun.kind))


def _kind_for(sim: Simulation, owner: Creature, name: str) -> WeaponKind:
    if owner.flight or owner.beast:
        raise CommandError(f"a {'beast' if owner.beast else 'drone'} carries no weapon")
    return sim.catalog.weapon(name)


def _restock(sim: Simulation, gun: Gun) -> bool:
    """Takes the next grenade or mine from the pocket. Says whether there is still such a weapon."""
    if not sim.catalog.weapons[gun.kind].is_consumed:
        return True
    if gun.ammo == 0 and gun.reserve > 0:
        gun.ammo, gun.reserve = 1, gun.reserve - 1
    return gun.ammo > 0
