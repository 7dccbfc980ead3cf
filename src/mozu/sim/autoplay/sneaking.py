"""The bot getting about unseen. It stops short of where a guard would notice it, and tries PLOYS in turn."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.linalg import norm
from mozu.level.collision import CollisionMask
from mozu.sim.ai.guards import has_arrived, has_waited, is_under_fire
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.ai.vision import GLANCE, SUSPICION
from mozu.sim.angles import ahead, angles_towards, direction, towards
from mozu.sim.autoplay import goals, weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.watchers import exposure, is_in_sight, light_at, witnesses
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.use import use_target
from mozu.sim.movement.takedowns import takedown_target
from mozu.sim.movement.walking import CROUCHING_SPEED
from mozu.sim.routes.requests import stop
from mozu.sim.state.bodies import CROUCHED_HEIGHT, EYE_BELOW_TOP
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import Watcher
from mozu.sim.weapons.bot_use import lob, throw_angles

QUIET = 6.0  # metres within which a gun may be heard, and still be used
SURE_SHOT, LONG_SHOT = 20.0, 27.0  # metres
STALKS_WITHIN = 22.0  # metres on foot
PATIENCE = 7.0  # seconds that it waits for a patrol to move on
_FORESIGHT = 2.5  # metres of its way that it looks along
_SOON, _AT_ONCE = 4.0, 1.5  # seconds until it is seen
_RISK = 0.2  # the noticing on a stretch that it puts up with
_METRES_PER_RISK, _METRES_PER_LIT_METRE = 60.0, 4.0  # of walking that it is worth to avoid them
_WAYS_TRIED, _ROUND_ABOUT = 14, 30.0  # and the metres round it in which they are looked for
_LOOKING_ROUND, _GLANCING = ticks(2.6), 50.0  # from left to right and back; degrees to either side
_HIDES_WITHIN, _A_STEP = 8.0, 1.3  # metres
_SETTLING = 4.0  # seconds
_FAINT = 0.25  # noticing a second, which lying down all but stops
_HIDEOUTS_TRIED = 6
_WORTH_A_CHANGE = 10.0  # metres, as ways are costed
_FLIGHT_AND_START = 5.0  # seconds until what it has thrown has turned him
_ELBOW_ROOM = 8.0  # metres
_THROWN_BEYOND = 7.0  # metres from a guard
_LIT_WITHIN = 12.0  # metres from a lamp


def creep(bot: Bot) -> None:
    """By its way round, if it has one; with its eyes on whoever walks near, or from side to side."""
    pilot = bot.pilot
    if pilot.via and (math.dist(pilot.via, bot.here) < 0.8 or has_arrived(bot)):
        pilot.via = None
        stop(bot.sim, bot.me)
    goal = goals.goal_of(bot)
    bot.walk(pilot.via or goals.stand_of(bot), 0.3 if pilot.via else goal.within, faces_travel=False)
    goals.note_headway(bot)
    route = bot.me.route
    if walker := _nearest_walker(bot):
        bot.aim(_head(walker))
    elif route.status == "walking":
        share = abs(bot.now % _LOOKING_ROUND / _LOOKING_ROUND - 0.5) * 4.0 - 1.0
        bot.turn(angles_towards(bot.here, _way_ahead(bot, 4.0)[-1])[0] + _GLANCING * share)
    keep_low(bot)


def keep_low(bot: Bot) -> None:
    """With its quiet gun in hand and loaded."""
    bot.hold(Control.PRONE if bot.now < bot.pilot.crawls_until else Control.CROUCH)
    if weapons.wield(bot, _quiet_gun(bot)):
        weapons.top_up(bot)


def has_got_there(bot: Bot) -> bool:
    return goals.goal_of(bot).task == "wait" or (has_arrived(bot) and bot.pilot.via is None)


def must_choose_way(bot: Bot) -> bool:
    route = bot.me.route
    return (
        route.status == "walking"
        and route.left > 2 * _HIDES_WITHIN
        and not bot.pilot.via
        and bot.may_try("dark")
    )


def keep_to_the_dark(bot: Bot) -> None:
    bot.rest("dark", 15.0)
    go_round(bot)
    keep_low(bot)


def is_way_watched(bot: Bot) -> bool:
    is_due = bot.is_turn(GLANCE) and bot.me.route.status == "walking" and bot.now >= bot.pilot.dares_until
    return is_due and _watcher_of_way(bot) != NOBODY


def get_past(bot: Bot) -> None:
    bot.pilot.mark = _watcher_of_way(bot)
    for ploy, rest in PLOYS:
        if bot.may_try(title := f"{ploy.__name__} {bot.pilot.mark}"):
            bot.rest(title, rest)
            if ploy(bot):
                break
    else:
        _lurk(bot, 1.0)
    keep_low(bot)


def is_noticed(bot: Bot) -> bool:
    """Fast, or for so long that he will soon turn and look."""
    watcher = bot.pilot.watchers.get(bot.pilot.noticed_by)
    return watcher is not None and (watcher.seconds_left < _SOON or watcher.noticing > SUSPICION * 0.7)


def is_noticed_by_another(bot: Bot) -> bool:
    is_pressing = is_noticed(bot) and bot.pilot.noticed_by != bot.pilot.mark
    return is_pressing and bot.pilot.watchers[bot.pilot.noticed_by].seconds_left < _SOON / 2


def has_crept_into_view(bot: Bot) -> bool:
    return is_noticed(bot) and bot.pilot.noticed_by != bot.pilot.mark and bot.has_spent(0.6)


def is_too_late_to_hide(bot: Bot) -> bool:
    if not is_noticed(bot):
        return False
    watcher = bot.pilot.watchers[bot.pilot.noticed_by]
    return (watcher.seconds_left < _AT_ONCE or watcher.noticing > SUSPICION) and _has_shot(
        bot, watcher, LONG_SHOT
    )


def is_closed_in_on(bot: Bot) -> bool:
    """Somebody is about to come on it where it waits."""
    walkers = [number for number, each in bot.pilot.watchers.items() if each.walks]
    is_due = bot.is_turn(3 * GLANCE) and bool(walkers) and bot.may_try("shift")
    return is_due and exposure(bot, np.array([bot.here]), walkers)[0] > _RISK


def has_man_coming(bot: Bot) -> bool:
    return bot.is_turn(GLANCE) and _comer(bot) != NOBODY


def ambush(bot: Bot) -> None:
    bot.pilot.mark = _comer(bot)
    _take_aim(bot)
    keep_low(bot)


def _comer(bot: Bot) -> int:
    """The nearest who is in plain sight and walking its way. He would find it sooner or later."""
    for number, each in sorted(
        bot.pilot.watchers.items(), key=lambda pair: math.dist(pair[1].place, bot.here)
    ):
        is_coming = _speed_towards(each, bot.here) > 0.5 * max(math.hypot(*each.velocity), 1.0)
        if is_coming and is_in_sight(bot, number) and _has_shot(bot, each, SURE_SHOT):
            return number
    return NOBODY


def is_too_near(bot: Bot) -> bool:
    """To one who walks behind a corner, and would be on it before it could fire."""
    walker = _nearest_walker(bot) if bot.is_turn(GLANCE) and bot.may_try("back off") else None
    if walker is None or walker.shows_since is not None or math.dist(walker.place, bot.here) > _ELBOW_ROOM:
        return False
    way = bot.sim.nav.path(walker.place, bot.here, 5_000)
    return way.found and way.length < 1.5 * _ELBOW_ROOM and _speed_towards(walker, way.points[1]) > 0.0


def back_off(bot: Bot) -> None:
    """To somewhere dark and further from him."""
    bot.rest("back off", 3.0)
    if walker := _nearest_walker(bot):
        places = bot.sim.nav.places(bot.here, bot.here, _HIDES_WITHIN, 1.5, _HIDES_WITHIN)
        gaps, rates = (
            norm(places.points - walker.place, axis=1),
            exposure(bot, places.points, bot.pilot.watchers),
        )
        bot.note("backs away from steps")
        bot.enter("hide")
        if len(gaps):
            bot.mind.place = tuple(
                places.points[(0.5 * places.costs - gaps + 10.0 * rates).argmin()].tolist()
            )
    keep_low(bot)


def shift(bot: Bot) -> None:
    bot.rest("shift", 2.0)
    bot.pilot.mark = _keenest(bot, np.array([bot.here]))
    _evade(bot)


def duck(bot: Bot) -> None:
    bot.pilot.mark = bot.pilot.noticed_by
    _evade(bot)


def silence_him(bot: Bot) -> None:
    bot.pilot.mark = bot.pilot.noticed_by
    _take_aim(bot)


def _evade(bot: Bot) -> None:
    """A step back out of his sight if that will do; else it shoots first, lies down or goes further."""
    place, watcher = _hideout(bot, bot.here), _mark(bot)
    is_at_hand = (
        place is not None and math.dist(place, bot.here) < _A_STEP and watcher.seconds_left > _AT_ONCE
    )
    is_cornered = not (is_at_hand and bot.may_try(f"duck {bot.pilot.mark}"))
    is_faint = watcher.gain < _FAINT and bot.me.prone is None
    if is_cornered and _has_shot(bot, watcher, SURE_SHOT if place or is_faint else LONG_SHOT):
        _take_aim(bot)
    else:
        bot.note(f"ducks out of {_name(bot)}'s sight")
        bot.rest(f"duck {bot.pilot.mark}", 2.0)
        bot.enter("hide")
        bot.mind.place, bot.pilot.via = place, None
        if place is None or (is_faint and not is_at_hand):
            bot.pilot.crawls_until = bot.now + ticks(5.0)
    keep_low(bot)


def is_suspected(bot: Bot) -> bool:
    """Somebody has glimpsed it here, or is firing at the place."""
    is_glimpsed = any(each.noticing > SUSPICION for each in bot.pilot.watchers.values())
    return (is_glimpsed or is_under_fire(bot)) and bot.may_try("move")


def slip_off(bot: Bot) -> None:
    bot.rest("move", 8.0)
    bot.note("leaves where it was glimpsed")
    bot.enter("hide")
    bot.mind.place, bot.pilot.via, bot.pilot.crawls_until = (
        _hideout(bot, bot.here, _HIDES_WITHIN * 0.6),
        None,
        0,
    )
    keep_low(bot)


def slip_away(bot: Bot) -> None:
    if bot.mind.place:
        bot.walk(bot.mind.place, 0.1, faces_travel=False)
    _watch_him(bot)


def is_hidden(bot: Bot) -> bool:
    return has_arrived(bot) or bot.has_spent(9.0 if bot.mind.place else 2.0)


def lie_low(bot: Bot) -> None:
    _lurk(bot, 1.5)


def lurk(bot: Bot) -> None:
    _watch_him(bot)


def let_it_settle(bot: Bot) -> None:
    """Whoever has heard, or finds the body, will come here, and is better met from a standstill."""
    _lurk(bot, _SETTLING if is_done_with_him(bot) or bot.mind.state == "douse" else 0.0)


def is_done_with_him(bot: Bot) -> bool:
    return bot.pilot.mark not in bot.pilot.watchers


def go_on(bot: Bot) -> None:
    bot.enter("plan")
    keep_low(bot)


# What it tries when a guard watches its way. Each says whether it has begun.


def go_round(bot: Bot) -> bool:
    """By the place through which the way is darkest and least watched, if that is far better than its own."""
    nav, route, goal = bot.sim.nav, bot.me.route, goals.stand_of(bot)
    own = [bot.here, *route.points[route.next :], *nav.path(route.points[-1], goal).points]
    least, best = _cost_of(bot, own) - _WORTH_A_CHANGE, None
    places = nav.places(bot.here, bot.here, _ROUND_ABOUT, 3.0, 2 * _ROUND_ABOUT)
    points = places.points[np.argsort(places.costs + norm(places.points - goal, axis=1), kind="stable")]
    for _ in range(_WAYS_TRIED):
        if not len(points := points[norm(points - bot.here, axis=1) > 2.0]):
            break
        via: Vec = tuple(points[0].tolist())
        points = points[norm(points - via, axis=1) > _ROUND_ABOUT / 4]
        there, onward = nav.path(bot.here, via), nav.path(via, own[-1])
        turns_back = any(math.dist(each, bot.here) < 1.5 for each in _along(onward.points, 1.0))
        is_clear = onward.found and not turns_back and _risk_of(bot, there.points) < _RISK
        if is_clear and (cost := _cost_of(bot, there.points + onward.points)) < least:
            least, best = cost, via
    if best:
        bot.note(f"goes round by {spelled(best)}")
        bot.pilot.via = best
        stop(bot.sim, bot.me)
    return best is not None


def wait_for_him(bot: Bot) -> bool:
    """A second at a time, so that it goes on as soon as he has turned his back."""
    title = f"patience with {bot.pilot.mark}"
    if not _mark(bot).walks:
        return False
    if bot.may_try(f"waited for {bot.pilot.mark}"):
        bot.note(f"waits for {_name(bot)} to move on")
        bot.rest(f"waited for {bot.pilot.mark}", 5 * PATIENCE)
        bot.rest(title, PATIENCE)
    return not bot.may_try(title) and _lurk(bot, 1.0)


def stalk(bot: Bot) -> bool:
    """One who stands alone, if there is an unwatched way to his back."""
    watcher, man = _mark(bot), bot.sim.state.creatures[bot.pilot.mark]
    if watcher.walks or watcher.heading is None or man.flight or witnesses(bot, watcher.place, man.number):
        return False
    for turn in (180.0, 150.0, 210.0):
        for gap in (5.0, 2.0):
            behind = ahead(watcher.place, direction(watcher.heading + turn), gap)
            way = bot.sim.nav.path(bot.here, behind, 20_000)
            is_open = (
                way.found and way.length < STALKS_WITHIN and bot.sim.nav.is_straight(behind, watcher.place)
            )
            if is_open and _risk_of(bot, way.points) < _RISK:
                bot.note(f"stalks {man.name}")
                bot.enter("stalk")
                bot.mind.place = behind
                return True
    return False


def shoot(bot: Bot) -> bool:
    """When nobody else is looking."""
    return not witnesses(bot, _mark(bot).place, bot.pilot.mark) and _line_up(bot, SURE_SHOT)


def shoot_lamp(bot: Bot) -> bool:
    """The nearest that lights the way ahead, and that he is too far from to hear it break."""
    spot = _way_ahead(bot, _FORESIGHT)[-1]
    lamps = sorted((math.dist(place, spot), place, number) for number, place in _lamps(bot))
    for distance, place, number in lamps if _quiet_gun(bot) else ():
        shows = _is_clear_shot(bot, ahead(place, towards(place, bot.eye), 0.4))
        if (
            distance < _LIT_WITHIN < math.dist(place, _mark(bot).place)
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
    gun, place = weapons.carried(bot, lambda kind: kind.distraction), _mark(bot).place
    for turn in (0.0, 60.0, -60.0, 100.0, -100.0) if gun else ():
        target = ahead(place, direction(angles_towards(bot.here, place)[0] + turn), _THROWN_BEYOND)
        if gun and (angles := throw_angles(bot.sim, bot.me, target, gun.kind)):
            bot.note(f"throws something beyond {_name(bot)}")
            bot.enter("toss")
            bot.mind.throw = angles
            return True
    return False


def shoot_anyway(bot: Bot) -> bool:
    return _line_up(bot, SURE_SHOT)


def chance_it(bot: Bot) -> bool:
    bot.note(f"crawls on under {_name(bot)}'s eyes")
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


# Seeing a ploy through.


def can_take_him_down(bot: Bot) -> bool:
    victim = takedown_target(bot.sim, bot.me)
    return victim is not None and victim.number == bot.pilot.mark


def has_lost_him(bot: Bot) -> bool:
    return is_done_with_him(bot) or _mark(bot).walks or bot.has_spent(STALKS_WITHIN / CROUCHING_SPEED + 6.0)


def steal_up(bot: Bot) -> None:
    if bot.mind.place and math.dist(bot.mind.place, bot.here) < 0.6:
        bot.mind.place = None
    bot.walk(bot.mind.place or _mark(bot).place, faces_travel=False)
    _watch_him(bot)


def take_him_down(bot: Bot) -> None:
    bot.note(f"takes down {_name(bot)}")
    bot.press(Control.STRIKE)
    bot.enter("drag")


def is_body_safe(bot: Bot) -> bool:
    """It lies where none of the guards that it knows of would see it, or there is no more to be done."""
    if bot.pilot.mark == NOBODY or bot.has_spent(15.0):
        return True
    body = bot.sim.state.creatures[bot.pilot.mark]
    if bot.me.maneuver:
        return bot.me.maneuver.kind == "drag" and has_arrived(bot)
    is_due = bot.has_spent(1.0) and bot.is_turn(GLANCE)
    return is_due and (body.is_alive or not _hideout_for_body(bot, bot.places[body.number]))


def drag(bot: Bot) -> None:
    place = bot.places[bot.pilot.mark]
    if bot.me.maneuver and bot.me.maneuver.kind == "drag":
        bot.mind.place = bot.mind.place or _hideout_for_body(bot, place) or bot.here
        bot.walk(bot.mind.place, 0.1, faces_travel=False)
    elif not bot.me.maneuver:
        keep_low(bot)
        bot.face(weapons.joint_of(bot, bot.sim.state.creatures[bot.pilot.mark], "hips"))
        if (offer := use_target(bot.sim, bot.me)) and offer.body == bot.pilot.mark:
            bot.note(f"drags {_name(bot)} out of sight")
            bot.press(Control.USE)


def is_dragging(bot: Bot) -> bool:
    return bot.me.maneuver is not None and bot.me.maneuver.kind == "drag" and bot.mind.state != "drag"


def let_go(bot: Bot) -> None:
    bot.press(Control.USE)


def has_no_shot(bot: Bot) -> bool:
    return is_done_with_him(bot) or bot.has_spent(5.0) or _quiet_gun(bot) is None


def is_seen_without_a_shot(bot: Bot) -> bool:
    if (
        bot.pilot.noticed_by != bot.pilot.mark
        or _mark(bot).noticing < SUSPICION / 2
        or not bot.has_spent(0.4)
    ):
        return False
    return _vital_point(bot, bot.sim.state.creatures[bot.pilot.mark]) is None


def think_better_of_it(bot: Bot) -> None:
    bot.rest("aim", 0.3)
    _evade(bot)


def pick_him_off(bot: Bot) -> None:
    """It edges on with its sights where his head will show, leaning if that will do."""
    man, watcher = bot.sim.state.creatures[bot.pilot.mark], _mark(bot)
    shows = is_in_sight(bot, man.number)
    is_wounded = man.health < bot.weapon.damage * 0.6
    head = (_vital_point(bot, man, is_wounded) if shows else None) or _head(watcher)
    keep_low(bot)
    weapons.lean_out(bot, head)
    if shows and _is_clear_shot(bot, head):
        stop(bot.sim, bot.me)
        weapons.place_shot(
            bot, head, watcher.velocity, 4.0 if is_wounded else 2.0 if watcher.seconds_left < 0.8 else 1.0
        )
        if bot.now - (watcher.shows_since or bot.now) < ticks(bot.kind.reaction):
            bot.me.command.held &= ~Control.ATTACK
        return
    bot.aim(head)
    if bot.has_spent(0.6) and bot.mind.place:
        bot.walk(bot.mind.place, 0.1, faces_travel=False)


def is_lamp_out(bot: Bot) -> bool:
    return bot.has_spent(4.0) or all(place != bot.mind.place for _, place in _lamps(bot))


def douse(bot: Bot) -> None:
    keep_low(bot)
    if bot.mind.place and _quiet_gun(bot) is bot.me.gun:
        weapons.place_shot(bot, bot.mind.place)


def toss(bot: Bot) -> None:
    keep_low(bot)
    gun = weapons.carried(bot, lambda kind: kind.distraction)
    if gun and bot.mind.throw and bot.turn(*bot.mind.throw) and lob(bot.me, gun.kind):
        bot.mind.throw, bot.mind.waits_until = None, bot.now + ticks(0.8)


def has_tossed(bot: Bot) -> bool:
    return (bot.mind.throw is None and has_waited(bot)) or bot.has_spent(3.0)


def let_him_look(bot: Bot) -> None:
    _lurk(bot, _FLIGHT_AND_START)


def _mark(bot: Bot) -> Watcher:
    return bot.pilot.watchers[bot.pilot.mark]


def _name(bot: Bot) -> str:
    return bot.sim.state.creatures[bot.pilot.mark].name


def _quiet_gun(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.action == "shoot" and kind.loudness <= QUIET)


def _lamps(bot: Bot) -> list[tuple[int, Vec]]:
    """Those that shine and can be broken, and the middle of each one's glass."""
    states = bot.sim.state.entity_states
    return [
        (each.entity, tuple(each.boxes[-1].mean(axis=0).tolist()))
        for each in bot.sim.level.fittings
        if states[each.entity].state == "on" and states[each.entity].health > 0.0
    ]


def _has_shot(bot: Bot, watcher: Watcher, within: float) -> bool:
    is_in_range = _quiet_gun(bot) is not None and math.dist(watcher.place, bot.here) < within
    return is_in_range and bot.may_try("aim") and _is_clear_shot(bot, _head(watcher))


def _is_clear_shot(bot: Bot, point: Vec) -> bool:
    """Not through a pane or a fence, which would take the edge off the round and make a noise."""
    wall = bot.sim.level.collision.trace(bot.eye, point, CollisionMask.BULLETS)
    return wall is None and is_in_view(bot.sim, bot.eye, point)


def _take_aim(bot: Bot, stand: Vec | None = None) -> None:
    bot.note(f"aims at {_name(bot)}")
    bot.enter("snipe")
    bot.mind.place, bot.pilot.crawls_until = stand, 0


def _line_up(bot: Bot, within: float) -> bool:
    """From here, or from the first place on its way ahead that gives a clear shot."""
    head, collision = _head(_mark(bot)), bot.sim.level.collision
    for stand in (bot.here, *_way_ahead(bot, _FORESIGHT)) if _quiet_gun(bot) else ():
        eye = above(stand, CROUCHED_HEIGHT - EYE_BELOW_TOP)
        is_clear = not collision.trace(eye, head, CollisionMask.BULLETS | CollisionMask.SIGHT)
        if is_clear and math.dist(eye, head) < within:
            _take_aim(bot, stand)
            return True
    return False


def _lurk(bot: Bot, seconds: float) -> bool:
    bot.enter("lurk")
    bot.mind.waits_until = bot.now + ticks(seconds)
    keep_low(bot)
    return True


def _watch_him(bot: Bot) -> None:
    """Or whoever is walking about near by."""
    if watcher := _nearest_walker(bot) or bot.pilot.watchers.get(bot.pilot.mark):
        bot.aim(_head(watcher))
    keep_low(bot)


def _nearest_walker(bot: Bot) -> Watcher | None:
    fresh = (
        each for each in bot.pilot.watchers.values() if each.walks and bot.now - each.seen_at < ticks(4.0)
    )
    near = (each for each in fresh if math.dist(each.place, bot.here) < SURE_SHOT)
    return min(near, key=lambda each: math.dist(each.place, bot.here), default=None)


def _vital_point(bot: Bot, man: Creature, is_wounded: bool = False) -> Vec | None:
    """Whichever part of his head it has a clear shot at; or the chest of one whom any hit will finish."""
    head = weapons.head_of(bot, man)
    points = (above(head, rise) for rise in (*([-0.4] * is_wounded), 0.0, 0.07, -0.07))
    return next((each for each in points if _is_clear_shot(bot, each)), None)


def _speed_towards(watcher: Watcher, place: Vec) -> float:
    x, y, _ = towards(watcher.place, place)
    return watcher.velocity[0] * x + watcher.velocity[1] * y


def _head(watcher: Watcher) -> Vec:
    return above(watcher.place, watcher.eyes)


def _along(points: list[Vec], spacing: float, most: float = math.inf) -> list[Vec]:
    """Evenly spaced, after the first, for at most so many metres."""
    places, due = list[Vec](), spacing
    for start, end in pairwise(points):
        length = math.dist(start, end)
        while due <= length and len(places) * spacing < most:
            places.append(ahead(start, towards(start, end), due))
            due += spacing
        due -= length
    return places or points[-1:]


def _way_ahead(bot: Bot, metres: float) -> list[Vec]:
    route = bot.me.route
    return _along([bot.here, *route.points[route.next :]], 0.5, metres)


def _risk_of(bot: Bot, points: list[Vec], spacing: float = 1.0) -> float:
    """How much it would be noticed, creeping that way."""
    rates = exposure(bot, np.reshape(_along(points, spacing), (-1, 3)), bot.pilot.watchers)
    return math.fsum(rates.tolist()) * spacing / CROUCHING_SPEED


def _cost_of(bot: Bot, points: list[Vec]) -> float:
    length = math.fsum(math.dist(a, b) for a, b in pairwise(points))
    lit = math.fsum(light_at(bot, each) for each in _along(points, 3.0)) * 3.0
    return length + _METRES_PER_LIT_METRE * lit + _METRES_PER_RISK * _risk_of(bot, points, 2.0)


def _keenest(bot: Bot, places: F64) -> int:
    return max(bot.pilot.watchers, key=lambda each: exposure(bot, places, [each]).max())


def _watcher_of_way(bot: Bot) -> int:
    way = _way_ahead(bot, _FORESIGHT)
    if not bot.pilot.watchers or _risk_of(bot, [bot.here, *way], 0.5) < _RISK:
        return NOBODY
    return _keenest(bot, np.array(way))


def _hideout(bot: Bot, start: Vec, beyond: float = 0.0) -> Vec | None:
    """Near, unwatched and safe to get to; and best where this guard could not see it even if he turned."""
    marked = [each for each in bot.pilot.watchers if each == bot.pilot.mark or bot.mind.state == "drag"]
    reaches = (beyond + _A_STEP * 1.5, beyond + _HIDES_WITHIN)
    surveys = [bot.sim.nav.places(start, start, each, each / 4, each) for each in reaches]
    points, walks = (np.concatenate([each[column] for each in surveys]) for column in (0, 1))
    points, walks = points[walks > max(beyond, 0.4)], walks[walks > max(beyond, 0.4)]
    costs = 40.0 * exposure(bot, points, bot.pilot.watchers)
    costs += (30.0 if bot.mind.state == "drag" else 3.0) * (
        exposure(bot, points, marked, at_worst=True) > 0.0
    )
    best = np.argsort(costs + walks, kind="stable")[:_HIDEOUTS_TRIED].tolist()
    ways = [(bot.sim.nav.path(start, tuple(points[row].tolist())), costs[row]) for row in best]
    weighed = [
        (cost + way.length + 20.0 * _risk_of(bot, way.points, 0.6), way.points[-1]) for way, cost in ways
    ]
    return min(weighed, default=(0.0, None))[1]


def _hideout_for_body(bot: Bot, place: Vec) -> Vec | None:
    """None if it is hidden already. He goes a little further, as it trails behind him."""
    is_seen = exposure(bot, np.array([place]), bot.pilot.watchers, at_worst=True)[0] > 0.0
    hideout = _hideout(bot, place) if is_seen else None
    if hideout and exposure(bot, np.array([hideout]), bot.pilot.watchers, at_worst=True)[0] > 0.0:
        return None
    return hideout and bot.sim.nav.nearest(ahead(hideout, towards(place, hideout), 1.5))
