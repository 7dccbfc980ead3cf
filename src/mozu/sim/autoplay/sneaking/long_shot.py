"""A sneaking bot shoots the man whom its objective names through a scope, from too far off to be heard."""

import math

from mozu.core.arrays import Vec
from mozu.sim.ai.vision import GLANCE
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.reckoning import is_clear_shot
from mozu.sim.command import Control
from mozu.sim.routes.requests import stop
from mozu.sim.state.gun import Gun
from mozu.sim.story.lookup import creature_named

_SCOPE = 3.5  # the least that an optic must magnify
_TRIES_FOR, _TRIES_AGAIN = 7.0, 15.0  # seconds


def has_long_shot(bot: Bot) -> bool:
    gun = _rifle(bot) if bot.is_turn(3 * GLANCE) and bot.may_try("long shot") else None
    if gun is None or (head := _head_of_quarry(bot)) is None:
        return False
    ears = head, *(each.place for each in bot.pilot.watchers.values())
    return all(math.dist(each, bot.here) > weapons.kind_of(bot, gun).loudness for each in ears)


def shoulder_rifle(bot: Bot) -> None:
    bot.note(f"takes a long shot at {bot.sim.state.objective_name}")
    bot.enter("long shot")
    bot.pilot.crawls_until = 0
    stop(bot.sim, bot.me)


def fire_long_shot(bot: Bot) -> None:
    bot.hold(Control.CROUCH)
    if weapons.wield(bot, _rifle(bot)) and (head := _head_of_quarry(bot)):
        weapons.place_shot(bot, head)


def is_long_shot_over(bot: Bot) -> bool:
    return bot.has_spent(_TRIES_FOR) or _head_of_quarry(bot) is None


def lower_rifle(bot: Bot) -> None:
    bot.rest("long shot", _TRIES_AGAIN)
    bot.enter("plan")
    bot.hold(Control.CROUCH)


def _rifle(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.action == "shoot" and kind.optic >= _SCOPE)


def _head_of_quarry(bot: Bot) -> Vec | None:
    """If it has a clear shot at it. The objective's marker shows where to look."""
    man = creature_named(bot.sim, bot.sim.state.objective_name)
    if man is None or not (man.is_alive and man.is_foe_of(bot.me)):
        return None
    head = weapons.head_of(bot, man)
    return head if is_clear_shot(bot, head) else None
