"""Choosing the next goal: the first idea in IDEAS that gives one. A goal that is done rests a while."""

import math
from collections.abc import Callable
from itertools import pairwise

from mozu.core.arrays import Vec
from mozu.sim.ai.shooting import has_comrade_near
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.autoplay import exploration, jumps, weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.interactions import gap_to, interaction_at, task_at
from mozu.sim.autoplay.perception import fetch_supplies
from mozu.sim.autoplay.reachability import footing_from, footings
from mozu.sim.autoplay.wayfinding.quest import seek_exit
from mozu.sim.clock import ticks
from mozu.sim.entities.dispatch import named
from mozu.sim.entities.objectives import is_done_by_arriving
from mozu.sim.state.pilot import BotGoal
from mozu.sim.story.lookup import creature_named

GO, APPROACH = "go to the objective", "approach the objective"
NEAR = 30.0  # metres from the objective at which it looks for what there is to do
AT_IT, BESIDE_IT = 0.75, 2.5  # metres from its place to an entity that it may mean
MINEFIELD = 13.0  # metres from a place that it holds
MOST_MINES = 6
_SCRAMBLES = 15.0  # metres from which it tries to get there off the navmesh
_QUIET = ticks(20.0)  # without a foe, after which it looks for something else to do


def bide_its_time(bot: Bot) -> BotGoal | None:
    is_due, bot.pilot.bides = bot.pilot.bides and bot.is_careful, False
    return BotGoal("hold", "let them come to it", bot.here, within=1.0) if is_due else None


def seek_out_subject(bot: Bot) -> BotGoal | None:
    """An objective that is a creature: a foe is hunted, and a friend is spoken to."""
    subject = creature_named(bot.sim, bot.sim.state.objective_name)
    if subject is None or not subject.is_alive:
        return None
    is_foe = subject.is_foe_of(bot.me) and not bot.sim.state.prompts.get(subject.name)
    title, place = f"{'hunt' if is_foe else 'use'} {subject.name}", bot.places[subject.number]
    rest = 3.0 if is_foe else 40.0  # a friend may say it all again, at length
    goal = BotGoal("go" if is_foe else "use", title, place, within=1.2, name=subject.name, rest=rest)
    return goal if bot.may_try(title) else None


def approach(bot: Bot) -> BotGoal | None:
    place = bot.sim.state.objective_place
    if place and math.dist(place, bot.here) > NEAR and bot.may_try(APPROACH):
        return BotGoal("go", APPROACH, _footing(bot, place), within=NEAR / 2)
    return None


def do_what_it_names(bot: Bot) -> BotGoal | None:
    numbers = named(bot.sim, bot.sim.state.objective_name)
    if not any(task_at(bot.sim, each) for each in numbers) and not is_done_by_arriving(bot.sim):
        numbers = _entities_within(bot, AT_IT)
    return next(filter(None, (interaction_at(bot, each) for each in numbers)), None)


def go_there(bot: Bot) -> BotGoal | None:
    place = bot.sim.state.objective_place
    return BotGoal("go", GO, _footing(bot, place), rest=30.0) if place and bot.may_try(GO) else None


def do_what_is_there(bot: Bot) -> BotGoal | None:
    """Once: if that does not end the objective, the place is to be held."""
    place = bot.sim.state.objective_place
    if place is None:
        return None
    for friend in bot.comrades:
        is_beside = friend is not bot.me and math.dist(bot.places[friend.number], place) < BESIDE_IT
        if is_beside and bot.may_try(title := f"use {friend.name}"):
            return BotGoal("use", title, bot.places[friend.number], name=friend.name, rest=60.0)
    numbers = [each for each in _entities_within(bot, BESIDE_IT) if bot.may_try(f"tried {each}")]
    for number in numbers:
        bot.rest(f"tried {number}", 60.0)
        is_barrel = bot.sim.level.entities[number].classname == "misc_barrel"
        if not is_barrel and (goal := interaction_at(bot, number)):
            return goal
    return None


def open_a_way(bot: Bot) -> BotGoal | None:
    place = bot.sim.state.objective_place
    if place is None or footing_from(bot.sim, bot.here, place):
        return None
    goal = exploration.try_something(bot) or jumps.jump_there(bot, place) or exploration.answer_prompt(bot)
    if goal := goal or jumps.leap_anywhere(bot, place):
        return goal
    is_close = math.dist(place, bot.here) < _SCRAMBLES and bot.may_try("scramble")
    return BotGoal("scramble", "scramble", bot.here, place, rest=15.0) if is_close else None


def lay_mine(bot: Bot) -> BotGoal | None:
    """On one of the ways in to a place that it has been left to hold, facing out."""
    place, traps = bot.sim.state.objective_place, bot.traps()
    has_mine = weapons.carried(bot, lambda kind: kind.action == "place")
    if not (place and has_mine and bot.is_careful and len(traps) < MOST_MINES and bot.may_try("mines")):
        return None
    if bot.now - bot.mind.seen_at < ticks(5.0) or math.dist(place, bot.here) > NEAR:
        return None
    for turn in range(12):
        outside = ahead(place, direction(bot.random(f"way in {turn}", 0.0, 360.0)), 3 * MINEFIELD)
        if (found := _way_out(bot, place, outside)) and not bot.is_near_trap(found[1]):
            stand, point = found
            if not has_comrade_near(bot, point, MINEFIELD / 2) and not bot.is_near_trap(stand):
                return BotGoal("mine", f"lay a mine at {spelled(point)}", stand, point, rest=0.0)
    bot.rest("mines", 30.0)
    return None


def settle(bot: Bot) -> BotGoal | None:
    """Whatever it has done may take a moment to count."""
    is_due = (bot.sim.state.objective or len(bot.pilot.trail) > 1) and bot.may_try("settle")
    return BotGoal("wait", "settle", bot.here, rest=120.0) if is_due else None


def hold(bot: Bot) -> BotGoal | None:
    place = bot.sim.state.objective_place
    if place and bot.may_try("hold the objective") and (floor := footing_from(bot.sim, bot.here, place)):
        return BotGoal("hold", "hold the objective", floor, within=1.0, rest=25.0)
    return None


def cast_about(bot: Bot) -> BotGoal | None:
    """By turns with exploring, once there seems to be nobody to fight."""
    if bot.now - max(bot.lead.at, bot.mind.seen_at, 0) < _QUIET or not bot.may_try("casting about"):
        return None
    bot.rest("casting about", 15.0)
    return exploration.answer_prompt(bot) or exploration.try_something(bot)


IDEAS: tuple[Callable[[Bot], BotGoal | None], ...] = (
    fetch_supplies,
    bide_its_time,
    seek_exit,
    jumps.ride_there,
    seek_out_subject,
    approach,
    do_what_it_names,
    go_there,
    do_what_is_there,
    settle,
    open_a_way,
    lay_mine,
    hold,
    exploration.follow_lead,
    cast_about,
    exploration.explore,
)


def next_goal(bot: Bot) -> BotGoal:
    ideas = (idea(bot) for idea in IDEAS)
    return next(filter(None, ideas), BotGoal("wait", "find nothing to do", bot.here, rest=0.0))


def _entities_within(bot: Bot, metres: float) -> list[int]:
    """Of the objective's place, that there is something to do with; nearest first."""
    sim, place = bot.sim, bot.sim.state.objective_place
    if place is None:
        return []
    gaps = [(gap_to(sim, each, place), each) for each in range(len(sim.level.entities)) if task_at(sim, each)]
    return [number for gap, number in sorted(gaps) if gap <= metres]


def _footing(bot: Bot, place: Vec) -> Vec:
    return footing_from(bot.sim, bot.here, place) or next(iter(footings(bot.sim, place)), place)


def _way_out(bot: Bot, place: Vec, outside: Vec) -> tuple[Vec, Vec] | None:
    """Where the way from one to the other crosses the minefield's edge, and a point just beyond."""
    points = bot.sim.nav.path(place, outside, 20_000).points
    for start, end in pairwise(points):
        for step in range(int(math.dist(start, end)) - 1):
            stand = ahead(start, towards(start, end), step)
            if math.dist(stand, place) > MINEFIELD:
                return stand, ahead(stand, towards(start, end), 1.4)
    return None
