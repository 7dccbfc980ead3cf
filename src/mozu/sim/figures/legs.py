"""Chooses the gait that suits a body's motion, and keeps it in step with the feet."""

import math

from mozu.anim.rig import Rig
from mozu.core.arrays import Vec
from mozu.sim.angles import direction, turned_towards, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.figures import footwork
from mozu.sim.figures.cast import Cast
from mozu.sim.figures.figure import Figure, Jolt
from mozu.sim.figures.footwork import SLOWEST_WALK, Probe, Travel
from mozu.sim.figures.repertoire import CALM, CROUCHED, WAYS, Posture
from mozu.sim.movement.bodies import STEP_HEIGHT

RUNNING_FROM, SPRINTING_FROM = 2.5, 4.9  # m/s

_LEAN_PER_SPEED = 4.5  # degrees for each m/s just gained
_STUMBLE = ticks(0.1)  # off the ground for less than this, it walks on
_FASTEST_CLIMB = 1.9  # times the clip's own speed
_LEAP = 1.0  # metres in one tick, which only `setpos` or a teleporter does


def move_legs(cast: Cast, rig: Rig, figure: Figure, travel: Travel, posture: Posture) -> list[Probe]:
    """Returns the feet that have to feel for the floor."""
    was_airborne, is_rising = figure.air_ticks > _STUMBLE, travel.velocity[2] > 1.0
    figure.air_ticks = (
        0 if travel.on_ground else figure.air_ticks + 1 + _STUMBLE * (is_rising or travel.on_ladder)
    )
    if figure.air_ticks > _STUMBLE:
        _fly(figure, rig, travel, has_just_left=not was_airborne)
        return []

    probes, still = [], cast.strides[posture.still]
    if was_airborne or math.dist(figure.place, travel.position) > _LEAP:
        figure.place = travel.position
        probes = footwork.put_down(figure, travel, still)
    if travel.landing_speed > 2.0:
        depth = min(travel.landing_speed / 7.0, 1.5) * (0.3 if posture is CROUCHED else 1.0)
        figure.jolts.append(Jolt("land", depth))
    figure.grounding = min(figure.grounding + TICK / 0.1, 1.0)
    if _is_disturbed(figure, travel, posture):
        footwork.start_or_stop(figure, travel, still)
    if figure.is_stepping:
        probes += _walk(cast, figure, travel, posture)
    else:
        figure.gait.keep_playing(posture.still, 0.3)
        probes += footwork.ride(figure, travel)
    figure.place = _over_feet(figure, travel)
    _lean(figure, travel)
    return probes


def _is_disturbed(figure: Figure, travel: Travel, posture: Posture) -> bool:
    """Whether its feet might have to move. Most figures, on most ticks, just stand."""
    if (
        figure.is_stepping
        or travel.position != figure.body_was_at
        or figure.gait.playbacks[-1].clip != posture.still
    ):
        return True
    return abs(wrapped(travel.heading - figure.heading)) > footwork.TURN_BEFORE_STEPPING


def _fly(figure: Figure, rig: Rig, travel: Travel, has_just_left: bool) -> None:
    if travel.on_ladder:
        _climb(figure, rig, travel)
    elif has_just_left and travel.velocity[2] > 1.0:
        figure.gait.play("jump", 0.1)
    elif figure.gait.playbacks[-1].clip != "jump" or figure.gait.seconds_left(rig) <= 0.0:
        figure.gait.keep_playing("fall", 0.25)
    x, y, z = travel.position
    for foot in figure.feet:  # the prints go along, until the clip has taken over from them
        foot.x, foot.y, foot.z = (
            foot.x + x - figure.place[0],
            foot.y + y - figure.place[1],
            foot.z + z - figure.place[2],
        )
    figure.place, figure.grounding = (x, y, z), max(figure.grounding - TICK / 0.1, 0.0)
    _turn_hips(figure, travel.heading)


def _climb(figure: Figure, rig: Rig, travel: Travel) -> None:
    """Rung by rung, up or down, as far as limbs can keep up."""
    figure.gait.keep_playing("climb", 0.25)
    pace = travel.velocity[2] / (rig.clips["climb"].notes.get("rise") or 1.0)
    figure.gait.playbacks[-1].speed = min(max(pace, -_FASTEST_CLIMB), _FASTEST_CLIMB)


def _walk(cast: Cast, figure: Figure, travel: Travel, posture: Posture) -> list[Probe]:
    is_moving = travel.speed > SLOWEST_WALK
    _turn_hips(figure, travel.heading)
    clip = _gait(figure, travel, posture) if is_moving else posture.turning
    figure.gait.keep_playing(clip, 0.22)
    homes = cast.strides[clip if is_moving else posture.still].homes
    return footwork.step(figure, travel, cast.strides[clip], homes)


def _turn_hips(figure: Figure, heading: float) -> None:
    behind = abs(wrapped(heading - figure.heading))
    figure.heading = turned_towards(figure.heading, heading, min(0.5 + 0.11 * behind, 14.0))


def _gait(figure: Figure, travel: Travel, posture: Posture) -> str:
    """The clip nearest to its speed and way. The one that is playing is given the benefit of the doubt."""
    playing = figure.gait.playbacks[-1].clip
    way = wrapped(math.degrees(math.atan2(-travel.velocity[0], travel.velocity[1])) - figure.heading)
    speed = travel.speed + (0.2 if playing.startswith(("run", "sprint")) else 0.0)
    if posture is not CROUCHED and speed > SPRINTING_FROM and abs(way) < 30.0:
        return "sprint"
    if posture is CALM and speed <= RUNNING_FROM and abs(way) < 30.0:
        return "patrol"
    gait = "run" if speed > RUNNING_FROM and posture is not CROUCHED else posture.walking
    kept = WAYS.get(playing.removeprefix(f"{gait}_"))
    if kept is not None and abs(wrapped(way - kept)) < 28.0:
        return playing
    return f"{gait}_{list(WAYS)[round(way / 45.0) % len(WAYS)]}"


def _over_feet(figure: Figure, travel: Travel) -> Vec:
    """The hips ride between the feet's heights, nearer the lower, so that stairs do not jerk them."""
    (left, right), (x, y, z) = figure.feet, travel.position
    wanted = (left.z + right.z) / 2 - 0.35 * abs(left.z - right.z)
    height = figure.place[2] + (wanted - figure.place[2]) * 0.35
    return x, y, min(max(height, z - STEP_HEIGHT), z + STEP_HEIGHT)


def _lean(figure: Figure, travel: Travel) -> None:
    """Into a start or a bend, and back from a stop."""
    x, y = travel.velocity[0] - figure.lagging[0], travel.velocity[1] - figure.lagging[1]
    forward, right = figure.lean
    if abs(x) + abs(y) + abs(forward) + abs(right) < 0.02:
        figure.lean = 0.0, 0.0
        return
    figure.lagging = figure.lagging[0] + 0.1 * x, figure.lagging[1] + 0.1 * y
    ahead_x, ahead_y, _ = direction(figure.heading)
    degrees = _LEAN_PER_SPEED * (1.0 - figure.raised)
    forward += ((x * ahead_x + y * ahead_y) * degrees - forward) * 0.2
    figure.lean = forward, right + ((x * ahead_y - y * ahead_x) * degrees - right) * 0.2
