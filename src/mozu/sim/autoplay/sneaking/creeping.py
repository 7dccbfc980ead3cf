"""The bot getting about unseen. It stops short of where a guard would notice it, and tries PLOYS in turn."""

import math

from mozu.sim.ai.guards import has_arrived
from mozu.sim.ai.vision import GLANCE
from mozu.sim.angles import angles_towards
from mozu.sim.autoplay import goals
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.follow_through import is_done_with_him
from mozu.sim.autoplay.sneaking.ploys import PLOYS, go_round
from mozu.sim.autoplay.sneaking.reckoning import (
    HIDES_WITHIN,
    head_of,
    nearest_walker,
    watcher_of_way,
    way_ahead,
)
from mozu.sim.autoplay.sneaking.stance import keep_low, lurk_for, watch_him
from mozu.sim.clock import ticks
from mozu.sim.routes.requests import stop
from mozu.sim.state.mind import NOBODY

_LOOKING_ROUND, _GLANCING = ticks(2.6), 50.0  # from left to right and back; degrees to either side
_SETTLING = 4.0  # seconds


def creep(bot: Bot) -> None:
    """By its way round, if it has one; with its eyes on whoever walks near, or from side to side."""
    pilot = bot.pilot
    if pilot.via and (math.dist(pilot.via, bot.here) < 0.8 or has_arrived(bot)):
        pilot.via = None
        stop(bot.sim, bot.me)
    goal = bot.goal
    bot.walk(pilot.via or goals.stand_of(bot), 0.3 if pilot.via else goal.within, faces_travel=False)
    goals.note_headway(bot)
    route = bot.me.route
    if walker := nearest_walker(bot):
        bot.aim(head_of(walker))
    elif route.status == "walking":
        share = abs(bot.now % _LOOKING_ROUND / _LOOKING_ROUND - 0.5) * 4.0 - 1.0
        bot.turn(angles_towards(bot.here, way_ahead(bot, 4.0)[-1])[0] + _GLANCING * share)
    keep_low(bot)


def has_got_there(bot: Bot) -> bool:
    return bot.goal.task == "wait" or (has_arrived(bot) and bot.pilot.via is None)


def must_choose_way(bot: Bot) -> bool:
    route = bot.me.route
    return (
        route.status == "walking"
        and route.left > 2 * HIDES_WITHIN
        and not bot.pilot.via
        and bot.may_try("dark")
    )


def keep_to_the_dark(bot: Bot) -> None:
    bot.rest("dark", 15.0)
    go_round(bot)
    keep_low(bot)


def is_way_watched(bot: Bot) -> bool:
    is_due = bot.is_turn(GLANCE) and bot.me.route.status == "walking" and bot.now >= bot.pilot.dares_until
    return is_due and watcher_of_way(bot) != NOBODY


def get_past(bot: Bot) -> None:
    bot.pilot.mark = watcher_of_way(bot)
    for ploy, rest in PLOYS:
        if bot.may_try(title := f"{ploy.__name__} {bot.pilot.mark}"):
            bot.rest(title, rest)
            if ploy(bot):
                break
    else:
        lurk_for(bot, 1.0)
    keep_low(bot)


def lie_low(bot: Bot) -> None:
    lurk_for(bot, 1.5)


def lurk(bot: Bot) -> None:
    watch_him(bot)


def let_it_settle(bot: Bot) -> None:
    """Whoever has heard, or finds the body, will come here, and is better met from a standstill."""
    lurk_for(bot, _SETTLING if is_done_with_him(bot) or bot.mind.state == "douse" else 0.0)


def go_on(bot: Bot) -> None:
    bot.enter("plan")
    keep_low(bot)
