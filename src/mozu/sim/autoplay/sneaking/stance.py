"""How a sneaking bot holds itself: low, with its quiet gun ready and its eyes on a guard."""

from mozu.core.arrays import Vec
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.sneaking.reckoning import head_of, name_of_mark, nearest_walker, quiet_gun
from mozu.sim.clock import ticks
from mozu.sim.command import Control


def keep_low(bot: Bot) -> None:
    """With its quiet gun in hand and loaded."""
    bot.hold(Control.PRONE if bot.now < bot.pilot.crawls_until else Control.CROUCH)
    if weapons.wield(bot, quiet_gun(bot)):
        weapons.top_up(bot)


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
