"""What a sneaking bot does as a guard begins to notice it, or comes its way."""

import math

import numpy as np

from mozu.core.linalg import norm
from mozu.sim.ai.guards import has_arrived, is_under_fire
from mozu.sim.ai.vision import GLANCE, SUSPICION
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.reckoning import (
    A_STEP,
    HIDES_WITHIN,
    LONG_SHOT,
    RISK,
    SURE_SHOT,
    find_hideout,
    has_shot,
    keenest,
    marked_guard,
    name_of_mark,
    nearest_walker,
    speed_towards,
)
from mozu.sim.autoplay.sneaking.stance import keep_low, take_aim, watch_him
from mozu.sim.autoplay.watchers import exposure, is_in_sight
from mozu.sim.clock import ticks
from mozu.sim.state.mind import NOBODY

_SOON, _AT_ONCE = 4.0, 1.5  # seconds until it is seen
_FAINT = 0.25  # noticing a second, which lying down all but stops
_ELBOW_ROOM = 8.0  # metres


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
    return (watcher.seconds_left < _AT_ONCE or watcher.noticing > SUSPICION) and has_shot(
        bot, bot.pilot.noticed_by, LONG_SHOT
    )


def is_closed_in_on(bot: Bot) -> bool:
    """Somebody is about to come on it where it waits."""
    walkers = [number for number, each in bot.pilot.watchers.items() if each.walks]
    is_due = bot.is_turn(3 * GLANCE) and bool(walkers) and bot.may_try("shift")
    return is_due and exposure(bot, np.array([bot.here]), walkers)[0] > RISK


def has_man_coming(bot: Bot) -> bool:
    return bot.is_turn(GLANCE) and _comer(bot) != NOBODY


def ambush(bot: Bot) -> None:
    bot.pilot.mark = _comer(bot)
    take_aim(bot)
    keep_low(bot)


def _comer(bot: Bot) -> int:
    """The nearest who is in plain sight and walking its way. He would find it sooner or later."""
    for number, each in sorted(
        bot.pilot.watchers.items(), key=lambda pair: math.dist(pair[1].place, bot.here)
    ):
        is_coming = speed_towards(each, bot.here) > 0.5 * max(math.hypot(*each.velocity), 1.0)
        if is_coming and is_in_sight(bot, number) and has_shot(bot, number, SURE_SHOT):
            return number
    return NOBODY


def is_too_near(bot: Bot) -> bool:
    """To one who walks behind a corner, and would be on it before it could fire."""
    walker = nearest_walker(bot) if bot.is_turn(GLANCE) and bot.may_try("back off") else None
    if walker is None or walker.shows_since is not None or math.dist(walker.place, bot.here) > _ELBOW_ROOM:
        return False
    way = bot.sim.nav.path(walker.place, bot.here, 5_000)
    return way.found and way.length < 1.5 * _ELBOW_ROOM and speed_towards(walker, way.points[1]) > 0.0


def back_off(bot: Bot) -> None:
    """To somewhere dark and further from him."""
    bot.rest("back off", 3.0)
    if walker := nearest_walker(bot):
        places = bot.sim.nav.places(bot.here, bot.here, HIDES_WITHIN, 1.5, HIDES_WITHIN)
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
    bot.pilot.mark = keenest(bot, np.array([bot.here]))
    evade(bot)


def duck(bot: Bot) -> None:
    bot.pilot.mark = bot.pilot.noticed_by
    evade(bot)


def silence_him(bot: Bot) -> None:
    bot.pilot.mark = bot.pilot.noticed_by
    take_aim(bot)


def evade(bot: Bot) -> None:
    """A step back out of his sight if that will do; else it shoots first, lies down or goes further."""
    place, watcher = find_hideout(bot, bot.here), marked_guard(bot)
    is_at_hand = place is not None and math.dist(place, bot.here) < A_STEP and watcher.seconds_left > _AT_ONCE
    is_cornered = not (is_at_hand and bot.may_try(f"duck {bot.pilot.mark}"))
    is_faint = watcher.gain < _FAINT and bot.me.prone is None
    if is_cornered and has_shot(bot, bot.pilot.mark, SURE_SHOT if place or is_faint else LONG_SHOT):
        take_aim(bot)
    else:
        bot.note(f"ducks out of {name_of_mark(bot)}'s sight")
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
        find_hideout(bot, bot.here, HIDES_WITHIN * 0.6),
        None,
        0,
    )
    keep_low(bot)


def slip_away(bot: Bot) -> None:
    if bot.mind.place:
        bot.walk(bot.mind.place, 0.1, faces_travel=False)
    watch_him(bot)


def is_hidden(bot: Bot) -> bool:
    return has_arrived(bot) or bot.has_spent(9.0 if bot.mind.place else 2.0)
