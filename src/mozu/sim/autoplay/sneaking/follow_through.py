"""Seeing a ploy through: a takedown, a body, a quiet shot, a lamp or a stone."""

import math

from mozu.sim.ai.guards import has_arrived, has_waited
from mozu.sim.ai.vision import GLANCE, SUSPICION
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.evasion import evade
from mozu.sim.autoplay.sneaking.ploys import STALKS_WITHIN
from mozu.sim.autoplay.sneaking.reckoning import (
    head_of,
    hideout_for_body,
    is_clear_shot,
    lit_lamps,
    marked_guard,
    name_of_mark,
    quiet_gun,
    vital_point,
)
from mozu.sim.autoplay.sneaking.stance import keep_low, lurk_for, watch_him
from mozu.sim.autoplay.watchers import is_in_sight
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.use import use_target
from mozu.sim.movement.takedowns import takedown_target
from mozu.sim.movement.walking import CROUCHING_SPEED
from mozu.sim.routes.requests import stop
from mozu.sim.state.mind import NOBODY
from mozu.sim.weapons.bot_use import lob

_FLIGHT_AND_START = 5.0  # seconds until what it has thrown has turned him


def is_done_with_him(bot: Bot) -> bool:
    return bot.pilot.mark not in bot.pilot.watchers


def can_take_him_down(bot: Bot) -> bool:
    victim = takedown_target(bot.sim, bot.me)
    return victim is not None and victim.number == bot.pilot.mark


def has_lost_him(bot: Bot) -> bool:
    return (
        is_done_with_him(bot)
        or marked_guard(bot).walks
        or bot.has_spent(STALKS_WITHIN / CROUCHING_SPEED + 6.0)
    )


def steal_up(bot: Bot) -> None:
    if bot.mind.place and math.dist(bot.mind.place, bot.here) < 0.6:
        bot.mind.place = None
    bot.walk(bot.mind.place or marked_guard(bot).place, faces_travel=False)
    watch_him(bot)


def take_him_down(bot: Bot) -> None:
    bot.note(f"takes down {name_of_mark(bot)}")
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
    return is_due and (body.is_alive or not hideout_for_body(bot, bot.places[body.number]))


def drag(bot: Bot) -> None:
    place = bot.places[bot.pilot.mark]
    if bot.me.maneuver and bot.me.maneuver.kind == "drag":
        bot.mind.place = bot.mind.place or hideout_for_body(bot, place) or bot.here
        bot.walk(bot.mind.place, 0.1, faces_travel=False)
    elif not bot.me.maneuver:
        keep_low(bot)
        bot.face(weapons.joint_of(bot, bot.sim.state.creatures[bot.pilot.mark], "hips"))
        if (offer := use_target(bot.sim, bot.me)) and offer.body == bot.pilot.mark:
            bot.note(f"drags {name_of_mark(bot)} out of sight")
            bot.press(Control.USE)


def is_dragging(bot: Bot) -> bool:
    return bot.me.maneuver is not None and bot.me.maneuver.kind == "drag" and bot.mind.state != "drag"


def let_go(bot: Bot) -> None:
    bot.press(Control.USE)


def has_no_shot(bot: Bot) -> bool:
    return is_done_with_him(bot) or bot.has_spent(5.0) or quiet_gun(bot) is None


def is_seen_without_a_shot(bot: Bot) -> bool:
    if (
        bot.pilot.noticed_by != bot.pilot.mark
        or marked_guard(bot).noticing < SUSPICION / 2
        or not bot.has_spent(0.4)
    ):
        return False
    return vital_point(bot, bot.sim.state.creatures[bot.pilot.mark]) is None


def think_better_of_it(bot: Bot) -> None:
    bot.rest("aim", 0.3)
    evade(bot)


def pick_him_off(bot: Bot) -> None:
    """It edges on with its sights where his head will show, leaning if that will do."""
    man, watcher = bot.sim.state.creatures[bot.pilot.mark], marked_guard(bot)
    shows = is_in_sight(bot, man.number)
    is_wounded = man.health < bot.weapon.damage * 0.6
    head = (vital_point(bot, man, is_wounded) if shows else None) or head_of(watcher)
    keep_low(bot)
    weapons.lean_out(bot, head)
    if shows and is_clear_shot(bot, head):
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
    return bot.has_spent(4.0) or all(place != bot.mind.place for _, place in lit_lamps(bot))


def douse(bot: Bot) -> None:
    keep_low(bot)
    if bot.mind.place and quiet_gun(bot) is bot.me.gun:
        weapons.place_shot(bot, bot.mind.place)


def toss(bot: Bot) -> None:
    keep_low(bot)
    gun = weapons.carried(bot, lambda kind: kind.distraction)
    if gun and bot.mind.throw and bot.turn(*bot.mind.throw) and lob(bot.me, gun.kind):
        bot.mind.throw, bot.mind.waits_until = None, bot.now + ticks(0.8)


def has_tossed(bot: Bot) -> bool:
    return (bot.mind.throw is None and has_waited(bot)) or bot.has_spent(3.0)


def let_him_look(bot: Bot) -> None:
    lurk_for(bot, _FLIGHT_AND_START)
