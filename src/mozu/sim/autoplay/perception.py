"""All that the bot learns in one tick, and which pick-ups that it has seen are worth the walk.

Like a soldier, it knows of a foe only by seeing or hearing him.
"""

import math

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.sim.ai.hearing import listen
from mozu.sim.ai.perception import forget_what_is_over, notice_grenades
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.ai.vision import look
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.watchers import note_watchers
from mozu.sim.clock import ticks
from mozu.sim.physics.objects import places_of
from mozu.sim.physics.pickups import ARMS_REACH, in_the_way
from mozu.sim.state.game import MOST_ARMOUR, PLAYER_HEALTH
from mozu.sim.state.gun import Gun
from mozu.sim.state.physics import PhysicsObject
from mozu.sim.state.pilot import BotGoal
from mozu.sim.weapons.inventory import carried, room_for_rounds

FOOTPRINTS = 5.0  # metres between the places that it remembers having been
_LONGEST_TRAIL = 400
_MOST_FOES = 16  # in one glance
_SPOTTING = 30.0  # metres within which a pick-up catches the eye
_LOOKING_ABOUT = ticks(0.5)

HANDY, WORTH_A_WALK, VITAL = 12.0, 30.0, 90.0  # metres on foot
_LONGEST_WAY_BACK = 40.0  # metres more than the way there


def notice(bot: Bot) -> None:
    listen(bot.sim, [bot], bot.sim.state.noises)
    look([bot], _MOST_FOES)
    notice_grenades(bot.sim, [bot])
    forget_what_is_over(bot.sim, [bot])
    if bot.pilot.manner == "sneak":
        note_watchers(bot)
    if bot.mind.sees:
        _keep_score(bot)
    if bot.is_turn(_LOOKING_ABOUT):
        _spot_pickups(bot)
        _leave_trail(bot)


def _keep_score(bot: Bot) -> None:
    """Each new foe takes a reaction of his own, and it can tell when its rounds hit."""
    pilot, foe = bot.pilot, bot.sim.state.creatures[bot.lead.foe]
    if foe.number != pilot.target:
        bot.mind.seen_since = bot.now
    if foe.number != pilot.target or foe.health < pilot.target_health:
        pilot.target, pilot.target_health, pilot.futility = foe.number, foe.health, 0


def _spot_pickups(bot: Bot) -> None:
    state, known = bot.sim.state, set(bot.pilot.spotted)
    lying = {obj.id: row for row, obj in enumerate(state.physics_objects) if obj.lies_for(bot.me.id)}
    places = state.spheres["position"][list(lying.values())]
    is_seen = norm(places - bot.eye, axis=1) < _SPOTTING
    if is_seen.any():
        is_seen[is_seen] = are_in_view(bot.sim, bot.eye, places[is_seen])
    bot.pilot.spotted = [each for each, shows in zip(lying, is_seen, strict=True) if shows or each in known]


def _leave_trail(bot: Bot) -> None:
    if all(math.dist(place, bot.here) > FOOTPRINTS for place in bot.pilot.trail):
        bot.pilot.trail = [*bot.pilot.trail, bot.here][-_LONGEST_TRAIL:]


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
            if in_the_way(bot.sim, bot.me, obj.weapon):
                return BotGoal("swap", _title(obj), place, place, within=0.8, item=obj.id, rest=60.0)
            return BotGoal("go", _title(obj), place, within=0.4, rest=60.0)
        bot.rest(_title(obj), 6.0)
    return None


def trade_for(bot: Bot, item: int) -> tuple[str, Gun | None]:
    """The weapon that lies there, and the gun that it would least miss for it."""
    obj = next((each for each in bot.sim.state.physics_objects if each.id == item), None)
    if obj is None or not in_the_way(bot.sim, bot.me, obj.weapon):
        return "", None
    return obj.weapon, weapons.best_trade(bot, obj.weapon, obj.amount)[0]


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
    """The metres that it would walk for it. Only the careful stoop for rounds before they have none."""
    if obj.key:
        return 0.0 if obj.key.name in bot.me.keys else WORTH_A_WALK
    if obj.classname == "item_health":
        lost = (PLAYER_HEALTH - bot.me.health) * bot.is_careful * (2.0 if bot.pilot.deaths else 1.0)
        return VITAL if lost > 55.0 else WORTH_A_WALK if lost > 30.0 else HANDY if lost > 15.0 else 0.0
    if obj.classname == "item_armour":
        walk = WORTH_A_WALK if bot.pilot.deaths else HANDY
        return walk * (bot.is_careful and bot.me.armour < MOST_ARMOUR / 2)
    if in_the_way(bot.sim, bot.me, obj.weapon):
        if obj.name and obj.name == bot.sim.state.objective_name:
            return VITAL
        if not weapons.best_trade(bot, obj.weapon, obj.amount)[1]:
            return 0.0
    is_new = bool(obj.weapon) and carried(bot.me, obj.weapon) is None
    guns = [gun for gun in bot.me.guns if obj.weapon in ("", gun.kind) and _has_room(bot, gun)]
    if not (is_new or guns):
        return 0.0
    if not weapons.has_rounds(bot):
        return VITAL
    is_low = any(weapons.rounds(gun) <= 2 * weapons.kind_of(bot, gun).magazine for gun in guns)
    return (WORTH_A_WALK if is_new or is_low else HANDY) * (bot.is_careful and not bot.is_sneaking)


def _has_room(bot: Bot, gun: Gun) -> bool:
    """Its pockets are less than half full."""
    return room_for_rounds(gun, weapons.kind_of(bot, gun)) > gun.reserve
