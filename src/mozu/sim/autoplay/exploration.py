"""Goals for when the objective gives none: hunting, exploring, and trying whatever might open a way."""

import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.interactions import gap_to, interaction_at, task_at
from mozu.sim.autoplay.perception import FOOTPRINTS
from mozu.sim.autoplay.reachability import footing_from
from mozu.sim.clock import ticks
from mozu.sim.physics.objects import places_of
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import BotGoal

WARM = ticks(20.0)  # for which a lead is worth following
_EXPLORING = (30.0, 70.0, 200.0)  # metres round it, tried in turn
_NEW_ENOUGH = 14.0  # metres from anywhere that it has been
_SWITCHES_FIRST = 25.0  # metres further that it will go for a switch than for something to break
_MOST_TRIES = 4  # in one tick
_SHORT_REST, _LONG_REST = 10.0, 90.0  # seconds
_THRESHOLDS = ("trigger_once", "trigger_multiple")


def follow_lead(bot: Bot) -> BotGoal | None:
    title = f"look for a foe at {spelled(bot.lead.place)}"
    if bot.lead.foe == NOBODY or bot.now - bot.lead.at > WARM or not bot.may_try(title):
        return None
    return BotGoal("go", title, bot.lead.place, within=1.5, rest=_LONG_REST)


def answer_prompt(bot: Bot) -> BotGoal | None:
    """Of somebody who has something to say."""
    for friend in bot.comrades:
        title, place = f"use {friend.name}", bot.places[friend.number]
        if (
            bot.sim.state.prompts.get(friend.name)
            and bot.may_try(title)
            and footing_from(bot.sim, bot.here, place)
        ):
            return BotGoal("use", title, place, name=friend.name, rest=_LONG_REST)
    return None


def try_something(bot: Bot) -> BotGoal | None:
    """A switch, a breakable, a trigger or a key; whichever is least out of its way."""
    sim, goal = bot.sim, bot.sim.state.objective_place or bot.here
    options: list[tuple[float, int, BotGoal | None]] = []
    for number, entity in enumerate(sim.level.entities):
        task, track = task_at(sim, number), sim.layout.tracks.get(number)
        is_chore = task and entity.classname != "misc_barrel" and not (track and track.mover != "button")
        if is_chore and bot.may_try(f"tried {number}"):
            options.append(
                (_detour(bot, entity.position, goal) - _SWITCHES_FIRST * (task == "use"), number, None)
            )
    options += [
        (_detour(bot, each.stand, goal), NOBODY, each) for each in _visits(bot) if bot.may_try(each.title)
    ]
    for _, number, visit in sorted(options, key=lambda option: option[:2])[: 4 * _MOST_TRIES]:
        if visit is None:
            bot_goal = interaction_at(bot, number) if _is_at_hand(bot, number) else None
            bot.rest(f"tried {number}", _LONG_REST if bot_goal else _SHORT_REST)
        else:
            bot_goal = visit if sim.nav.path(bot.here, visit.stand).found else None
            bot.rest(visit.title, _LONG_REST if bot_goal else _SHORT_REST)
        if bot_goal:
            return bot_goal
    return None


def explore(bot: Bot) -> BotGoal | None:
    """The nearest place that is well away from its trail. When there is none, it begins the trail again."""
    for radius in _EXPLORING:
        places = bot.sim.nav.places(bot.here, bot.here, radius, radius / 12, 2 * radius, one_way=True)
        trail = np.array([bot.here, *bot.pilot.trail])
        novelty = norm(places.points[:, None] - trail, axis=2).min(axis=1)
        merits = np.minimum(novelty, _NEW_ENOUGH) * 4.0 - places.costs
        new = np.flatnonzero(novelty > FOOTPRINTS * 1.2)
        for row in new[np.argsort(-merits[new], kind="stable")][:: max(len(new) // _MOST_TRIES, 1)].tolist():
            place: Vec = tuple(places.points[row].tolist())
            if bot.sim.nav.path(place, bot.here).found and not bot.is_near_trap(place):
                bot.pilot.trail.append(place)
                return BotGoal("go", f"explore {spelled(place)}", place, within=1.0, rest=0.0)
    bot.pilot.trail = []
    return None


def _is_at_hand(bot: Bot, number: int) -> bool:
    """What cannot be walked up to is not what bars the way."""
    points = bot.sim.nav.path(bot.here, bot.sim.level.entities[number].position).points
    return task_at(bot.sim, number) == "use" or (bool(points) and gap_to(bot.sim, number, points[-1]) < 1.5)


def _detour(bot: Bot, place: Vec, goal: Vec) -> float:
    return math.dist(bot.here, place) + math.dist(place, goal)


def _visits(bot: Bot) -> list[BotGoal]:
    """To triggers that have yet to go off, and to pick-ups that fire something."""
    sim, places = bot.sim, []
    for number in sim.layout.triggers:
        entity = sim.level.entities[number]
        if entity.classname in _THRESHOLDS and sim.state.entity_states[number].state == "ready":
            floor = sim.nav.nearest(entity.position) or entity.position
            places.append((entity.name or entity.classname, floor))
    places += [(obj.classname, place) for obj, place in places_of(sim, "lying") if obj.target or obj.name]
    return [
        BotGoal("go", f"visit {name} at {spelled(place)}", place, rest=_LONG_REST) for name, place in places
    ]
