"""Which of the pick-ups that the bot has seen is worth the walk."""

import math

from mozu.core.arrays import Vec
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.physics.objects import places_of
from mozu.sim.physics.pickups import ARMS_REACH
from mozu.sim.state.game import PLAYER_HEALTH
from mozu.sim.state.gun import Gun
from mozu.sim.state.physics import PhysicsObject
from mozu.sim.state.pilot import BotGoal
from mozu.sim.weapons.inventory import carried, room_for_rounds

HANDY, WORTH_A_WALK, VITAL = 12.0, 30.0, 90.0  # metres on foot
_LONGEST_WAY_BACK = 40.0  # metres more than the way there


def wanted(bot: Bot) -> list[tuple[PhysicsObject, Vec]]:
    """Nearest first."""
    near = [
        (obj, place)
        for obj, place in places_of(bot.sim, "lying")
        if obj.id in bot.pilot.spotted
        and math.dist(place, bot.here) < _worth(bot, obj)
        and bot.may_try(_title(obj))
    ]
    return sorted(near, key=lambda each: math.dist(each[1], bot.here))


def fetch_supplies(bot: Bot) -> BotGoal | None:
    for obj, place in wanted(bot):
        if _is_within(bot, place, _worth(bot, obj)):
            return BotGoal("go", _title(obj), place, within=0.4, rest=60.0)
        bot.rest(_title(obj), 6.0)
    return None


def _title(obj: PhysicsObject) -> str:
    return f"fetch {obj.classname} {obj.id}"


def _is_within(bot: Bot, place: Vec, metres: float) -> bool:
    """On foot, and not at the bottom of a drop with no way back."""
    there = bot.sim.nav.path(bot.here, place, 20_000)
    if not there.points or there.length > metres or bot.is_near_trap(place):
        return False
    end = there.points[-1]
    if math.dist(end[:2], place[:2]) > ARMS_REACH - 0.2 or not -0.5 < place[2] - end[2] < 1.7:
        return False
    back = bot.sim.nav.path(end, bot.here, 20_000)
    return back.found and back.length < there.length + _LONGEST_WAY_BACK


def _worth(bot: Bot, obj: PhysicsObject) -> float:
    """The metres that it would walk for it. The charger stoops only for rounds, and only when he has none."""
    if obj.classname == "item_health":
        lost = (PLAYER_HEALTH - bot.me.health) * bot.is_careful
        return VITAL if lost > 55.0 else WORTH_A_WALK if lost > 30.0 else HANDY if lost > 15.0 else 0.0
    is_new = bool(obj.weapon) and carried(bot.me, obj.weapon) is None
    guns = [gun for gun in bot.me.guns if obj.weapon in ("", gun.kind) and _has_room(bot, gun)]
    if not (is_new or guns):
        return 0.0
    if not weapons.has_rounds(bot):
        return VITAL
    is_low = any(weapons.rounds(gun) <= 2 * weapons.kind_of(bot, gun).magazine for gun in guns)
    return (WORTH_A_WALK if is_new or is_low else HANDY) * bot.is_careful


def _has_room(bot: Bot, gun: Gun) -> bool:
    """Its pockets are less than half full."""
    return room_for_rounds(gun, weapons.kind_of(bot, gun)) > gun.reserve
