"""Choosing places for a squad's manoeuvres: the next bound, a rally point, an ambush, a way round."""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.sim.ai.losses import passes
from mozu.sim.ai.soldier import Soldier, above, deadly_ground
from mozu.sim.ai.tactical_queries import CHEST, EYES, Answers, Candidates, charge, free_places, shows, whims
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.state.route import Hazard

BOUND = 10.0  # metres
FALLS_BACK = (7.0, 22.0)  # metres further from the foe, at least; and from where he stands, at most
STANDS_OFF = 9.0  # metres from a deadly place: out of reach of his own grenade
_CLOSEST_BOUND = 9.0  # metres from the foe
_WAYS_TRIED = 12
_LONGEST_WAY = 80.0  # metres
_WORK_PER_WAY = 10_000


def find_bound(soldier: Soldier) -> Vec | None:
    """A good way nearer to the foe, behind something if he can, and on his own side of his comrades' fire."""
    foe = soldier.lead.place
    survey = free_places(soldier, soldier.here, BOUND, BOUND * 1.4)
    ranges = survey.distances(foe)
    survey = survey.only((ranges < soldier.distance - BOUND / 3) & (ranges > _CLOSEST_BOUND))
    is_exposed = shows(soldier, survey, CHEST, above(foe, EYES))
    can_fire = shows(soldier, survey, EYES, above(foe, EYES))
    costs = survey.distances(foe) + 0.4 * survey.walks + 5.0 * is_exposed - 4.0 * can_fire
    return survey.cheapest(costs + 2.0 * whims(soldier, survey))


def find_rally_point(soldier: Soldier) -> Vec | None:
    """Well back and out of the foe's sight, towards comrades who are not yet in the fight."""
    foe, (least, most) = soldier.lead.place, FALLS_BACK
    survey = free_places(soldier, soldier.here, most, most * 1.3)
    survey = survey.only(survey.distances(foe) > soldier.distance + least)
    costs = survey.walks + 10.0 * _exposure(soldier, survey)
    fresh = [each for each in soldier.comrades if each.mind and each.mind.mood != "excited"]
    if fresh:
        costs += 0.5 * np.min([survey.distances(soldier.places[each.number]) for each in fresh], axis=0)
    return survey.cheapest(costs)


def find_place_at_rally(soldier: Soldier) -> Vec | None:
    if (rally := soldier.squad.rally) is None:
        return None
    survey = free_places(soldier, rally, 4.0, _LONGEST_WAY)
    return survey.cheapest(survey.distances(rally) + 3.0 * _exposure(soldier, survey)) or rally


def find_ambush(soldier: Soldier) -> Vec | None:
    """On this side of the deadly place at `mind.vantage`, in view of it but not of the foe."""
    deadly = soldier.mind.vantage
    survey = free_places(soldier, soldier.here, 12.0, 15.0)
    survey = survey.only(survey.distances(deadly) > 4.0)
    survey = survey.only(survey.distances(soldier.lead.place) > survey.distances(deadly) - 1.0)
    costs = 0.3 * survey.walks + 2.0 * np.abs(survey.distances(deadly) - STANDS_OFF)
    costs += 8.0 * ~shows(soldier, survey, EYES, above(deadly, CHEST))
    costs += 12.0 * shows(soldier, survey, EYES, above(soldier.lead.place, EYES))
    return survey.cheapest(costs)


def find_way_round(soldier: Soldier) -> Vec | None:
    """A place by way of which the foe can be reached without crossing deadly ground."""
    foe, hazards = soldier.lead.place, deadly_ground(soldier.squad, soldier.mind)
    survey = free_places(soldier, foe, 18.0, _LONGEST_WAY)
    for hazard in hazards:
        survey = survey.only(survey.distances(hazard.centre) > 2 * hazard.radius)
    ways = []
    for via in _well_apart(survey, [each.centre for each in hazards]):
        if (onward := _safe_length(soldier, via, foe, hazards)) and (
            there := _safe_length(soldier, soldier.here, via, hazards)
        ):
            ways.append((there + onward, via))
    return min(ways)[1] if ways else None


def _exposure(soldier: Soldier, survey: Candidates) -> F64:
    """From 0 to 3: to the foe where he is, and if he takes a step to either side."""
    eye = above(soldier.lead.place, EYES)
    across = direction(angles_towards(soldier.here, eye)[0] + 90.0)
    steps = (ahead(eye, across, side) for side in (-1.0, 0.0, 1.0))
    return np.count_nonzero([shows(soldier, survey, EYES, each) for each in steps], axis=0) * 1.0


def _well_apart(survey: Candidates, taken: list[Vec]) -> list[Vec]:
    gaps: F64 = np.min([np.full(len(survey.walks), 1e9), *map(survey.distances, taken)], axis=0)
    chosen: list[Vec] = []
    while len(chosen) < _WAYS_TRIED and (place := survey.cheapest(-gaps)) and gaps.max() > 0.0:
        chosen.append(place)
        gaps = np.minimum(gaps, survey.distances(place))
    return chosen


def _safe_length(soldier: Soldier, start: Vec, end: Vec, hazards: tuple[Hazard, ...]) -> float | None:
    path = soldier.sim.nav.path(start, end, _WORK_PER_WAY)
    charge(soldier.sim, path.work)
    is_safe = path.points and not any(passes(path.points, each) for each in hazards)
    is_there = path.found or (is_safe and math.dist(path.points[-1], end) < 2.0)
    return path.length + 1e-6 if is_safe and is_there and path.length < _LONGEST_WAY else None


BATTLE_ANSWERS: Answers = {"bound": find_bound, "ambush": find_ambush, "rally": find_place_at_rally}
