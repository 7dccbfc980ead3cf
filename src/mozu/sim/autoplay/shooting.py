"""The bot's aim and trigger: a little off, in bursts that suit the range, and never at a friend."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.shooting import endangers_comrade, endangers_himself
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.autoplay.bot import Bot
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.breakable import BARREL_BLAST
from mozu.sim.state.mind import Burst
from mozu.sim.weapons.accuracy import climb, spread
from mozu.sim.weapons.bot_use import attack_control

FROM_THE_HIP = 6.0  # metres within which the sights are not worth raising
SPRAYING = 3.0  # times the aim error, for the charger
_WANDER = ticks(0.4)  # for the aim to drift from one error to the next
_SETTLING = ticks(1.2)  # until the error has come down from double
_ON_TARGET = 0.45  # metres off at which it fires
_WIDEST_GROUP = 0.9  # metres at which it lets the gun settle
_PULLING_DOWN = 0.7  # the share of a gun's climb that it corrects
_BETWEEN_BURSTS = (0.3, 0.45)  # seconds
_BETWEEN_TAPS = ticks(0.18)


def shoot_at(bot: Bot, point: Vec, *, is_ready: bool = True) -> None:
    gun, distance = bot.me.gun, max(math.dist(bot.eye, point), 0.5)
    if gun is None:
        return
    if gun.ammo == 0:
        bot.hold(Control.RELOAD)
    elif bot.is_careful and distance > FROM_THE_HIP:
        bot.hold(Control.AIM)
    is_on_target = _lay_on(bot, point) < math.degrees(_ON_TARGET / distance)
    bot.mind.is_masked = is_ready and is_on_target and _is_unsafe(bot, point)
    is_tapping = gun.mode != "auto" and not gun.trigger.is_held and bot.now - gun.last_shot < _BETWEEN_TAPS
    is_resting = is_tapping or bot.now < bot.mind.burst.starts
    if is_ready and is_on_target and gun.ammo and not (bot.mind.is_masked or is_resting):
        bot.hold(attack_control(bot.me))
        if (
            bot.is_careful
            and gun.bloom > 0.2
            and spread(bot.sim, bot.me) > math.degrees(_WIDEST_GROUP / distance)
        ):
            bot.mind.burst.starts = bot.after(*_BETWEEN_BURSTS)


def strike_at(bot: Bot, point: Vec) -> None:
    bot.face(point)
    if bot.me.gun and bot.me.gun.state == "ready" and math.dist(bot.eye, point) < bot.weapon.strike.reach:
        bot.press(Control.STRIKE)


def _lay_on(bot: Bot, point: Vec) -> float:
    """Turns towards where it believes the point to be, and gives the degrees still to go."""
    burst = bot.mind.burst
    if bot.now >= burst.ends:
        bot.mind.burst = burst = Burst(burst.starts, bot.now + _WANDER, burst.last_error, _error(bot))
    share = (burst.ends - bot.now) / _WANDER
    left, up = (
        new + (old - new) * share for old, new in zip(burst.first_error, burst.last_error, strict=True)
    )
    heading, pitch = angles_towards(bot.eye, point)
    heading, pitch = heading + left, pitch + up - climb(bot.sim, bot.me) * _PULLING_DOWN * bot.is_careful
    bot.turn(heading, pitch)
    return math.hypot(wrapped(heading - bot.me.command.heading), pitch - bot.me.command.pitch)


def _error(bot: Bot) -> tuple[float, float]:
    unsettled = max(1.0 - (bot.now - bot.mind.seen_since) / _SETTLING, 0.0)
    worst = bot.kind.aim_error * (1.0 + unsettled)
    worst *= 1.0 / math.sqrt(bot.weapon.optic) if bot.is_careful else SPRAYING
    return bot.random("left", -worst, worst), bot.random("up", -worst, worst)


def _is_unsafe(bot: Bot, point: Vec) -> bool:
    return endangers_comrade(bot, point) or endangers_himself(bot) or (bot.mind.sees and _is_barrel_near(bot))


def _is_barrel_near(bot: Bot) -> bool:
    command, level = bot.me.command, bot.sim.level
    end = ahead(bot.eye, direction(command.heading, command.pitch), min(BARREL_BLAST.radius, bot.distance))
    struck = level.collision.trace(bot.eye, end, CollisionMask.BULLETS)
    return struck is not None and level.entities[struck.entity].classname == "misc_barrel"
