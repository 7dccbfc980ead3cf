"""The drone's mind: it patrols from above with its light sweeping, and hangs over whoever it finds."""

from mozu.core.arrays import Vec
from mozu.core.strictmath import sin
from mozu.nav.mesh import LinkKind
from mozu.sim.ai import escort, idle
from mozu.sim.ai.guards import has_lead, has_news, has_no_lead, has_waited, is_under_orders
from mozu.sim.ai.news import broadcast, has_radio
from mozu.sim.ai.orders import corner_named, wait_at
from mozu.sim.ai.reflexes import TAKE_DIRECTION, Behaviour
from mozu.sim.ai.shooting import believed_point
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.clock import TICK, ticks
from mozu.sim.movement.flying import as_far_as, fly_to, hover, station_over
from mozu.sim.state.drone import MIDDLE
from mozu.sim.state_machine import State, otherwise, when

CRUISING = 0.4  # of its speed
STANDS_OFF, CIRCLES_AT = 7.0, 5.0  # metres
SWEEP, DIP = 50.0, -32.0  # degrees of its light: to either side, and below the level
_SWEEPING = 1.1  # radians of a sweep's cycle in a second
_ORBITING = 14.0  # degrees round its quarry that it is always making for
_TRAIL_LASTS = ticks(3.0)
REPORTING = ticks(2.5)
_STEERING = ticks(0.5)
_BAFFLED = 0.3  # seconds at a corner, at the least


def has_flown(soldier: Soldier) -> bool:
    """To its goal, or as near as it can."""
    flight = soldier.me.flight
    return flight is not None and flight.goal is not None and not flight.course


def has_lost_him(soldier: Soldier) -> bool:
    age = soldier.now - soldier.lead.at
    return age > _TRAIL_LASTS and (has_flown(soldier) or age > 4 * _TRAIL_LASTS)


def _enter(soldier: Soldier, state: str, pace: float = CRUISING) -> None:
    soldier.enter(state, pace=pace)
    hover(soldier.me)


def stand_down(soldier: Soldier) -> None:
    _enter(soldier, "patrol" if idle.has_patrol(soldier) else "idle")


def keep_station(soldier: Soldier) -> None:
    soldier.me.pace = soldier.kind.pace * CRUISING
    fly_to(soldier.sim, soldier.me, above(soldier.mind.post, MIDDLE))
    _sweep_light(soldier, soldier.mind.post_heading)


def fly_to_corner(soldier: Soldier) -> None:
    mind, flight = soldier.mind, soldier.me.flight
    if flight and flight.goal is None and mind.corner is not None and has_waited(soldier):
        corner = soldier.sim.level.entities[mind.corner].position
        fly_to(soldier.sim, soldier.me, station_over(soldier.sim, corner, soldier.kind.airframe))
    _sweep_light(soldier, mind.gaze)


def turn_corner(soldier: Soldier) -> None:
    level, mind = soldier.sim.level, soldier.mind
    if mind.corner is not None:
        corner = level.entities[mind.corner]
        mind.corner, mind.post = corner_named(level, corner.keys.get("target", "")), soldier.here
        mind.waits_until = soldier.now + ticks(max(wait_at(corner), _BAFFLED))
        hover(soldier.me)


def obey(soldier: Soldier) -> None:
    """The route only holds the order, and is never planned."""
    route = soldier.me.route
    _enter(soldier, "goto", pace=1.0)
    route.status, route.request, soldier.mind.corner = "waiting", None, None
    fly_to(soldier.sim, soldier.me, station_over(soldier.sim, route.goal, soldier.kind.airframe))


def has_new_orders(soldier: Soldier) -> bool:
    route = soldier.me.route
    return is_under_orders(soldier) and (route.request is not None or route.status == "walking")


def report_arrival(soldier: Soldier) -> None:
    route, mind = soldier.me.route, soldier.mind
    route.points, route.gaits = [soldier.here], [LinkKind.WALK]
    route.finish("arrived")
    mind.post, mind.post_heading, mind.state = soldier.here, soldier.me.command.heading, "idle"


def stay_here(soldier: Soldier) -> None:
    soldier.mind.post = soldier.here
    stand_down(soldier)


def start_tracking(soldier: Soldier) -> None:
    _enter(soldier, "track", pace=1.0)
    soldier.mind.waits_until = soldier.now + REPORTING


def track(soldier: Soldier) -> None:
    soldier.face(believed_point(soldier))
    _circle(soldier, STANDS_OFF if soldier.mind.sees else CIRCLES_AT / 2)
    _report(soldier)


def _report(soldier: Soldier) -> None:
    """One that is shot down before its first report has told nobody."""
    mind = soldier.mind
    if mind.news != "contact":
        mind.waits_until = soldier.now + REPORTING
    elif has_waited(soldier) and (mind.sees or not mind.has_reported) and has_radio(soldier.sim, soldier.me):
        soldier.say("" if mind.has_reported else "drone")
        broadcast(soldier)
        mind.waits_until = soldier.now + REPORTING


def keep_silent(soldier: Soldier) -> None:
    """It has no voice but its radio."""
    soldier.mind.shouts_at, soldier.mind.says = None, ""


def start_sweep(soldier: Soldier) -> None:
    _enter(soldier, "sweep")


def sweep(soldier: Soldier) -> None:
    _circle(soldier, CIRCLES_AT, 4 * _ORBITING)
    _sweep_light(soldier, soldier.mind.gaze)


def _circle(soldier: Soldier, distance: float, onward: float = _ORBITING) -> None:
    """Its place is found by flying out from the foe's, and so is in his room and in view of him."""
    flight, airframe, foe = soldier.me.flight, soldier.kind.airframe, soldier.lead.place
    if flight and (flight.goal is None or soldier.is_turn(_STEERING)):
        bearing = angles_towards(foe, soldier.here)[0] + (onward if soldier.me.salt % 2 else -onward)
        start = above(foe, 1.3)
        overhead = station_over(soldier.sim, start, airframe)
        wanted: Vec = ahead(overhead, direction(bearing), distance)
        fly_to(soldier.sim, soldier.me, as_far_as(soldier.sim, start, wanted, airframe.radius))


def _sweep_light(soldier: Soldier, heading: float) -> None:
    """To either side of its way, or of this heading while it hovers."""
    if (
        (flight := soldier.me.flight)
        and flight.course
        and abs(flight.velocity[0]) + abs(flight.velocity[1]) > 0.5
    ):
        heading = soldier.mind.gaze = angles_towards((0.0, 0.0, 0.0), flight.velocity)[0]
    phase = soldier.own_clock * TICK * _SWEEPING
    soldier.turn(heading + SWEEP * sin(phase), DIP + 6.0 * sin(2.3 * phase))


def hang_over_leader(soldier: Soldier) -> None:
    leader, following = escort.leader_of(soldier), soldier.me.following
    if soldier.mind.state != "escort":
        _enter(soldier, "escort", pace=1.0)
    if leader and following and soldier.is_turn(_STEERING):
        there = soldier.places[leader.number]
        overhead = station_over(soldier.sim, above(there, 1.3), soldier.kind.airframe)
        wanted = ahead(overhead, direction(angles_towards(there, soldier.here)[0]), following.distance)
        fly_to(
            soldier.sim, soldier.me, as_far_as(soldier.sim, overhead, wanted, soldier.kind.airframe.radius)
        )
    _sweep_light(soldier, soldier.mind.gaze)


_DIRECTED = (TAKE_DIRECTION, when(has_new_orders, obey), when(escort.is_following, hang_over_leader))
_NOTICE, _FORGET = when(has_lead, start_tracking), when(has_no_lead, stand_down)

DRONE = Behaviour(
    states=(
        State("idle", *_DIRECTED, _NOTICE, when(idle.has_patrol, stand_down), otherwise(keep_station)),
        State(
            "patrol",
            *_DIRECTED,
            _NOTICE,
            when(idle.has_no_patrol, stay_here),
            when(has_flown, turn_corner),
            otherwise(fly_to_corner),
        ),
        State("scripted", when(idle.is_left_alone, stay_here)),
        State(
            "goto",
            *_DIRECTED,
            when(idle.has_obeyed, stay_here),
            when(has_flown, report_arrival),
            otherwise(lambda soldier: _sweep_light(soldier, soldier.mind.gaze)),
        ),
        State("escort", *_DIRECTED, otherwise(stay_here)),
        State("track", *_DIRECTED, _FORGET, when(has_lost_him, start_sweep), otherwise(track)),
        State("sweep", *_DIRECTED, _FORGET, when(has_news, start_tracking), otherwise(sweep)),
    ),
    stands_alone=True,
    before=keep_silent,
)
