"""A man who is getting nowhere: he steps round a friend, squeezes past him, or looks for a way afresh."""

import math

from mozu.nav.mesh import LinkKind
from mozu.sim.angles import ahead, angles_towards, direction, towards
from mozu.sim.clock import ticks
from mozu.sim.routes.move_input import set_move_input
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import AT_HIS_SPOT, UNDER_ORDERS, Man, Team, speak
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.game import Creature
from mozu.sim.state.squads import Mate

MOST_FAILURES = 3
_GAIN, _CRAWL = 0.5, 0.8  # metres that count as progress; m/s below which he is held up
_PATIENCE = {"stopped": ticks(1.0), "walking": ticks(12.0), "crossing": ticks(50.0)}
_STEPS_ROUND, _SQUEEZES, _SETTLES = ticks(0.6), ticks(1.8), ticks(3.5)  # after so long without progress
_SIDESTEP, _SQUEEZING = ticks(0.3), ticks(0.6)
_AT_HIS_ELBOW, _FEW_STEPS = 1.6, 3.0  # metres


def check_progress(team: Team, man: Man) -> None:
    mate, route, state = man.mate, man.me.route, man.me.mind.state if man.me.mind else ""
    is_there, is_walking = man.is_within(AT_HIS_SPOT) and state != "help", route.status == "walking"
    mate.is_waiting &= state in UNDER_ORDERS
    is_excused = state not in (*UNDER_ORDERS, "help") or mate.is_waiting or team.now < mate.sets_out_at
    if is_there:
        mate.failures = 0
    if is_excused or (is_there and not is_walking):
        mate.nearest, mate.gained_at = None, team.now
    elif is_walking and (mate.nearest is None or route.left < mate.nearest - _GAIN):
        mate.nearest, mate.gained_at = route.left, team.now
    doing = "crossing" if route.is_crossing else "walking" if route.is_under_way else "stopped"
    if team.now - mate.gained_at > _PATIENCE[doing]:
        mate.nearest, mate.gained_at, mate.failures = None, team.now, mate.failures + 1
        stop(team.sim, man.me)
        if mate.failures == MOST_FAILURES and team.squad.breach and len(team.men) > 1:
            speak(team.sim, man.me, "stuck")
    elif is_walking and state != "help" and _is_as_good_as_there(team, man):
        _settle(team, man)
    elif is_walking and doing == "walking" and team.now - mate.gained_at >= _STEPS_ROUND:
        _get_past(team, man, is_there)


def squeeze_past(sim: Simulation, me: Creature, mate: Mate) -> None:
    """On every tick of it. He is solid again once he touches nobody."""
    route, body, here = me.route, sim.state.bodies[me.number], sim.position(me)
    is_touching = any(
        math.dist(sim.position(each), here) < 2 * RADIUS for each in sim.living() if each is not me
    )
    is_walking = route.status == "walking" and not route.is_crossing
    if is_walking and (is_touching or sim.state.tick < (mate.squeezes_until or 0)):
        x, y, _ = towards(here, (*route.points[route.next][:2], here[2]))
        set_move_input(me, x, y)
        body["is_solid"] = False
    else:
        body["is_solid"], body["is_flying"], mate.squeezes_until = True, False, None


def _is_as_good_as_there(team: Team, man: Man) -> bool:
    """The last few steps are not worth a long struggle, as for a ledge that another man is standing on."""
    route, is_on_ground = man.me.route, team.sim.state.bodies["on_ground"][man.me.number]
    is_riding = route.gaits[route.next] in (LinkKind.LADDER, LinkKind.LIFT) or man.me.maneuver is not None
    is_near = route.left < 2 * _FEW_STEPS and man.is_within(_FEW_STEPS + 1.0)
    return bool(is_near and is_on_ground and not is_riding and team.now - man.mate.gained_at >= _SETTLES)


def _settle(team: Team, man: Man) -> None:
    if man.mate.spot == man.mate.post and not team.squad.breach:
        man.mate.post = man.here
    man.mate.spot = man.me.route.goal = man.here
    man.me.route.finish("arrived")


def _get_past(team: Team, man: Man, is_there: bool) -> None:
    sim, route, waited = team.sim, man.me.route, team.now - man.mate.gained_at
    is_at_door = team.now - route.reviewed_at <= 1
    if is_at_door or math.hypot(*sim.state.bodies["velocity"][man.me.number].tolist()) > _CRAWL:
        return
    friends = [
        sim.position(each) for each in sim.living() if each is not man.me and not each.is_foe_of(man.me)
    ]
    near = [each for each in friends if math.dist(each, man.here) < _AT_HIS_ELBOW]
    if is_there and (near or waited >= _SQUEEZES):
        _settle(team, man)
    elif near and waited >= _SQUEEZES:
        man.mate.squeezes_until = team.now + _SQUEEZING
    elif near and team.now >= route.wriggles_until:
        onward = angles_towards(man.here, route.points[route.next])[0]
        steps = [(each, ahead(man.here, direction(each), 0.9)) for each in (onward + 80.0, onward - 80.0)]
        free = [
            (min(math.dist(step, each) for each in near), heading)
            for heading, step in steps
            if sim.nav.is_straight(man.here, step)
        ]
        if free:
            route.wriggle, route.wriggles_until = max(free)[1], team.now + _SIDESTEP
