"""Choosing places: to shoot from, to hide in, to look into. Each is costly, so soldiers queue for them."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul
from mozu.core.strictmath import cos
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.sim.ai.place_kernels import are_clear_of, bearings_from, count_alike, distances_from
from mozu.sim.ai.soldier import Soldier, above, deadly_ground
from mozu.sim.ai.visibility import are_in_view, is_in_view
from mozu.sim.angles import ahead, towards
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import CROUCHED_HEIGHT, EYE_BELOW_TOP, RADIUS, STANDING_HEIGHT
from mozu.sim.state.mind import Question
from mozu.sim.weapons.bot_use import throw_angles

WORK_PER_TICK = 5_000  # in links weighed, as for routes
_WORK_PER_SURVEY, _WORK_PER_RAY, _WORK_PER_THROW = 4_000, 15, 15_000
_DEEPEST_DEBT = 6 * WORK_PER_TICK
_MOST_PLACES = 180

EYES, CHEST = STANDING_HEIGHT - EYE_BELOW_TOP, 1.0  # metres above the floor
PERSONAL_SPACE = 1.3  # metres
COVER_WITHIN = 12.0
SEARCH_RADIUS = 16.0
_WIDENING = 3.0  # metres for each place searched
_TOO_CLOSE = 3.5  # metres from a foe
_FURTHEST_LIKED = 18.0
_ACROSS = np.array([1.0, -1.0, 0.0])  # times y, x and z, the level way to the right of a direction
_CROWDED_BEARING = cos(np.radians(10.0))  # as the foe sees two soldiers

Answers = dict[Question, Callable[[Soldier], Vec | None]]


class Candidates(NamedTuple):
    points: F64  # (places, 3)
    walks: F64  # (places,): metres on foot

    def only(self, kept: Bools) -> "Candidates":
        return Candidates(self.points.compress(kept, axis=0), self.walks[kept])

    def distances(self, point: Vec) -> F64:
        return distances_from(self.points, *map(float, point))

    def bearings(self, point: Vec) -> F64:
        """(places, 3): unit directions from the point."""
        return bearings_from(self.points, *map(float, point))

    def cheapest(self, costs: F64) -> Vec | None:
        if not len(costs):
            return None
        x, y, z = self.points[costs.argmin()].tolist()
        return x, y, z


Shows = Callable[[Candidates, float, Vec], Bools]  # as `shows`


def run_queries(sim: Simulation, soldiers: list[Soldier], answers: Answers) -> None:
    """Oldest first, but a life before all. As one is answered at a time, no two are given one place."""
    if not (queue := [each for each in soldiers if each.mind.question] if can_think(sim) else []):
        return
    for soldier in sorted(
        queue, key=lambda each: (each.mind.question != "refuge", each.mind.asked_at, each.here)
    ):
        if (question := soldier.mind.question) and can_think(sim):
            soldier.mind.place, soldier.mind.question = answers[question](soldier), None


def repay(sim: Simulation) -> None:
    sim.state.tactics.debt = max(sim.state.tactics.debt - WORK_PER_TICK, 0)


def can_think(sim: Simulation) -> bool:
    return sim.state.tactics.debt < WORK_PER_TICK


def find_firing_place(soldier: Soldier) -> Vec | None:
    """Near by, at a range that suits his weapon, and in line with no comrade."""
    foe, weapon = soldier.lead.place, soldier.weapon
    survey = free_places(soldier, soldier.here, 7.0 if soldier.mind.sees else 14.0, 24.0)
    ranges, nearest = survey.distances(foe), max(_TOO_CLOSE, weapon.safe_range + 1.0)
    survey = survey.only((survey.walks > 1.5) & (ranges > nearest) & (ranges < weapon.useful_range))
    survey = survey.only(shows(soldier, survey, EYES, above(foe, soldier.lead.height)))
    liked = max(min(weapon.useful_range * 0.45, _FURTHEST_LIKED * weapon.optic), nearest)
    others = Candidates(_comrades_places(soldier), np.zeros(0))
    crowding = count_alike(survey.bearings(foe), others.bearings(foe), _CROWDED_BEARING)
    misfit = np.abs(survey.distances(foe) - liked)
    return survey.cheapest(survey.walks + 0.8 * misfit + 6.0 * crowding + 3.0 * whims(soldier, survey))


def find_cover(soldier: Soldier) -> Vec | None:
    survey = free_places(soldier, soldier.here, COVER_WITHIN, COVER_WITHIN * 1.25)
    return best_cover(soldier.sim, survey, soldier.lead.place, soldier.distance, partial(shows, soldier))


def best_cover(sim: Simulation, survey: Candidates, foe: Vec, distance: float, show: Shows) -> Vec | None:
    """Where the foe cannot see any of a crouching man: close behind something, and not much nearer to him."""
    survey = survey.only(survey.distances(foe) > _TOO_CLOSE)
    survey = survey.only(~show(survey, CROUCHED_HEIGHT + 0.05, above(foe, EYES)))
    for side in (-1.0, 1.0):
        shoulders = survey.bearings(foe)[:, (1, 0, 2)] * (side * (RADIUS + 0.2) * _ACROSS)
        survey = survey.only(
            ~show(Candidates(survey.points + shoulders, survey.walks), CHEST, above(foe, EYES))
        )
    chests = survey.points + np.array((0.0, 0.0, CHEST))
    eyes = np.tile(above(foe, EYES), (len(chests), 1))
    from_wall = cast_rays(sim.level.collision.bvh, chests, eyes, int(CollisionMask.SIGHT)).distances
    rashness = np.maximum(distance - survey.distances(foe), 0.0)
    return survey.cheapest(survey.walks + 0.5 * rashness + np.minimum(from_wall, 5.0))


def find_flank(soldier: Soldier) -> Vec | None:
    """In view of the squad's mark, and well round from where its fire comes."""
    mark = soldier.squad.mark
    survey = free_places(soldier, mark, 12.0, soldier.distance + 35.0)
    survey = survey.only(survey.distances(mark) > _TOO_CLOSE + 1.0)
    survey = survey.only(shows(soldier, survey, EYES, above(mark, CHEST)))
    front = Candidates(np.array([soldier.squad.base]), np.zeros(1)).bearings(mark)[0]
    squareness = np.abs(matmul(survey.bearings(mark), front) + 0.1)  # least at just over a right angle
    across = np.cross(front, (0.0, 0.0, 1.0))
    crosses_fire = (
        matmul(survey.bearings(mark), across) * matmul(np.subtract(soldier.here, mark), across) < 0.0
    )
    misfit = np.abs(survey.distances(mark) - 8.0)
    return survey.cheapest(0.5 * survey.walks + 20.0 * squareness + 15.0 * crosses_fire + misfit)


def find_hiding_place(soldier: Soldier) -> Vec | None:
    """One that he has not seen into or tried, the way that the foe was going, and ever further out."""
    survey = free_places(soldier, soldier.lead.place, SEARCH_RADIUS, soldier.distance + 2 * SEARCH_RADIUS)
    trail = survey.distances(ahead(soldier.lead.place, soldier.lead.velocity, 1.0))
    costs = np.abs(trail - _WIDENING * len(soldier.mind.searched)) + 0.3 * survey.walks
    costs += 9.0 * shows(soldier, survey, CHEST, soldier.mind.vantage)
    costs += 6.0 * shows(soldier, survey, CHEST, soldier.eye) + 6.0 * whims(soldier, survey)
    for tried in (soldier.here, *soldier.mind.searched, *_comrades_places(soldier).tolist()):
        costs += 4.0 * np.maximum(4.0 - survey.distances(tried), 0.0)
    return survey.cheapest(costs)


def find_refuge(soldier: Soldier) -> Vec | None:
    """Out of a threat's reach or behind something, and not by way of the threat itself."""
    if (threat := soldier.mind.threat) is None:
        return None
    survey = free_places(soldier, soldier.here, threat.radius + 4.0, threat.radius + 6.0)
    exposure = np.maximum(threat.radius + 1.5 - survey.distances(threat.place), 0.0)
    exposure *= np.where(shows(soldier, survey, EYES, above(threat.place, 0.1)), 1.0, 0.25)
    towards_it = Candidates(np.array([threat.place]), np.zeros(1)).bearings(soldier.here)[0]
    recklessness = np.maximum(matmul(survey.bearings(soldier.here), towards_it), 0.0)
    return survey.cheapest(survey.walks * (1.0 + recklessness) + 5.0 * exposure)


def find_throw(soldier: Soldier) -> Vec | None:
    """Leaves the angles in `mind.throw`. If none will land by the foe, just past the deadly place will do."""
    sim, mind, squad = soldier.sim, soldier.mind, soldier.squad
    targets = [squad.target if mind.state == "smoke" else soldier.lead.place if mind.sees else squad.mark]
    if mind.state != "smoke" and (deadly := deadly_ground(squad, mind)):
        targets.append(ahead(deadly[-1].centre, towards(soldier.here, deadly[-1].centre), 2.5))
    if (weapon := throwable_of(soldier)) is None:
        return None
    for target in targets:
        charge(sim, _WORK_PER_THROW)
        mind.throw = throw_angles(sim, soldier.me, target, weapon)
        if mind.throw:
            return target
    return None


def throwable_of(soldier: Soldier) -> str | None:
    """The one that his state is about."""
    return smoke_of(soldier) if soldier.mind.state == "smoke" else grenade_of(soldier)


def smoke_of(soldier: Soldier) -> str | None:
    kinds = soldier.sim.catalog.weapons
    carried = (gun.kind for gun in soldier.me.guns if gun.ammo)
    return next((name for name in carried if kinds[name].action == "throw" and kinds[name].smoke), None)


def grenade_of(soldier: Soldier) -> str | None:
    kinds = soldier.sim.catalog.weapons
    carried = (gun.kind for gun in soldier.me.guns if gun.ammo)
    return next((name for name in carried if kinds[name].action == "throw" and kinds[name].blast), None)


def likely_place(soldier: Soldier) -> Vec:
    """Where a foe who has vanished probably is: just inside the cover nearest to where he was going."""
    lead = soldier.lead
    onward = ahead(lead.place, lead.velocity, 0.4)
    guess = onward if soldier.sim.nav.is_straight(lead.place, onward) else lead.place
    survey = _survey(soldier, guess, guess, 6.0, 8.0)
    if not is_in_view(soldier.sim, soldier.eye, above(guess, CHEST)):
        return guess
    survey = survey.only(~shows(soldier, survey, CHEST, soldier.eye))
    return survey.cheapest(np.abs(survey.walks - survey.walks.min(initial=np.inf) - 0.7)) or guess


ANSWERS: Answers = {
    "firing_place": find_firing_place,
    "cover": find_cover,
    "flank": find_flank,
    "hiding_place": find_hiding_place,
    "refuge": find_refuge,
    "throw": find_throw,
}


def charge(sim: Simulation, work: int) -> None:
    sim.state.tactics.debt = min(sim.state.tactics.debt + work, _DEEPEST_DEBT)


def _survey(soldier: Soldier, start: Vec, near: Vec, radius: float, longest: float) -> Candidates:
    places = soldier.sim.nav.places(start, near, radius, max(radius / 8, 1.0), longest)
    charge(soldier.sim, _WORK_PER_SURVEY + places.work)
    if len(places.costs) <= _MOST_PLACES:
        return Candidates(places.points, places.costs)
    kept = np.arange(_MOST_PLACES) * len(places.costs) // _MOST_PLACES
    return Candidates(places.points.take(kept, axis=0), places.costs[kept])


def free_places(soldier: Soldier, near: Vec, radius: float, longest: float) -> Candidates:
    survey = _survey(soldier, soldier.here, near, radius, longest)
    return survey.only(are_clear_of(survey.points, _comrades_places(soldier), PERSONAL_SPACE))


def _comrades_places(soldier: Soldier) -> F64:
    """(comrades, 3): where each is going, or else where he is."""
    me, places = soldier.me, soldier.places
    taken = [
        (each.mind and each.mind.place) or places[each.number] for each in soldier.comrades if each is not me
    ]
    return np.fromiter(chain.from_iterable(taken), np.float64, 3 * len(taken)).reshape(-1, 3)


def shows(soldier: Soldier, survey: Candidates, height: float, point: Vec) -> Bools:
    """Whether there is a clear line between the point and so high above each place."""
    charge(soldier.sim, _WORK_PER_RAY * len(survey.points))
    return are_in_view(soldier.sim, survey.points + np.array((0.0, 0.0, height)), point)


def whims(soldier: Soldier, survey: Candidates) -> F64:
    """From 0 to 1 for each place, so that he does not always choose alike."""
    return (np.arange(len(survey.walks)) * 0.618 + soldier.random("whim")) % 1.0
