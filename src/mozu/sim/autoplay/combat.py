"""The bot in a fight: whom it takes on, when it closes in, and when it runs from a grenade or from birds."""

import math

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.level.collision import CollisionMask
from mozu.nav.mesh import LinkKind
from mozu.sim.ai import tactical_queries
from mozu.sim.ai.combat import has_lost_sight
from mozu.sim.ai.cover import is_threatened
from mozu.sim.ai.guards import has_arrived, has_waited, is_under_fire
from mozu.sim.ai.shooting import believed_point, has_comrade_near
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.weapons import shoot_at, strike_at
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.routes.requests import stop
from mozu.sim.state.gun import Gun
from mozu.sim.state.mind import NOBODY
from mozu.sim.weapons.bot_use import attack_control, throw_angles

PICKS_FIGHTS = 55.0  # metres within which it shoots first; further through an optic
BRAWLS = 12.0  # and within which it runs at a foe for want of rounds
HURT = 18.0  # health lost in one exchange that sends it into cover
CLOSE_QUARTERS = 5.0  # metres within which it is too late for that
MISSING = ticks(4.0)  # without a hit, after which it goes closer
HOPELESS = ticks(16.0)  # and after which it leaves him be for a while
WATCHING = (1.5, 2.5)  # seconds
EARSHOT = 30.0  # metres within which a noise is worth stopping for
_BETWEEN_WATCHES = ticks(5.0)
_FRESH = ticks(0.5)
_HEAD_SHOTS, _HEAD = 18.0, 1.55  # metres away, and above his feet
_KNEE_TO_SHIN = 0.2  # metres
_SHIELDED = 60.0  # degrees to either side of the way that its bearer faces
_SAFE_JUMP = 3.0  # metres down
_LOBBING = (11.0, 24.0)  # metres

_WORST = 0.65  # of a blast's radius
MOBBED = 7.0  # metres from a bird that is after it
_ASIDE, _UPWARD = 70.0, 30.0  # degrees: a flare goes away from the way that it is going


def has_target(bot: Bot) -> bool:
    if not (bot.mind.sees and bot.me.guns and bot.may_try(_feud(bot))):
        return False
    if not weapons.has_rounds(bot):
        return bot.distance < BRAWLS or not bot.pilot.goal or bot.pilot.goal.task != "go"
    optic = max(weapons.kind_of(bot, gun).optic for gun in bot.me.guns if weapons.rounds(gun))
    state = bot.sim.state
    is_quarry = state.objective_place is None or state.creatures[bot.lead.foe].name == state.objective_name
    is_threat = is_under_fire(bot) or _sees_glint(bot)
    return is_quarry or is_threat or bot.distance < PICKS_FIGHTS * math.sqrt(optic)


def is_over(bot: Bot) -> bool:
    return bot.lead.foe == NOBODY or has_lost_sight(bot) or not bot.me.guns


def is_hopeless(bot: Bot) -> bool:
    return bot.pilot.futility > HOPELESS


def must_close_in(bot: Bot) -> bool:
    is_missing = bot.pilot.futility > MISSING
    is_far = bot.distance > bot.weapon.useful_range * 1.5
    return not bot.is_careful or is_missing or is_far or not weapons.can_shoot(bot, bot.distance)


def wants_cover(bot: Bot) -> bool:
    """When it is being hurt, has to reload, or sees a scope glint that it cannot answer in time."""
    gun = bot.me.gun
    if not bot.is_careful or bot.now < bot.mind.covers_from or bot.distance < CLOSE_QUARTERS:
        return False
    is_empty = gun is not None and gun.ammo == 0 and gun.reserve > 0
    is_outranged = _sees_glint(bot) and bot.distance > bot.weapon.useful_range
    return bot.lead.foe != NOBODY and (is_empty or is_outranged or bot.pilot.health - bot.me.health > HURT)


def has_recovered(bot: Bot) -> bool:
    gun = bot.me.gun
    return (has_arrived(bot) and has_waited(bot) and not (gun and gun.is_reloading)) or bot.has_spent(8.0)


def is_found(bot: Bot) -> bool:
    gun = bot.me.gun
    is_loaded = gun is not None and gun.ammo > 0 and not gun.is_reloading
    return is_loaded and has_target(bot) and (has_arrived(bot) or bot.distance < CLOSE_QUARTERS)


def hears_foe(bot: Bot) -> bool:
    is_news = bot.lead.foe != NOBODY and bot.now - bot.lead.at < _FRESH and not bot.mind.sees
    is_pressing = bot.distance < EARSHOT or is_under_fire(bot)
    return bot.is_careful and is_news and is_pressing and bot.now >= bot.pilot.wary_from


def can_lob(bot: Bot) -> bool:
    """At a foe whom it has just seen duck out of sight."""
    is_hiding = bot.lead.source == "sight" and _LOBBING[0] < bot.distance < _LOBBING[1] and bot.has_spent(1.0)
    return (
        is_hiding
        and bot.is_careful
        and bot.may_try("grenade")
        and tactical_queries.grenade_of(bot) is not None
    )


def engage(bot: Bot) -> None:
    bot.note(f"fights {bot.sim.state.creatures[bot.lead.foe].name}")
    bot.enter("fight")


def stand_and_fire(bot: Bot) -> None:
    stop(bot.sim, bot.me)
    _attack(bot)
    weapons.lean_out(bot, believed_point(bot))
    side = 1.0 if bot.now // ticks(2.0) % 2 else -1.0
    if bot.mind.is_masked and not _has_drop_beside(bot, side):
        bot.me.command.right = side


def _has_drop_beside(bot: Bot, side: float) -> bool:
    """To its right if `side` is 1, within the metre that it needs to stop in."""
    collision, knee = bot.sim.level.collision, above(bot.here, 0.6)
    aside = ahead(knee, direction(bot.me.command.heading - 90.0 * side), 1.0)
    lines = (knee, aside), (aside, above(aside, -2.2))
    return not any(collision.trace(*line, CollisionMask.CREATURES) for line in lines)


def close_in(bot: Bot) -> None:
    can_shoot = weapons.can_shoot(bot, bot.distance)
    bot.walk(bot.lead.place, 3.0 if can_shoot else 0.9, faces_travel=False)
    _attack(bot)
    if not can_shoot:
        bot.hold(Control.SPRINT)


def leave_him_be(bot: Bot) -> None:
    bot.note("cannot hit him, and goes on")
    bot.rest(_feud(bot), 20.0)
    bot.pilot.futility = 0
    bot.enter("plan")


def keep_watch(bot: Bot) -> None:
    """The charger does not."""
    bot.enter("watch" if bot.is_careful else "plan")
    bot.mind.waits_until = bot.after(*WATCHING)
    bot.pilot.wary_from = bot.mind.waits_until + _BETWEEN_WATCHES


def watch(bot: Bot) -> None:
    if bot.lead.source != "none":
        bot.face(believed_point(bot))
        weapons.lean_out(bot, believed_point(bot))
    weapons.make_ready(bot)


def take_cover(bot: Bot) -> None:
    bot.pilot.health, bot.mind.covers_from = bot.me.health, bot.after(4.0, 5.0)
    place = tactical_queries.find_cover(bot)
    if place and math.dist(place, bot.here) < 8.0 and not bot.is_near_trap(place):
        bot.note("takes cover")
        bot.enter("cover")
        bot.mind.place = place


def run_for_cover(bot: Bot) -> None:
    """Backwards, and still firing."""
    if bot.mind.place:
        bot.walk(bot.mind.place, 0.15, faces_travel=False)
    bot.mind.waits_until = bot.after(1.0, 1.5)
    fire_back(bot)
    bot.me.command.held &= ~Control.AIM


def fire_back(bot: Bot) -> None:
    """For when its legs are busy."""
    if bot.mind.sees and weapons.can_shoot(bot, bot.distance):
        shoot_at(bot, believed_point(bot), is_ready=_has_reacted(bot))
    else:
        watch(bot)


def see_it_through(bot: Bot) -> None:
    """A ladder or a drop takes both hands, but it can shoot from a lift. Shot at going down, it jumps."""
    route = bot.me.route
    route.faces_travel = not (bot.mind.sees and route.gaits[route.next] == LinkKind.LIFT)
    if not route.faces_travel:
        fire_back(bot)
    is_low = 0.0 < bot.here[2] - route.points[route.next][2] < _SAFE_JUMP
    if is_low and is_under_fire(bot) and bot.sim.state.bodies["on_ladder"][bot.me.number]:
        bot.note("jumps off the ladder")
        bot.press(Control.JUMP)


def keep_down(bot: Bot) -> None:
    bot.hold(Control.CROUCH)
    bot.pilot.health = bot.me.health
    fire_back(bot)


def ready_grenade(bot: Bot) -> None:
    grenade, target = tactical_queries.grenade_of(bot), bot.lead.place
    bot.rest("grenade", 12.0)
    if not grenade or has_comrade_near(bot, target, bot.sim.catalog.weapons[grenade].safe_range + 2.0):
        return
    if angles := throw_angles(bot.sim, bot.me, target, grenade):
        bot.note("throws a grenade")
        bot.enter("lob")
        bot.mind.throw = angles


def lob(bot: Bot) -> None:
    if bot.mind.throw and bot.turn(*bot.mind.throw) and bot.mind.waits_until == bot.mind.since:
        bot.press(Control.GRENADE)
        bot.mind.waits_until = bot.now + ticks(0.6)


def has_lobbed(bot: Bot) -> bool:
    return bot.mind.since < bot.mind.waits_until <= bot.now


def _feud(bot: Bot) -> str:
    return f"fight {bot.lead.foe}"


def _has_reacted(bot: Bot) -> bool:
    return bot.mind.sees and bot.now - bot.mind.seen_since >= ticks(bot.kind.reaction)


def _aiming_point(bot: Bot) -> Vec:
    """The chest; but the shins under a shield, and the head of a near man whose body is armoured."""
    point, foe = believed_point(bot), bot.sim.state.creatures[bot.lead.foe]
    if foe.is_player or not bot.is_careful or bot.weapon.missile:
        return point
    kind = bot.sim.catalog.enemies[foe.classname]
    if _is_behind_shield(bot):
        return above(weapons.joint_of(bot, foe, "shin_l"), -_KNEE_TO_SHIN) if bot.mind.sees else point
    if (
        (kind.health > weapons.TOUGH or kind.plates)
        and bot.distance < _HEAD_SHOTS
        and not (foe.flight or foe.beast)
    ):
        return point[0], point[1], bot.lead.place[2] + _HEAD
    return point


def _is_behind_shield(bot: Bot) -> bool:
    foe = bot.sim.state.creatures[bot.lead.foe]
    kind, bearing = bot.sim.catalog.enemies.get(foe.classname), angles_towards(bot.lead.place, bot.here)[0]
    is_raised = kind is not None and "shield" in kind.behaviours and not foe.gesture
    return is_raised and abs(wrapped(bearing - foe.command.heading)) < _SHIELDED


def _sees_glint(bot: Bot) -> bool:
    mind = bot.sim.state.creatures[bot.lead.foe].mind if bot.mind.sees else None
    return mind is not None and mind.glints_since is not None


def _attack(bot: Bot) -> None:
    bot.pilot.futility += 1
    point, health = _aiming_point(bot), bot.sim.state.creatures[bot.lead.foe].health
    if bot.is_turn(6) and not weapons.wield(bot, weapons.best_gun(bot, bot.distance, health)):
        bot.face(point)
    elif weapons.can_shoot(bot, bot.distance):
        shoot_at(bot, point, is_ready=_has_reacted(bot))
    else:
        strike_at(bot, point)


def must_flee(bot: Bot) -> bool:
    return bot.is_careful and is_threatened(bot)


def flee(bot: Bot) -> None:
    bot.note("runs from a grenade")
    bot.enter("flee")
    bot.mind.place = tactical_queries.find_refuge(bot)


def run_for_refuge(bot: Bot) -> None:
    """Once it is past the worst, it turns to answer a foe."""
    place, threat = bot.mind.place, bot.mind.threat
    is_close = threat is not None and math.dist(bot.here, threat.place) < threat.radius * _WORST
    if place:
        bot.walk(place, faces_travel=is_close or not bot.mind.sees)
    if place and bot.me.route.faces_travel:
        bot.hold(Control.SPRINT)
    else:
        fire_back(bot)


def is_mobbed(bot: Bot) -> bool:
    birds = bot.sim.state.birds
    if not (len(birds) and bot.is_turn(15) and bot.is_careful and _flare(bot) and bot.may_try("flare")):
        return False
    distances = norm(birds["position"][birds["prey"] == bot.me.number] - bot.eye, axis=1)
    return bool((distances < MOBBED).any())


def has_lit_flare(bot: Bot) -> bool:
    is_thrown = any(
        obj.since > bot.mind.since for obj in bot.sim.state.physics_objects if obj.state == "burning"
    )
    return is_thrown or bot.has_spent(3.0)


def ready_flare(bot: Bot) -> None:
    bot.note("throws a flare for the birds")
    bot.rest("flare", 8.0)
    bot.enter("flare")
    bot.mind.gaze = bot.me.command.heading + _ASIDE


def throw_flare(bot: Bot) -> None:
    is_turned = bot.turn(bot.mind.gaze, _UPWARD)
    if weapons.wield(bot, _flare(bot)) and is_turned:
        bot.hold(attack_control(bot.me))


def _flare(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.flame)
