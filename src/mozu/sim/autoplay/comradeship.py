"""The bot among other players: it helps them up, and catches up with them."""

import math

from mozu.sim.ai.guards import is_under_fire
from mozu.sim.ai.soldier import above
from mozu.sim.autoplay import combat
from mozu.sim.autoplay.bot import Bot
from mozu.sim.clock import TICK
from mozu.sim.command import Control
from mozu.sim.routes.requests import stop
from mozu.sim.squadmates.wounded import patient_of
from mozu.sim.state.game import Creature

_RUNNING = 3.5  # m/s, with the way's bends
_TO_SPARE = 12.0  # seconds, with fewer of which any bot comes, even through a fight
_LONGEST_TRY = 40.0


def is_down(bot: Bot) -> bool:
    return bot.me.number in bot.sim.state.wounded


def must_help(bot: Bot) -> bool:
    return _patient(bot) is not None


def must_help_now(bot: Bot) -> bool:
    patient = _patient(bot)
    return patient is not None and _is_urgent(bot, patient)


def has_nobody_to_help(bot: Bot) -> bool:
    return _patient(bot) is None


def must_fight_first(bot: Bot) -> bool:
    is_pressed = combat.has_target(bot) and (is_under_fire(bot) or bot.distance < combat.BRAWLS)
    return is_pressed and not must_help_now(bot)


def go_to_help(bot: Bot) -> None:
    bot.note("goes to help a comrade up")
    bot.enter("help")


def help_up(bot: Bot) -> None:
    patient = _patient(bot)
    assert patient
    there, route = bot.places[patient.number], bot.me.route
    if patient_of(bot.sim, bot.me):
        stop(bot.sim, bot.me)
        bot.face(above(there, 0.4))
        bot.hold(Control.USE | Control.CROUCH)
    elif bot.has_spent(_LONGEST_TRY) or (bot.has_spent(3.0) and route.status in ("partial", "failed")):
        bot.rest(_title(patient), 8.0)
    elif math.dist(there, bot.here) < 1.6:
        bot.walk(there, 0.4, faces_travel=False)
        bot.face(above(there, 0.4))
    else:
        bot.walk(there, 0.4)
        bot.hurry()


def is_left_behind(bot: Bot) -> bool:
    player = bot.sim.player_of(bot.me)
    return bool(player and player.straggling and player.straggling.offered_at <= bot.now)


def catch_up(bot: Bot) -> None:
    bot.note("is cut off, and joins the others")
    bot.pilot.goal = None
    bot.enter("plan")
    bot.hold(Control.USE)


def _patient(bot: Bot) -> Creature | None:
    """One to whom no comrade is nearer, or whose time is running out."""
    wounded = bot.sim.state.wounded
    if not wounded:
        return None
    players = [each for each in bot.sim.living_players() if each.team == bot.me.team]
    standing = [bot.places[each.number] for each in players if each.number not in wounded]
    down = [each for each in players if each.number in wounded and bot.may_try(_title(each))]
    for patient in sorted(down, key=lambda each: math.dist(bot.places[each.number], bot.here)):
        there, helper = bot.places[patient.number], wounded[patient.number].helper
        is_nearest = all(math.dist(each, there) >= math.dist(bot.here, there) for each in standing)
        is_mine = is_nearest or bot.mind.state == "help" or _is_urgent(bot, patient)
        if helper == bot.me.number or (helper is None and is_mine):
            return patient
    return None


def _is_urgent(bot: Bot, patient: Creature) -> bool:
    left = (bot.sim.state.wounded[patient.number].until - bot.now) * TICK
    return left - math.dist(bot.places[patient.number], bot.here) / _RUNNING < _TO_SPARE


def _title(patient: Creature) -> str:
    return f"help {patient.id}"
