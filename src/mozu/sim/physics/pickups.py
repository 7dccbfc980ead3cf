"""Weapons, ammunition and health that lie about, and the players' taking of them."""

import math

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.core.strictmath import square
from mozu.geometry.capsules import sweep_capsule
from mozu.geometry.quaternions import rotate
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.entities import Entity
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import SLOTS
from mozu.sim.events import PickUp
from mozu.sim.physics.explosions import visibility_points
from mozu.sim.physics.objects import add_object, centre_of
from mozu.sim.physics.rigid_spheres import SOLID
from mozu.sim.physics.supplies import take_share
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import Tumble
from mozu.sim.state.entities import Signal
from mozu.sim.state.game import MOST_ARMOUR, PLAYER_HEALTH, Creature
from mozu.sim.state.gun import Gun
from mozu.sim.state.physics import PhysicsObject, one_sphere
from mozu.sim.story.keys import KEY_CLASS, has_room_for, key_item
from mozu.sim.weapons.inventory import carried, carry, draw, lose_weapons, room_for_rounds

# The rounds are in magazines for each weapon.
ITEM_AMOUNTS = {"item_health": 40, "item_armour": 50, "item_ammo": 2, KEY_CLASS: 1}
RADIUS, BOUNCE, FRICTION = 0.12, 0.25, 1.1
ARMS_REACH = 1.2  # metres, across the floor
STOOP = 0.6  # metres below the feet
LULL = ticks(3.0)  # since the last shot, after which a new weapon goes straight into the hands
DROP_SETTLES = 0.25  # seconds after a dead man's weapon has met the floor
MAX_OBJECTS = 4096
_UP: Vec = (0.0, 0.0, 1.0)
_ROOM = SLOTS | {"equipment": SLOTS["equipment"] + 1}  # a spare pocket, for what a mission leaves to be found


def make_pickup(sim: Simulation, entity: Entity) -> None:
    """A level's own start on the floor; one that is spawned later falls there. Raises CommandError."""
    if len(sim.state.physics_objects) >= MAX_OBJECTS:
        raise CommandError(f"a level holds at most {MAX_OBJECTS} physics objects")
    weapon, usual = "", ITEM_AMOUNTS.get(entity.classname)
    if usual is None:
        kind = sim.catalog.weapon(weapon := entity.classname.removeprefix("weapon_"))
        usual = kind.magazine * (1 + math.ceil(kind.spare_magazines / 2))
    amount = round(max(entity.number("amount", usual), 1.0))
    obj = PhysicsObject(entity.classname, "lying", weapon, entity.name, entity.heading, amount=amount)
    obj.target = entity.keys.get("target", "")
    obj.key = key_item(entity) if entity.classname == KEY_CLASS else None
    obj.takers = None if obj.key else []
    bvh, centre = sim.level.collision.bvh, _clear_of_floor(sim.level.collision, entity.position)
    sphere, is_of_level = one_sphere(centre, RADIUS, BOUNCE, FRICTION), entity.line is not None
    if is_of_level and (floor := sweep_capsule(bvh, centre, centre, RADIUS, (0, 0, -1e5), SOLID)):
        sphere["position"], sphere["is_touching"] = ahead(centre, _UP, -floor.distance), True
    add_object(sim, obj, sphere)


def _clear_of_floor(collision: CollisionWorld, origin: Vec) -> Vec:
    """Editors leave an origin on the floor, or some way into it."""
    centres = [ahead(origin, _UP, RADIUS * lift) for lift in range(1, 10)]
    return next(
        (each for each in centres if not collision.is_inside(each, CollisionMask.CREATURES)), centres[0]
    )


def drop_weapons(sim: Simulation) -> None:
    """Once a dead soldier's or contestant's weapon has fallen, it is a pick-up, just where it lies."""
    for creature in [each for each in sim.state.creatures if each.anim.dropped_weapon and each.guns]:
        anim, drop = creature.anim, creature.anim.dropped_weapon
        if (
            drop
            and creature.gun
            and (sim.state.rules.contest or not creature.is_player)
            and (anim.is_at_rest or drop.seconds > drop.duration + DROP_SETTLES)
        ):
            _leave_lying(sim, creature.gun, drop)
            lose_weapons(creature)


def lay_down(sim: Simulation, owner: Creature) -> None:
    """He tosses away the weapon in his hands, and has no others."""
    if gun := owner.gun:
        way, heading = direction(owner.command.heading), owner.command.heading
        sphere = one_sphere(ahead(sim.position(owner), (0.0, 0.0, 1.0), 0.9), RADIUS, BOUNCE, FRICTION)
        sphere["velocity"] = ahead((0.0, 0.0, 0.5), way, 2.5)
        add_object(
            sim,
            PhysicsObject(
                f"weapon_{gun.kind}", "lying", gun.kind, heading=heading + 70.0, amount=max(gun.ammo, 1)
            ),
            sphere,
        )
    lose_weapons(owner)


def _leave_lying(sim: Simulation, gun: Gun, drop: Tumble) -> None:
    """It lies on its left side, so its right is the floor's normal."""
    low, high = sim.catalog.characters.held(gun.kind).bounds
    middle = ahead(drop.end, rotate(drop.end_turn, tuple(((low + high) / 2).tolist())), 1.0)
    normal, barrel = rotate(drop.end_turn, (1.0, 0.0, 0.0)), rotate(drop.end_turn, (0.0, 1.0, 0.0))
    sphere = one_sphere(ahead(middle, normal, RADIUS - float(high[0] - low[0]) / 2), RADIUS, BOUNCE, FRICTION)
    sphere["normal"], sphere["is_touching"] = normal, True
    heading = angles_towards((0.0, 0.0, 0.0), barrel)[0]
    rounds = max(gun.ammo + min(gun.reserve, sim.catalog.weapons[gun.kind].magazine), 1)
    add_object(
        sim, PhysicsObject(f"weapon_{gun.kind}", "lying", gun.kind, heading=heading, amount=rounds), sphere
    )


def collect(sim: Simulation, player: Creature) -> bool:
    """What the player has no use for stays where it is. Says whether he has taken anything."""
    feet, height, has_taken = sim.position(player), float(sim.state.bodies["height"][player.number]), False
    rows = near_line(sim.state.spheres["position"], feet, _UP, height, ARMS_REACH + STOOP)
    for place, row in sorted([(centre_of(sim, row), row) for row in rows]):
        obj = sim.state.physics_objects[row]
        x, y, z = ahead(place, feet, -1.0)
        is_at_hand = obj.lies_for(player.id) and x * x + y * y <= square(ARMS_REACH) and -STOOP <= z <= height
        if (
            is_at_hand
            and _is_wanted(sim, player, obj)
            and _can_touch(sim, player, place)
            and not _is_guarded(sim, obj)
        ):
            take_share(sim, player, row)
            announce(sim, player, obj, place)
            _take(sim, player, obj)
            has_taken = True
    return has_taken


def in_the_way(sim: Simulation, player: Creature, weapon: str) -> Gun | None:
    """The weapon that he would have to leave for this one: of its slot, the one that he held last."""
    if not (sim.state.rules.limits_guns and weapon and player.is_player) or carried(player, weapon):
        return None
    slot = sim.catalog.weapons[weapon].carried_as
    rivals = [gun for gun in player.guns if sim.catalog.weapons[gun.kind].carried_as == slot]
    if slot not in _ROOM or len(rivals) < _ROOM[slot]:
        return None
    return next(gun for gun in (player.gun, player.guns[player.drawn_before], *rivals) if gun in rivals)


def title_of(sim: Simulation, obj: PhysicsObject) -> str:
    """An identifier."""
    if obj.key:
        return obj.key.title
    return sim.catalog.weapons[obj.weapon].title if obj.weapon else obj.classname.replace("_", ".")


def announce(sim: Simulation, player: Creature, obj: PhysicsObject, place: Vec) -> None:
    title, key = title_of(sim, obj), obj.key.name if obj.key else None
    sim.emit(PickUp(obj.classname, obj.name, title, obj.amount, place, obj.id, player.name, player.id, key))
    if obj.target:
        sim.state.signals.append(Signal(obj.target, sim.state.tick, player.number))


def _is_guarded(sim: Simulation, obj: PhysicsObject) -> bool:
    """What hangs from somebody can be taken only if he is dead, or is no player and has not been roused."""
    carriers = sim.hierarchy.carriers.get(obj.id, ())
    holders = (each for each in (sim.living() if carriers else ()) if each.id in carriers)
    return any(each.mind is None or each.mind.mood == "excited" for each in holders)


def _can_touch(sim: Simulation, player: Creature, place: Vec) -> bool:
    points = visibility_points(sim, player).tolist()
    return any(
        sim.level.collision.trace(tuple(point), place, CollisionMask.BULLETS) is None for point in points
    )


def _is_wanted(sim: Simulation, player: Creature, obj: PhysicsObject) -> bool:
    if in_the_way(sim, player, obj.weapon):
        return False
    if obj.target and sim.level.rules != "mozu":  # its mapper counted on his having room for it
        return True
    if obj.key:
        return has_room_for(player, obj.key)
    if obj.classname == "item_health":
        return player.health < PLAYER_HEALTH
    if obj.classname == "item_armour":
        return player.armour < MOST_ARMOUR
    if obj.weapon and carried(player, obj.weapon) is None:
        return True
    guns = [gun for gun in player.guns if obj.weapon in ("", gun.kind)]
    return obj.amount > 0 and any(room_for_rounds(gun, sim.catalog.weapons[gun.kind]) for gun in guns)


def _take(sim: Simulation, player: Creature, obj: PhysicsObject) -> None:
    if obj.key:
        player.keys[obj.key.name] = obj.key
    elif obj.classname == "item_health":
        player.health = min(player.health + obj.amount, PLAYER_HEALTH)
    elif obj.classname == "item_armour":
        player.armour = min(player.armour + obj.amount, MOST_ARMOUR)
    elif obj.classname == "item_ammo":
        for gun in player.guns:
            carry(sim, player, gun.kind, obj.amount * sim.catalog.weapons[gun.kind].magazine)
    else:
        goes_to_hand = carried(player, obj.weapon) is None and _is_at_leisure(sim, player)
        gun = carry(sim, player, obj.weapon, obj.amount)
        if goes_to_hand:
            draw(sim, player, gun)


def _is_at_leisure(sim: Simulation, player: Creature) -> bool:
    """Nobody who is sneaking wants a loud gun put into his hands."""
    gun = player.gun
    if gun and (player.maneuver or sim.catalog.weapons[gun.kind].is_suppressed):
        return False
    is_idle = gun and gun.state in ("ready", "drawing") and sim.state.tick - gun.last_shot > LULL
    return gun is None or (bool(is_idle) and not player.is_aiming)
