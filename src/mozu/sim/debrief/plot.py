"""A player's route, and what happened along it, kept to a bounded size however long the game."""

import math

from mozu.core.arrays import Vec
from mozu.sim.state.debrief import MAX_INCIDENTS, MAX_LEGS, MAX_POINTS, Conduct, Happening, Incident, Leg

_LEAP = 12.0  # metres between two looks, which nobody walks
_SAME_PLACE = 4.0


def extend_route(conduct: Conduct, place: Vec, is_seen: bool) -> None:
    """The last point is always where he is now."""
    route = conduct.route
    if not route or (math.dist(route[-1].points[-1], place) > _LEAP and len(route) < MAX_LEGS):
        route.append(Leg([place, place], is_seen))
    elif is_seen != route[-1].is_seen and len(route) < MAX_LEGS:
        route.append(Leg([route[-1].points[-1], place], is_seen))
    elif math.dist(*route[-1].points[-2:]) < conduct.stride:
        route[-1].points[-1] = place
    else:
        route[-1].points.append(place)
    if sum(len(leg.points) for leg in route) > MAX_POINTS:  # integers
        conduct.stride = min(conduct.stride * 2, 1000.0)
        for leg in route:
            leg.points = [*leg.points[:-1:2], leg.points[-1]]


def note(conduct: Conduct, kind: Happening, place: Vec) -> None:
    """When there are too many, the oldest kill gives way."""
    incidents = conduct.incidents
    is_repeated = any(each.kind == kind and math.dist(each.place, place) < _SAME_PLACE for each in incidents)
    if not (is_repeated and kind in ("alarm", "objective")):
        incidents.append(Incident(kind, place))
    if len(incidents) > MAX_INCIDENTS:
        del incidents[next((index for index, each in enumerate(incidents) if each.kind == "kill"), 0)]
