"""Where a squad-mate stands: near the place, by cover, out of doorways and out of the players' way."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul, norm
from mozu.level.collision import CollisionMask
from mozu.nav.mesh import LinkKind
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import are_in_view, is_in_view
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import Man, Team
from mozu.sim.state.bodies import CROUCHED_HEIGHT, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature

SPREAD = 2.6  # metres round the place of an order
FOLLOWS_AT = 2.4  # metres from the leader
SECTORS = (35.0, -35.0, 180.0)  # degrees from the squad's front that each slot watches
_APART, _TOUCHING = 1.5, 0.9  # metres between two men: liked, and the least
_SPACING = 0.7
_THROAT = 1.4  # metres of floor to each side, with less than which a way is narrow
_AXES = [(direction(heading), direction(heading + 90.0)) for heading in (0.0, 90.0, 45.0, 135.0)]
_COMPASS = (0.0, 90.0, 180.0, 270.0)
_SIGHTS, _STRIDES = 40.0, 2.5  # metres ahead of a player that are kept clear
# Costs, in metres of distance from the best place.
_IN_A_LANE, _IN_A_DOORWAY, _BY_MACHINERY, _EXPOSED, _NO_COVER = 7.0, 4.0, 3.0, 6.0, 1.2
_APART_FROM_IT, _UNFIT = 9.0, 100.0


class Lane(NamedTuple):
    """A player's line of fire, or the way that he is walking."""

    start: Vec
    way: Vec
    length: float

    def holds(self, feet: F64, margin: float = 0.0) -> Bools:
        """For each of (places, 3), whether a man who stands there is in it."""
        offsets = feet - above(self.start, -STANDING_HEIGHT / 2)
        along = matmul(offsets, self.way)
        misses = offsets - along[:, None] * self.way
        is_between = (along > 0.0) & (along < self.length + RADIUS)
        is_level = np.abs(misses[:, 2]) < STANDING_HEIGHT / 2 + 0.2 + margin
        return is_between & is_level & (norm(misses[:, :2], axis=1) < 2 * RADIUS + margin + 0.02 * along)

    def has(self, feet: Vec, margin: float = 0.0) -> bool:
        return bool(self.holds(np.array([feet]), margin)[0])


def line_of_fire(sim: Simulation, player: Creature, is_level: bool = False) -> Lane:
    eye, way = sim.eye(player), direction(player.command.heading, 0.0 if is_level else player.command.pitch)
    wall = sim.level.collision.trace(eye, ahead(eye, way, _SIGHTS), CollisionMask.SIGHT)
    return Lane(eye, way, wall.distance if wall else _SIGHTS)


def footway(sim: Simulation, player: Creature) -> Lane | None:
    x, y = player.command.stick
    if (size := math.hypot(x, y)) < 0.2:
        return None
    return Lane(above(sim.position(player), STANDING_HEIGHT / 2), (x / size, y / size, 0.0), _STRIDES)


def is_in_doorway(sim: Simulation, place: Vec) -> bool:
    """In any narrow way, just before one, or with a shoulder across it."""
    return any(
        _is_narrow(sim, ahead(place, across, aside), through, across, 0.9 if aside else _THROAT)
        for through, across in _AXES
        for aside in (0.0, -0.7, 0.7)
        if sim.nav.is_straight(place, ahead(place, across, aside))
    )


def _is_narrow(sim: Simulation, place: Vec, through: Vec, across: Vec, room: float) -> bool:
    is_straight = sim.nav.is_straight
    for step in (0.0, -0.6, 0.6, -1.2, 1.2):
        spot = ahead(place, through, step)
        if is_straight(spot, ahead(spot, across, room)) or is_straight(spot, ahead(spot, across, -room)):
            continue
        if all(is_straight(place, ahead(spot, through, each)) for each in (-0.8, 0.8)):
            return True
    return False


def open_heading(sim: Simulation, place: Vec, wanted: float) -> float:
    """Nobody stands guard over a wall."""
    eye = above(place, 1.5)
    turns = (wrapped(wanted + turn) for turn in (0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0))
    return next((each for each in turns if is_in_view(sim, eye, ahead(eye, direction(each), 3.0))), wanted)


class Ground:
    """The places round a centre, with what each would cost any man of the squad."""

    def __init__(self, team: Team, centre: Vec, radius: float, front: float) -> None:
        sim = team.sim
        self._team, self._centre, self._front = team, centre, front
        found = sim.nav.places(centre, centre, radius, _SPACING, 3 * radius + 12.0).points
        self.points = np.vstack([found, [centre]])
        self.costs = np.zeros(len(self.points))
        self._faults: dict[int, float] = {}
        for row, movers in sim.layout.movers_near_each(self.points + np.array((0.0, 0.0, 0.3)), 0.6).items():
            self.costs[row] += _BY_MACHINERY * any(sim.layout.tracks[n].mover != "button" for n in movers)
        for player in sim.living_players():
            if player.team == team.leader.team:
                self._keep_clear_of(player)
        for contact in team.squad.contacts.values() if team.squad.is_quiet else ():
            self.hide_from(contact.eye)

    def distances(self, point: Vec) -> F64:
        return norm(self.points - point, axis=1)

    def hide_from(self, eye: Vec) -> None:
        heads = self.points + np.array((0.0, 0.0, CROUCHED_HEIGHT))
        self.costs += _EXPOSED * are_in_view(self._team.sim, heads, eye)

    def best(self, costs: F64, taken: Sequence[Vec]) -> Vec:
        """Only the likeliest are looked at closely."""
        costs = costs + self.costs
        for other in taken:
            gaps = self.distances(other)
            costs += 3.0 * np.maximum(_APART - gaps, 0.0) + 15.0 * (gaps < _TOUCHING)
        best, least = 0, math.inf
        for row in np.argsort(costs, kind="stable").tolist():
            if costs[row] >= least:
                break
            if row not in self._faults:
                self._faults[row] = self._fault(self._place(row))
            if (cost := float(costs[row]) + self._faults[row]) < least:
                best, least = row, cost
        return self._place(best)

    def _place(self, row: int) -> Vec:
        x, y, z = self.points[row].tolist()
        return x, y, z

    def _keep_clear_of(self, player: Creature) -> None:
        sim = self._team.sim
        gaps = self.distances(sim.position(player))
        self.costs += 20.0 * (gaps < _TOUCHING) + 4.0 * np.maximum(_APART - gaps, 0.0)
        sights = (line_of_fire(sim, player, is_level).holds(self.points, 0.3) for is_level in (False, True))
        self.costs += _IN_A_LANE * np.logical_or(*sights)
        if way := footway(sim, player):  # where there is no room beside it, he goes on ahead
            is_in_it = way._replace(length=3 * _STRIDES).holds(self.points, 0.15)
            self.costs += is_in_it * 3.0 * (3 * _STRIDES - gaps)

    def _fault(self, place: Vec) -> float:
        sim, waist = self._team.sim, above(place, 0.9)
        if sim.nav.is_risky(place) or (cost := self._remoteness(place)) == _UNFIT:
            return _UNFIT
        cost += _APART_FROM_IT * any(sim.nav.is_risky(ahead(place, direction(way), 0.9)) for way in _COMPASS)
        ways = (direction(self._front + turn) for turn in (0.0, 50.0, -50.0))
        has_cover = any(not is_in_view(sim, waist, ahead(waist, way, 1.2)) for way in ways)
        return cost + _IN_A_DOORWAY * is_in_doorway(sim, place) + _NO_COVER * (not has_cover)

    def _remoteness(self, place: Vec) -> float:
        """Round a perch with room for one, the rest stand below."""
        path = self._team.sim.nav.path(place, self._centre)
        if not path.found or path.length > math.dist(place, self._centre) + 8.0:
            return _UNFIT
        is_walked = all(gait == LinkKind.WALK for gait in path.gaits)
        return 0.0 if is_walked and path.length < math.dist(place, self._centre) + 1.5 else _APART_FROM_IT


def spread_round(team: Team, centre: Vec) -> None:
    """They face the way that they were sent."""
    front = angles_towards(team.sim.position(team.leader), centre)[0]
    ground, taken = Ground(team, centre, SPREAD, front), list[Vec]()
    for man in team.nearest_to(centre):
        taken.append(ground.best(0.7 * ground.distances(centre), taken))
        _post(team, man, taken[-1], front)


def form_up(team: Team, centre: Vec) -> None:
    """Behind the leader and to his sides."""
    front = team.leader.command.heading
    ground, taken = Ground(team, centre, 2 * FOLLOWS_AT, front), list[Vec]()
    reaches = ground.distances(centre)
    forwardness = matmul(ground.points - centre, direction(front)) / np.maximum(reaches, 0.1)
    costs = 1.5 * np.abs(reaches - FOLLOWS_AT) + 3.0 * np.maximum(forwardness + 0.3, 0.0)
    for man in team.nearest_to(centre):
        taken.append(ground.best(costs + 0.6 * ground.distances(man.here), taken))
        _post(team, man, taken[-1], front)


def stand_fast(team: Team) -> None:
    """Each where he is, unless that is in a doorway."""
    sim = team.sim
    for man in team.men:
        man.post_at(sim.nav.nearest(man.here) or man.here, team.now)
        man.mate.heading = open_heading(sim, man.here, man.me.command.heading)
    for man in team.men:
        if is_in_doorway(sim, man.mate.post):
            man.post_at(place_near_post(team, man), team.now)


def place_near_post(team: Team, man: Man, threat: Vec | None = None, radius: float = SPREAD) -> Vec:
    """Out of the players' way, and out of the sight of an eye."""
    post = man.mate.post
    ground = Ground(team, post, radius, angles_towards(post, threat)[0] if threat else man.mate.heading)
    if threat:
        ground.hide_from(threat)
    taken = [each.mate.spot for each in team.men if each is not man]
    return ground.best(0.5 * ground.distances(post) + ground.distances(man.here), taken)


def _post(team: Team, man: Man, place: Vec, front: float) -> None:
    man.post_at(place, team.now)
    man.mate.heading = open_heading(team.sim, place, front + SECTORS[man.mate.slot])
