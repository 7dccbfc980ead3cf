"""Where players choose their weapons, a gun that there is no room for is taken in place of another."""

import math

from mozu.level.collision import CollisionMask
from mozu.sim.angles import direction, towards
from mozu.sim.physics.objects import add_object, centre_of
from mozu.sim.physics.pickups import ARMS_REACH, BOUNCE, FRICTION, RADIUS, announce, in_the_way
from mozu.sim.physics.supplies import take_share
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.physics import PhysicsObject, one_sphere
from mozu.sim.weapons.inventory import carry, draw

_REACH = 2.5  # metres from the eye
_LOOKED_AT = 0.94  # the cosine of 20°
_FREE_HANDS = ("ready", "drawing", "reloading", "opening", "loading", "closing")


def gun_in_reach(sim: Simulation, player: Creature) -> tuple[int, bool] | None:
    """The row of one that he looks at, or else stands over; and which of the two."""
    if (
        not sim.state.rules.limits_guns
        or player.maneuver
        or (player.gun and player.gun.state not in _FREE_HANDS)
    ):
        return None
    eye, look, found = sim.eye(player), direction(player.command.heading, player.command.pitch), []
    for row in near_line(sim.state.spheres["position"], eye, (0.0, 0.0, 1.0), 0.0, _REACH):
        obj, place = sim.state.physics_objects[row], centre_of(sim, row)
        if (
            obj.lies_for(player.id)
            and in_the_way(sim, player, obj.weapon)
            and 0 < math.dist(eye, place) <= _REACH
        ):
            aim = math.fsum(a * b for a, b in zip(look, towards(eye, place), strict=True))
            is_at_hand = aim >= _LOOKED_AT or math.dist(eye[:2], place[:2]) <= ARMS_REACH
            if is_at_hand and not sim.level.collision.trace(eye, place, CollisionMask.BULLETS):
                found.append((aim, place, row))
    return (max(found)[2], max(found)[0] >= _LOOKED_AT) if found else None


def swap(sim: Simulation, player: Creature, row: int) -> None:
    """His own is left where that one lay, with its rounds."""
    obj, place = sim.state.physics_objects[row], centre_of(sim, row)
    if (old := in_the_way(sim, player, obj.weapon)) is None:
        return
    take_share(sim, player, row)
    announce(sim, player, obj, place)
    carry(sim, player, obj.weapon, obj.amount)
    player.guns[player.guns.index(old)] = new = player.guns.pop()
    draw(sim, player, new)
    left = PhysicsObject(
        f"weapon_{old.kind}", "lying", old.kind, heading=obj.heading, amount=old.ammo + old.reserve
    )
    add_object(sim, left, one_sphere(place, RADIUS, BOUNCE, FRICTION))
