"""Sounds that the game asks for, and what distance and walls do to them on their way to the listener."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mozu.client.cutscenes.camera import catmull_rom
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, angles_towards, towards
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import sight_point

VITAL, TRIFLING = 4.0, 0.5  # weights, beside the usual 1
_LOUDEST_SPEED = 6.5  # m/s, of a step, a landing or a bounce

LOUD = 10.0  # metres; a sound that carries so far is pulled closer, and takes time to arrive
FAR = 45.0  # metres, or a third of that behind a wall
THROUGH_A_WALL = 0.55  # of its strength
_PULL = 0.65  # a loud sound n times as far as it carries is played from n to this power
_SPEED_OF_SOUND = 343.0
_OWN_BULK = 1.2  # metres; a wall so near to a source is the door or the floor that makes the sound
_HIGHEST_ROOF = 30.0
_HEARING_RETURNS = ticks(4.0)  # the last of a deafness
_DEAFEST, _DEAF_PITCH = 0.16, 0.72  # what is then left of a sound's strength and pitch


@dataclass(frozen=True, slots=True)
class SoundCue:
    name: str  # sounds/NAME.ogg, or one of its takes: NAME_1.ogg, NAME_2.ogg and so on
    position: Vec | None  # None for the player's own sounds, which come from no direction
    carries: float = 2.0  # metres within which it is at full strength
    volume: float = 1.0
    weight: float = 1.0  # its importance is this times its strength
    pitch: float = 1.0
    delay: float = 0.0  # seconds
    far_name: str = ""  # what it sounds like from afar, if that is another sound
    file: File | None = None  # a recording of speech, which is played in place of a take of `name`
    skip: float = 0.0  # seconds of it that are past
    is_radio: bool = False


def loudness_at(speed: float) -> float:
    return min(speed / _LOUDEST_SPEED, 1.0)


class Listener(NamedTuple):
    position: Vec
    heading: float
    pitch: float


def listener_of(viewer: Viewer) -> Listener:
    """The player's, unless a script's camera is elsewhere."""
    sim = viewer.sim
    scene, command = sim.state.story.scene, viewer.me.command
    if scene and (shot := scene.shot):
        share = min((sim.state.tick - shot.since) / shot.ticks, 1.0)
        place = catmull_rom(shot.path, share)
        with suppress(CommandError):  # what it looks at may have been picked up
            return Listener(place, *angles_towards(place, sight_point(sim, shot.looks[round(share)])))
    return Listener(viewer.eye, command.heading, command.pitch)


def strength_of(cue: SoundCue, listener: Vec) -> float:
    return cue.volume * cue.carries / max(math.dist(cue.position or listener, listener), cue.carries)


def as_heard(sim: Simulation, cue: SoundCue, listener: Vec) -> SoundCue:
    """Its direction is always kept."""
    if cue.position is None:
        return cue
    distance, is_hidden = math.dist(cue.position, listener), is_occluded(sim, cue.position, listener)
    is_far = distance > (FAR / 3 if is_hidden else FAR)
    heard = replace(
        cue,
        name=cue.far_name if is_far and cue.far_name else cue.name,
        volume=cue.volume * (THROUGH_A_WALL if is_hidden else 1.0),
    )
    if not LOUD <= cue.carries < distance:
        return heard
    pulled = ahead(listener, towards(listener, cue.position), cue.carries * (distance / cue.carries) ** _PULL)
    return replace(heard, position=pulled, delay=cue.delay + max(distance - FAR, 0.0) / _SPEED_OF_SOUND)


def deafness_of(viewer: Viewer) -> float:
    """From 0 to 1."""
    left = viewer.me.deafened_until - viewer.sim.state.tick
    return min(left / _HEARING_RETURNS, 1.0) if left > 0 and viewer.me.is_alive else 0.0


def hearing(deafness: float) -> float:
    return 1.0 - (1.0 - _DEAFEST) * deafness


def muffled(cue: SoundCue, deafness: float) -> SoundCue:
    """Panda3D's OpenAL has no filters, so it is played lower, and from its dull far file if it has one."""
    if not deafness or cue.name == "bang":  # the one that deafens is heard
        return cue
    name = cue.far_name if cue.far_name and deafness > 0.5 else cue.name
    pitch = cue.pitch * (1.0 - (1.0 - _DEAF_PITCH) * deafness)
    return replace(cue, name=name, volume=cue.volume * hearing(deafness), pitch=pitch)


def is_occluded(sim: Simulation, source: Vec, listener: Vec) -> bool:
    reach = math.dist(source, listener) - _OWN_BULK
    end = ahead(listener, towards(listener, source), reach)
    return reach > 0.0 and sim.level.collision.trace(listener, end, CollisionMask.SIGHT) is not None


def is_indoors(sim: Simulation, listener: Vec) -> bool:
    """There is a roof overhead and to every side of that: a beam or a bough is not one."""
    tops = (ahead(listener, (x, y, 1.0), _HIGHEST_ROOF) for x, y in ((0.3, 0.0), (-0.2, 0.3), (-0.2, -0.3)))
    return all(sim.level.collision.trace(listener, top, CollisionMask.SIGHT) for top in tops)
