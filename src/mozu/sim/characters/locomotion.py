"""Chooses the gait that suits a body's motion, and keeps it in step with the feet."""

import math
from math import remainder

from mozu.anim.rig import Rig
from mozu.core.strictmath import atan2, cos, sin
from mozu.sim.characters import foot_planting
from mozu.sim.characters.foot_planting import SLOWEST_WALK, BodyMotion, FootRequest, over_feet
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.characters import CharacterRig
from mozu.sim.definitions.clip_names import CALM, CROUCHED, DIRECTIONS, GAITS, UNARMED, Posture
from mozu.sim.state.animation import AdditiveClip, AnimState

RUNNING_FROM, SPRINTING_FROM = 2.5, 4.9  # m/s

_LEAN_PER_SPEED = 4.5  # degrees for each m/s just gained
_STUMBLE = ticks(0.1)  # off the ground for less than this, it walks on
_FASTEST_CLIMB = 1.9  # times the clip's own speed
_CLIPS = {gait: {f"{gait}_{name}": way for name, way in DIRECTIONS.items()} for gait in GAITS}
_FAST = {*_CLIPS["run"], "sprint", "empty_jog"}
_LEAP = 1.0  # metres in one tick, which only `setpos` or a teleporter does


def animate_legs(
    build: CharacterRig, anim: AnimState, travel: BodyMotion, posture: Posture
) -> FootRequest | None:
    """Gives what its feet have to do, if anything."""
    was_airborne, is_rising = anim.air_ticks > _STUMBLE, travel.velocity[2] > 1.0
    anim.air_ticks = (
        0 if travel.on_ground else anim.air_ticks + 1 + _STUMBLE * (is_rising or travel.on_ladder)
    )
    if anim.air_ticks > _STUMBLE:
        _fly(anim, build.rig, travel, has_just_left=not was_airborne)
        return None

    still = stride = build.strides[posture.still]
    if is_put_down := was_airborne or math.dist(anim.place, travel.position) > _LEAP:
        anim.place = travel.position
        foot_planting.put_down(anim, travel, still)
    if travel.landing_speed > 2.0:
        depth = min(travel.landing_speed / 7.0, 1.5) * (0.3 if posture is CROUCHED else 1.0)
        anim.jolts.append(AdditiveClip("land", depth))
    if anim.grounding < 1.0:
        anim.grounding = min(anim.grounding + TICK / 0.1, 1.0)
    is_walking = travel.speed > SLOWEST_WALK
    if not is_walking if anim.is_stepping else _is_disturbed(anim, travel, posture):
        foot_planting.start_or_stop(anim, travel, still)
    if anim.is_stepping:
        _turn_hips(anim, travel.heading)
        clip = _gait(anim, travel, posture) if is_walking else posture.turning
        anim.gait.keep_playing(clip, 0.22)
        stride = build.strides[clip]
    else:
        anim.gait.keep_playing(posture.still, 0.3)
        if travel.position[2] != anim.body_was_at[2]:
            foot_planting.ride(anim, travel)
            is_put_down = True
    _lean(anim, travel)
    if anim.is_stepping or is_put_down:
        return FootRequest(anim, travel, stride, stride.homes if is_walking else still.homes, is_put_down)
    (left, right), (x, y, z) = anim.feet, travel.position
    anim.place = x, y, over_feet(anim.place[2], left.z, right.z, z)
    return None


def leave_the_ground(anim: AnimState) -> None:
    """While a clip has the legs to itself. The feet are put down anew when it is over."""
    anim.air_ticks, anim.grounding = _STUMBLE + 1, max(anim.grounding - TICK / 0.1, 0.0)


def _is_disturbed(anim: AnimState, travel: BodyMotion, posture: Posture) -> bool:
    """Whether the feet of one who stands might have to move. On most ticks they do not."""
    if travel.position != anim.body_was_at or anim.gait.playbacks[-1].clip != posture.still:
        return True
    return abs(remainder(travel.heading - anim.heading, 360.0)) > foot_planting.TURN_BEFORE_STEPPING


def _fly(anim: AnimState, rig: Rig, travel: BodyMotion, has_just_left: bool) -> None:
    if travel.on_ladder:
        _climb(anim, rig, travel)
    elif has_just_left and travel.velocity[2] > 1.0:
        anim.gait.play("jump", 0.1)
    elif anim.gait.playbacks[-1].clip != "jump" or anim.gait.seconds_left(rig) <= 0.0:
        anim.gait.keep_playing("fall", 0.25)
    x, y, z = travel.position
    for foot in anim.feet:  # the prints go along, until the clip has taken over from them
        foot.x, foot.y, foot.z = (
            foot.x + x - anim.place[0],
            foot.y + y - anim.place[1],
            foot.z + z - anim.place[2],
        )
    anim.place, anim.grounding = (x, y, z), max(anim.grounding - TICK / 0.1, 0.0)
    _turn_hips(anim, travel.heading)


def _climb(anim: AnimState, rig: Rig, travel: BodyMotion) -> None:
    """Rung by rung, up or down, as far as limbs can keep up."""
    anim.gait.keep_playing("climb", 0.25)
    pace = travel.velocity[2] / (rig.clips["climb"].notes.get("rise") or 1.0)
    anim.gait.playbacks[-1].speed = min(max(pace, -_FASTEST_CLIMB), _FASTEST_CLIMB)


def _turn_hips(anim: AnimState, heading: float) -> None:
    if turn := remainder(heading - anim.heading, 360.0):
        most = 0.5 + 0.11 * abs(turn)
        most = most if most < 14.0 else 14.0
        turn = most if turn > most else -most if turn < -most else turn
        anim.heading = remainder(anim.heading + turn, 360.0)


def _gait(anim: AnimState, travel: BodyMotion, posture: Posture) -> str:
    """The clip nearest to its speed and way. The one that is playing is given the benefit of the doubt."""
    playing = anim.gait.playbacks[-1].clip
    way = remainder(math.degrees(atan2(-travel.velocity[0], travel.velocity[1])) - anim.heading, 360.0)
    speed, is_ahead = travel.speed + (0.2 if playing in _FAST else 0.0), -30.0 < way < 30.0
    if posture is not CROUCHED and speed > SPRINTING_FROM and is_ahead:
        return "sprint"
    if posture is UNARMED and is_ahead:
        return "empty_jog" if speed > RUNNING_FROM else "empty_stroll"
    if posture is CALM and speed <= RUNNING_FROM and is_ahead:
        return "patrol"
    clips = _CLIPS["run" if speed > RUNNING_FROM and posture is not CROUCHED else posture.walking]
    if playing in clips and -28.0 < remainder(way - clips[playing], 360.0) < 28.0:
        return playing
    return list(clips)[round(way / 45.0) % len(clips)]


def _lean(anim: AnimState, travel: BodyMotion) -> None:
    """Into a start or a bend, and back from a stop."""
    (speed_x, speed_y, _), (lagging_x, lagging_y), (forward, right) = travel.velocity, anim.lagging, anim.lean
    x, y = speed_x - lagging_x, speed_y - lagging_y
    if -0.02 < x < 0.02 and abs(x) + abs(y) + abs(forward) + abs(right) < 0.02:
        anim.lean = 0.0, 0.0
        return
    anim.lagging = lagging_x + 0.1 * x, lagging_y + 0.1 * y
    facing = math.radians(anim.heading)
    ahead_x, ahead_y = -sin(facing), cos(facing)
    degrees = _LEAN_PER_SPEED * (1.0 - anim.raised)
    forward += ((x * ahead_x + y * ahead_y) * degrees - forward) * 0.2
    anim.lean = forward, right + ((x * ahead_y - y * ahead_x) * degrees - right) * 0.2
