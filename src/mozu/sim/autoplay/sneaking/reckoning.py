"""What a sneaking bot works out: who could see it, what a way risks, and where it could hide."""

import math
from itertools import pairwise

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.ai.vision import SUSPICION
from mozu.sim.angles import ahead, towards
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.watchers import exposure, light_at
from mozu.sim.clock import ticks
from mozu.sim.damage import ZONE_DAMAGE
from mozu.sim.movement.walking import CROUCHING_SPEED
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import Watcher

QUIET = 6.0  # metres within which a gun may be heard, and still be used
SURE_SHOT, LONG_SHOT = 20.0, 27.0  # metres
FORESIGHT = 2.5  # metres of its way that it looks along
RISK = 0.2  # the noticing on a stretch that it puts up with
_METRES_PER_RISK, _METRES_PER_LIT_METRE = 60.0, 4.0  # of walking that it is worth to avoid them
HIDES_WITHIN, A_STEP = 8.0, 1.3  # metres
_HIDEOUTS_TRIED = 6
_SHOWS = 0.2  # the noticing at which it no longer trusts to the dark


def marked_guard(bot: Bot) -> Watcher:
    return bot.pilot.watchers[bot.pilot.mark]


def name_of_mark(bot: Bot) -> str:
    return bot.sim.state.creatures[bot.pilot.mark].name


def quiet_gun(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.action == "shoot" and kind.loudness <= QUIET)


def lit_lamps(bot: Bot) -> list[tuple[int, Vec]]:
    """Those that shine and can be broken, and the middle of each one's glass."""
    states = bot.sim.state.entity_states
    return [
        (each.entity, tuple(each.boxes[-1].mean(axis=0).tolist()))
        for each in bot.sim.level.fittings
        if states[each.entity].state == "on" and states[each.entity].health > 0.0
    ]


def can_silence(bot: Bot, number: int) -> bool:
    """Not a heavy, whom a round to the head only rouses; and a drone, whose fall draws men, only at need."""
    gun, man = quiet_gun(bot), bot.sim.state.creatures[number]
    if gun is None or (man.flight and bot.pilot.watchers[number].noticing < SUSPICION):
        return False
    return man.health <= weapons.kind_of(bot, gun).damage * ZONE_DAMAGE["head"]


def has_shot(bot: Bot, number: int, within: float) -> bool:
    watcher = bot.pilot.watchers[number]
    is_in_range = can_silence(bot, number) and math.dist(watcher.place, bot.here) < within
    return is_in_range and bot.may_try("aim") and is_clear_shot(bot, head_of(watcher))


def is_clear_shot(bot: Bot, point: Vec) -> bool:
    """Not through a pane or a fence, which would take the edge off the round and make a noise."""
    wall = bot.sim.level.collision.trace(bot.eye, point, CollisionMask.BULLETS)
    return wall is None and is_in_view(bot.sim, bot.eye, point)


def nearest_walker(bot: Bot) -> Watcher | None:
    fresh = (
        each for each in bot.pilot.watchers.values() if each.walks and bot.now - each.seen_at < ticks(4.0)
    )
    near = (each for each in fresh if math.dist(each.place, bot.here) < SURE_SHOT)
    return min(near, key=lambda each: math.dist(each.place, bot.here), default=None)


def vital_point(bot: Bot, man: Creature, is_wounded: bool = False) -> Vec | None:
    """Whichever part of his head it has a clear shot at; or the chest of one whom any hit will finish."""
    head = weapons.head_of(bot, man)
    points = (above(head, rise) for rise in (*([-0.4] * is_wounded), 0.0, 0.07, -0.07))
    return next((each for each in points if is_clear_shot(bot, each)), None)


def speed_towards(watcher: Watcher, place: Vec) -> float:
    x, y, _ = towards(watcher.place, place)
    return watcher.velocity[0] * x + watcher.velocity[1] * y


def head_of(watcher: Watcher) -> Vec:
    return above(watcher.place, watcher.eyes)


def spaced_along(points: list[Vec], spacing: float, most: float = math.inf) -> list[Vec]:
    """Evenly spaced, after the first, for at most so many metres."""
    places, due = list[Vec](), spacing
    for start, end in pairwise(points):
        length = math.dist(start, end)
        while due <= length and len(places) * spacing < most:
            places.append(ahead(start, towards(start, end), due))
            due += spacing
        due -= length
    return places or points[-1:]


def way_ahead(bot: Bot, metres: float) -> list[Vec]:
    route = bot.me.route
    return spaced_along([bot.here, *route.points[route.next :]], 0.5, metres)


def risk_of(bot: Bot, points: list[Vec], spacing: float = 1.0) -> float:
    """How much it would be noticed, creeping that way."""
    rates = exposure(bot, np.reshape(spaced_along(points, spacing), (-1, 3)), bot.pilot.watchers)
    return math.fsum(rates.tolist()) * spacing / CROUCHING_SPEED


def cost_of(bot: Bot, points: list[Vec]) -> float:
    length = math.fsum(math.dist(a, b) for a, b in pairwise(points))
    lit = math.fsum(light_at(bot, each) for each in spaced_along(points, 3.0)) * 3.0
    return length + _METRES_PER_LIT_METRE * lit + _METRES_PER_RISK * risk_of(bot, points, 2.0)


def keenest(bot: Bot, places: F64) -> int:
    return max(bot.pilot.watchers, key=lambda each: exposure(bot, places, [each]).max())


def watcher_of_way(bot: Bot) -> int:
    way = way_ahead(bot, FORESIGHT)
    if not bot.pilot.watchers or risk_of(bot, [bot.here, *way], 0.5) < RISK:
        return NOBODY
    return keenest(bot, np.array(way))


def find_hideout(bot: Bot, start: Vec, beyond: float = 0.0) -> Vec | None:
    """Near, unwatched and safe to get to; and best where this guard could not see it even if he turned."""
    marked = [each for each in bot.pilot.watchers if each == bot.pilot.mark or bot.mind.state == "drag"]
    reaches = (beyond + A_STEP * 1.5, beyond + HIDES_WITHIN)
    surveys = [bot.sim.nav.places(start, start, each, each / 4, each) for each in reaches]
    points, walks = (np.concatenate([each[column] for each in surveys]) for column in (0, 1))
    points, walks = points[walks > max(beyond, 0.4)], walks[walks > max(beyond, 0.4)]
    costs = 40.0 * exposure(bot, points, bot.pilot.watchers)
    is_showing = any(bot.pilot.watchers[each].noticing > _SHOWS for each in marked)
    needs_wall = is_showing or bot.mind.state == "drag"
    costs += (30.0 if needs_wall else 3.0) * (exposure(bot, points, marked, at_worst=True) > 0.0)
    best = np.argsort(costs + walks, kind="stable")[:_HIDEOUTS_TRIED].tolist()
    ways = [(bot.sim.nav.path(start, tuple(points[row].tolist())), costs[row]) for row in best]
    weighed = [
        (cost + way.length + 20.0 * risk_of(bot, way.points, 0.6), way.points[-1]) for way, cost in ways
    ]
    return min(weighed, default=(0.0, None))[1]


def hideout_for_body(bot: Bot, place: Vec) -> Vec | None:
    """None if it is hidden already. He goes a little further, as it trails behind him."""
    is_seen = exposure(bot, np.array([place]), bot.pilot.watchers, at_worst=True)[0] > 0.0
    hideout = find_hideout(bot, place) if is_seen else None
    if hideout and exposure(bot, np.array([hideout]), bot.pilot.watchers, at_worst=True)[0] > 0.0:
        return None
    return hideout and bot.sim.nav.nearest(ahead(hideout, towards(place, hideout), 1.5))
