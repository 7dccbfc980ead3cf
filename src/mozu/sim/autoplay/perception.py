"""All that the bot learns in one tick. Like a soldier, it knows of a foe only by seeing or hearing him."""

import math

from mozu.core.linalg import norm
from mozu.sim.ai.hearing import listen
from mozu.sim.ai.perception import forget_what_is_over
from mozu.sim.ai.perils import notice_grenades
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.ai.vision import look
from mozu.sim.autoplay.bot import Bot
from mozu.sim.clock import ticks

FOOTPRINTS = 5.0  # metres between the places that it remembers having been
_LONGEST_TRAIL = 400
_MOST_FOES = 16  # in one glance
_SPOTTING = 30.0  # metres within which a pick-up catches the eye
_LOOKING_ABOUT = ticks(0.5)


def notice(bot: Bot) -> None:
    listen(bot.sim, [bot], bot.sim.state.noises)
    look(bot.sim, [bot], _MOST_FOES)
    notice_grenades(bot.sim, [bot])
    forget_what_is_over(bot)
    if bot.mind.sees:
        _keep_score(bot)
    if bot.is_turn(_LOOKING_ABOUT):
        _spot_pickups(bot)
        _leave_trail(bot)


def _keep_score(bot: Bot) -> None:
    """Each new foe takes a reaction of his own, and it can tell when its rounds hit."""
    pilot, foe = bot.pilot, bot.sim.state.creatures[bot.lead.foe]
    if foe.number != pilot.target:
        bot.mind.seen_since = bot.now
    if foe.number != pilot.target or foe.health < pilot.target_health:
        pilot.target, pilot.target_health, pilot.futility = foe.number, foe.health, 0


def _spot_pickups(bot: Bot) -> None:
    state, known = bot.sim.state, set(bot.pilot.spotted)
    lying = {obj.id: row for row, obj in enumerate(state.physics_objects) if obj.state == "lying"}
    places = state.spheres["position"][list(lying.values())]
    is_seen = norm(places - bot.eye, axis=1) < _SPOTTING
    if is_seen.any():
        is_seen[is_seen] = are_in_view(bot.sim, bot.eye, places[is_seen])
    bot.pilot.spotted = [each for each, shows in zip(lying, is_seen, strict=True) if shows or each in known]


def _leave_trail(bot: Bot) -> None:
    if all(math.dist(place, bot.here) > FOOTPRINTS for place in bot.pilot.trail):
        bot.pilot.trail = [*bot.pilot.trail, bot.here][-_LONGEST_TRAIL:]
