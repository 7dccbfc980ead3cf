"""What cannot be fought: the bot runs from a grenade, and throws a flare for the birds."""

import math

from mozu.core.linalg import norm
from mozu.sim.ai import tactical_queries
from mozu.sim.ai.cover import is_threatened
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.combat import fire_back
from mozu.sim.command import Control
from mozu.sim.state.gun import Gun
from mozu.sim.weapons.bot_use import attack_control

_WORST = 0.65  # of a blast's radius
MOBBED = 7.0  # metres from a bird that is after it
_ASIDE, _UPWARD = 70.0, 30.0  # degrees: a flare goes away from the way that it is going


def must_flee(bot: Bot) -> bool:
    return bot.is_careful and is_threatened(bot)


def flee(bot: Bot) -> None:
    bot.note("runs from a grenade")
    bot.enter("flee")
    bot.mind.place = tactical_queries.find_refuge(bot)


def run_for_refuge(bot: Bot) -> None:
    """Once it is past the worst, it turns to answer a foe."""
    place, threat = bot.mind.place, bot.mind.threat
    is_close = threat is not None and math.dist(bot.here, threat.place) < threat.radius * _WORST
    if place:
        bot.walk(place, faces_travel=is_close or not bot.mind.sees)
    if place and bot.me.route.faces_travel:
        bot.hold(Control.SPRINT)
    else:
        fire_back(bot)


def is_mobbed(bot: Bot) -> bool:
    birds = bot.sim.state.birds
    if not (len(birds) and bot.is_turn(15) and bot.is_careful and _flare(bot) and bot.may_try("flare")):
        return False
    distances = norm(birds["position"][birds["prey"] == bot.me.number] - bot.eye, axis=1)
    return bool((distances < MOBBED).any())


def has_lit_flare(bot: Bot) -> bool:
    is_thrown = any(
        obj.since > bot.mind.since for obj in bot.sim.state.physics_objects if obj.state == "burning"
    )
    return is_thrown or bot.has_spent(3.0)


def ready_flare(bot: Bot) -> None:
    bot.note("throws a flare for the birds")
    bot.rest("flare", 8.0)
    bot.enter("flare")
    bot.mind.gaze = bot.me.command.heading + _ASIDE


def throw_flare(bot: Bot) -> None:
    is_turned = bot.turn(bot.mind.gaze, _UPWARD)
    if weapons.wield(bot, _flare(bot)) and is_turned:
        bot.hold(attack_control(bot.me))


def _flare(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.flame)
