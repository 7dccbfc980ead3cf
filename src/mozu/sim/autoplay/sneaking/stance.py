"""How a sneaking bot holds itself: low, with its quiet gun ready and its eyes on a guard."""

import math

from mozu.core.arrays import Vec
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.reckoning import LONG_SHOT, head_of, name_of_mark, nearest_walker, quiet_gun
from mozu.sim.clock import ticks
from mozu.sim.command import Control, Order, Verb


def keep_low(bot: Bot) -> None:
    """With its quiet gun in hand and loaded. It lies down as soon as a man out of range catches something."""
    watcher = bot.pilot.watchers.get(bot.pilot.noticed_by)
    is_far = watcher is not None and math.dist(watcher.place, bot.here) > LONG_SHOT
    if is_far and bot.mind.state != "snipe" and not bot.sim.state.creatures[bot.pilot.noticed_by].flight:
        bot.pilot.crawls_until = max(bot.pilot.crawls_until, bot.now + ticks(4.0))
    bot.hold(Control.PRONE if bot.now < bot.pilot.crawls_until else Control.CROUCH)
    if weapons.wield(bot, quiet_gun(bot)):
        weapons.top_up(bot)


def mind_the_squad(bot: Bot) -> None:
    """It leaves them where they are, or they would give it away, and calls them up once it is found."""
    squad = bot.sim.state.player_squads.get(bot.me.number)
    if squad and bot.pilot.manner == "sneak" and bot.is_turn(30):
        verb: Verb = "hold" if bot.is_sneaking else "follow"
        bot.me.command.order = Order(verb) if squad.order.verb != verb else None


def take_aim(bot: Bot, stand: Vec | None = None) -> None:
    bot.note(f"aims at {name_of_mark(bot)}")
    bot.enter("snipe")
    bot.mind.place, bot.pilot.crawls_until = stand, 0


def lurk_for(bot: Bot, seconds: float) -> bool:
    bot.enter("lurk")
    bot.mind.waits_until = bot.now + ticks(seconds)
    keep_low(bot)
    return True


def watch_him(bot: Bot) -> None:
    """Or whoever is walking about near by."""
    if watcher := nearest_walker(bot) or bot.pilot.watchers.get(bot.pilot.mark):
        bot.aim(head_of(watcher))
    keep_low(bot)
