"""A sneaking bot's ways past a guard who watches its route. Each says whether it has begun."""

import math
from collections.abc import Callable

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, angles_towards, direction, towards
from mozu.sim.autoplay import goals, weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.sneaking.reckoning import (
    FORESIGHT,
    RISK,
    SURE_SHOT,
    can_silence,
    cost_of,
    head_of,
    is_clear_shot,
    lit_lamps,
    marked_guard,
    name_of_mark,
    quiet_gun,
    risk_of,
    spaced_along,
    way_ahead,
)
from mozu.sim.autoplay.sneaking.stance import lurk_for, take_aim
from mozu.sim.autoplay.watchers import witnesses
from mozu.sim.clock import ticks
from mozu.sim.routes.requests import stop
from mozu.sim.state.bodies import CROUCHED_HEIGHT, EYE_BELOW_TOP
from mozu.sim.weapons.bot_use import throw_angles

STALKS_WITHIN = 22.0  # metres on foot
PATIENCE = 7.0  # seconds that it waits for a patrol to move on
_WAYS_TRIED, _ROUND_ABOUT = 14, 30.0  # and the metres round it in which they are looked for
_WORTH_A_CHANGE = 10.0  # metres, as ways are costed
_THROWN_BEYOND = 7.0  # metres from a guard
_LIT_WITHIN = 12.0  # metres from a lamp


def go_round(bot: Bot) -> bool:
    """By the place through which the way is darkest and least watched, if that is far better than its own."""
    nav, route, goal = bot.sim.nav, bot.me.route, goals.stand_of(bot)
    own = [bot.here, *route.points[route.next :], *nav.path(route.points[-1], goal).points]
    least, best = cost_of(bot, own) - _WORTH_A_CHANGE, None
    places = nav.places(bot.here, bot.here, _ROUND_ABOUT, 3.0, 2 * _ROUND_ABOUT)
    points = places.points[np.argsort(places.costs + norm(places.points - goal, axis=1), kind="stable")]
    for _ in range(_WAYS_TRIED):
        if not len(points := points[norm(points - bot.here, axis=1) > 2.0]):
            break
        via: Vec = tuple(points[0].tolist())
        points = points[norm(points - via, axis=1) > _ROUND_ABOUT / 4]
        there, onward = nav.path(bot.here, via), nav.path(via, own[-1])
        turns_back = any(math.dist(each, bot.here) < 1.5 for each in spaced_along(onward.points, 1.0))
        is_clear = onward.found and not turns_back and risk_of(bot, there.points) < RISK
        if is_clear and (cost := cost_of(bot, there.points + onward.points)) < least:
            least, best = cost, via
    if best:
        bot.note(f"goes round by {spelled(best)}")
        bot.pilot.via = best
        stop(bot.sim, bot.me)
    return best is not None


def wait_for_him(bot: Bot) -> bool:
    """A second at a time, so that it goes on as soon as he has turned his back."""
    title = f"patience with {bot.pilot.mark}"
    if not marked_guard(bot).walks:
        return False
    if bot.may_try(f"waited for {bot.pilot.mark}"):
        bot.note(f"waits for {name_of_mark(bot)} to move on")
        bot.rest(f"waited for {bot.pilot.mark}", 5 * PATIENCE)
        bot.rest(title, PATIENCE)
    return not bot.may_try(title) and lurk_for(bot, 1.0)


def stalk(bot: Bot) -> bool:
    """One who stands alone, if there is an unwatched way to his back."""
    watcher, man = marked_guard(bot), bot.sim.state.creatures[bot.pilot.mark]
    if (
        watcher.walks
        or watcher.heading is None
        or man.flight
        or man.beast
        or witnesses(bot, watcher.place, man.number)
    ):
        return False
    for turn in (180.0, 150.0, 210.0):
        for gap in (5.0, 2.0):
            behind = ahead(watcher.place, direction(watcher.heading + turn), gap)
            way = bot.sim.nav.path(bot.here, behind, 20_000)
            is_open = (
                way.found and way.length < STALKS_WITHIN and bot.sim.nav.is_straight(behind, watcher.place)
            )
            if is_open and risk_of(bot, way.points) < RISK:
                bot.note(f"stalks {man.name}")
                bot.enter("stalk")
                bot.mind.place = behind
                return True
    return False


def shoot(bot: Bot) -> bool:
    """When nobody else is looking."""
    return not witnesses(bot, marked_guard(bot).place, bot.pilot.mark) and _line_up(bot, SURE_SHOT)


def shoot_lamp(bot: Bot) -> bool:
    """The nearest that lights the way ahead, and that he is too far from to hear it break."""
    spot = way_ahead(bot, FORESIGHT)[-1]
    lamps = sorted((math.dist(place, spot), place, number) for number, place in lit_lamps(bot))
    for distance, place, number in lamps if quiet_gun(bot) else ():
        shows = is_clear_shot(bot, ahead(place, towards(place, bot.eye), 0.4))
        if (
            distance < _LIT_WITHIN < math.dist(place, marked_guard(bot).place)
            and shows
            and bot.may_try(f"lamp {number}")
        ):
            bot.note(f"shoots out the lamp at {spelled(place)}")
            bot.rest(f"lamp {number}", 60.0)
            bot.enter("douse")
            bot.mind.place = place
            return True
    return False


def distract(bot: Bot) -> bool:
    """With something that lands beyond him or beside him, so that he turns his back."""
    gun, place = weapons.carried(bot, lambda kind: kind.distraction), marked_guard(bot).place
    if marked_guard(bot).walks:  # he would only search, where he might have gone by
        return False
    for turn in (0.0, 60.0, -60.0, 100.0, -100.0) if gun else ():
        target = ahead(place, direction(angles_towards(bot.here, place)[0] + turn), _THROWN_BEYOND)
        if gun and (angles := throw_angles(bot.sim, bot.me, target, gun.kind)):
            bot.note(f"throws something beyond {name_of_mark(bot)}")
            bot.enter("toss")
            bot.mind.throw = angles
            return True
    return False


def shoot_anyway(bot: Bot) -> bool:
    return _line_up(bot, SURE_SHOT)


def chance_it(bot: Bot) -> bool:
    bot.note(f"crawls on under {name_of_mark(bot)}'s eyes")
    bot.pilot.dares_until = bot.pilot.crawls_until = bot.now + ticks(6.0)
    return True


# Each with the seconds before it is tried on the same man again.
PLOYS: tuple[tuple[Callable[[Bot], bool], float], ...] = (
    (go_round, 12.0),
    (stalk, 10.0),
    (wait_for_him, 0.0),
    (shoot, 3.0),
    (distract, 25.0),
    (shoot_anyway, 3.0),
    (shoot_lamp, 10.0),
    (chance_it, 0.0),
)


def _line_up(bot: Bot, within: float) -> bool:
    """From here, or from the first place on its way ahead that gives a clear shot."""
    head, collision = head_of(marked_guard(bot)), bot.sim.level.collision
    for stand in (bot.here, *way_ahead(bot, FORESIGHT)) if can_silence(bot, bot.pilot.mark) else ():
        eye = above(stand, CROUCHED_HEIGHT - EYE_BELOW_TOP)
        is_clear = not collision.trace(eye, head, CollisionMask.BULLETS | CollisionMask.SIGHT)
        if is_clear and math.dist(eye, head) < within:
            take_aim(bot, stand)
            return True
    return False
