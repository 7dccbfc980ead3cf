"""How a goal stands: the questions that the bot's tables ask. None of them changes anything."""

import math

from mozu.core.content.phrases import text_of
from mozu.sim.ai.guards import has_arrived
from mozu.sim.autoplay import perception
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.planner import APPROACH, GO
from mozu.sim.clock import ticks
from mozu.sim.entities.use import use_target
from mozu.sim.physics.pickups import in_the_way
from mozu.sim.state.mind import NOBODY

_STUCK = ticks(15.0)  # of walking without getting anywhere


def has_new_objective(bot: Bot) -> bool:
    return bot.pilot.objective != objective_in_words(bot)


def has_better_to_do(bot: Bot) -> bool:
    """A way may have opened, there is something to pick up, or it was only looking for a foe."""
    title = bot.goal.title
    if bot.pilot.nav_revision != bot.sim.state.nav_revision and title not in (GO, APPROACH):
        return bot.goal.task in ("go", "scramble", "await") and bot.sim.state.objective_place is not None
    if not bot.is_turn(30) or title.startswith("fetch"):
        return False
    has_news = title.startswith("explore") and bot.lead.foe != NOBODY and bot.lead.at > bot.mind.since
    return has_news or bool(perception.wanted(bot))


def has_leapt(bot: Bot) -> bool:
    goal, body = bot.goal, bot.sim.state.bodies[bot.me.number]
    if goal.task == "ride":
        return math.dist(bot.here, goal.point) < 2.0
    is_over_it = math.dist(bot.here[:2], goal.point[:2]) < 0.5 and bot.here[2] > goal.point[2] - 1.0
    return goal.task == "scramble" and is_over_it and bool(body["on_ground"] or body["is_swimming"])


def is_flying(bot: Bot) -> bool:
    return bool(bot.sim.state.bodies["is_launched"][bot.me.number])


def has_settled(bot: Bot) -> bool:
    return bot.has_spent(0.4)


def is_stuck(bot: Bot) -> bool:
    return bot.me.route.status == "failed" or bot.pilot.stalled > _STUCK


def is_out_of_patience(bot: Bot) -> bool:
    return bot.pilot.patience <= 0


def is_broken(bot: Bot) -> bool:
    return bot.sim.state.entity_states[bot.goal.entity].state != "intact"


def can_use(bot: Bot) -> bool:
    goal, offer = bot.goal, use_target(bot.sim, bot.me)
    name = goal.name or bot.sim.level.entities[goal.entity].name
    return offer is not None and (offer.mover == goal.entity or bool(name and offer.name == name))


def can_swap(bot: Bot) -> bool:
    offer, (weapon, spare) = use_target(bot.sim, bot.me), perception.trade_for(bot, bot.goal.item)
    return offer is not None and offer.id == bot.goal.item and in_the_way(bot.sim, bot.me, weapon) is spare


def has_laid(bot: Bot) -> bool:
    return len(bot.traps()) > bot.pilot.stock


def has_got_there(bot: Bot) -> bool:
    return bot.goal.task == "wait" or has_arrived(bot)


def objective_in_words(bot: Bot) -> str:
    """In words that change when it does, but not when a creature that it names moves."""
    state = bot.sim.state
    place = state.objective_name or (state.objective_place and spelled(state.objective_place))
    return f"{text_of(state.objective) or 'none'}, at {place or 'no place'}"
