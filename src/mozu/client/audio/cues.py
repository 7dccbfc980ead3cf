"""Sounds that the game asks for, and the listener who hears them."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from mozu.client.audio.rooms import Room
from mozu.client.cutscenes.spline import catmull_rom
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead, angles_towards
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import sight_point

VITAL, TRIFLING = 4.0, 0.5  # weights, beside the usual 1
_LOUDEST_SPEED = 6.5  # m/s, of a step, a landing or a bounce

LOUD = 10.0  # metres; a sound that carries so far is pulled closer, and takes time to arrive
_HIGHEST_ROOF = 30.0
_HEARING_RETURNS = ticks(4.0)  # the last of a deafness
_DEAFEST = 0.24  # what is then left of a sound's strength


class Tail(NamedTuple):
    """What a room adds to a sound."""

    room: Room
    share: float  # of the cue's volume
    is_placed: bool = False  # it comes from where the sound does, and not from all round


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
    is_shout: bool = False  # words that must be understood, however far off
    is_dry: bool = False  # it is in the player's head or in the interface, so nothing muffles or echoes it
    dullness: int = 0  # steps of low-pass; the way to the listener gives it this, and the next
    tail: Tail | None = None


def loudness_at(speed: float) -> float:
    return min(speed / _LOUDEST_SPEED, 1.0)


class Listener(NamedTuple):
    position: Vec
    heading: float
    pitch: float


def listener_of(viewer: Viewer) -> Listener:
    """The player's, unless a script's camera or a free one is elsewhere."""
    if viewer.free_camera:
        return Listener(*viewer.free_camera)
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


def deafness_of(viewer: Viewer) -> float:
    """From 0 to 1."""
    left = viewer.me.deafened_until - viewer.sim.state.tick
    return (
        min(left / _HEARING_RETURNS, 1.0)
        if left > 0 and viewer.me.is_alive and not viewer.free_camera
        else 0.0
    )


def hearing(deafness: float) -> float:
    return 1.0 - (1.0 - _DEAFEST) * deafness


def is_under_water(viewer: Viewer, listener: Vec) -> bool:
    body = viewer.sim.state.bodies[viewer.me.number]
    return listener == viewer.sim.eye(viewer.me) and bool(body["depth"] > listener[2] - body["position"][2])


def is_indoors(sim: Simulation, listener: Vec) -> bool:
    """There is a roof overhead and to every side of that: a beam, a bough or a brush of sky is not one."""
    tops = (ahead(listener, (x, y, 1.0), _HIGHEST_ROOF) for x, y in ((0.3, 0.0), (-0.2, 0.3), (-0.2, -0.3)))
    roofs = (sim.level.collision.trace(listener, top, CollisionMask.SIGHT) for top in tops)
    return all(roof and roof.material != SKY_MATERIAL for roof in roofs)
