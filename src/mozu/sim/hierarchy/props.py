"""What a level's models do by themselves: play their own clips, spin, sway and swing."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64
from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError
from mozu.core.strictmath import power, sin
from mozu.formats.model import Model
from mozu.formats.model_loader import load_model
from mozu.geometry.quaternions import from_angles
from mozu.geometry.rigid import Transform
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.props import clip_named
from mozu.sim.clock import TICK
from mozu.sim.definitions.bones import posed_points
from mozu.sim.simulation import Simulation
from mozu.sim.state.hierarchy import FASTEST_CLIP, PropClip

MODEL_CLASSES = ("misc_model", "misc_machine", "misc_bell")
BELL = "models/props/bell.bam"
SWING_DEGREES, SWING_SECONDS, SWING_HALF_LIFE = 38.0, 1.5, 1.1
_AT_REST = 10.0  # seconds after a bell was rung


@dataclass(frozen=True)
class PropRig:
    model: Model
    rig: Rig

    def pose(self, playing: PropClip | None, tick: float) -> F64:
        """(joints, 4, 4). A clip that the model has since lost leaves it at rest."""
        if playing and playing.clip in self.rig.clips and len(self.rig.skeleton):
            return pose_at(self.rig, playing.clip, playing.seconds_at(tick))
        return self.rig.skeleton.rest

    def triangles(self, pose: F64) -> F64:
        """(triangles, 3, 3): all its meshes', in this pose."""
        meshes, skeleton = self.model.meshes, self.rig.skeleton
        return np.concatenate([posed_points(mesh, skeleton, pose)[mesh.triangles] for mesh in meshes])


def model_file(sim: Simulation, number: int) -> File | None:
    """None for an entity that is not drawn as a model, or whose model is missing."""
    entity = sim.level.entities[number]
    if entity.classname == "misc_model" and number < len(sim.built_level.entities):
        return next((prop.model for prop in sim.level.props if prop.entity == number), None)
    if entity.classname in MODEL_CLASSES and (file := content(entity.keys.get("model", ""))).exists:
        return file
    return content(BELL) if entity.classname == "misc_bell" else None


def rig_of(sim: Simulation, number: int) -> PropRig | None:
    """Raises ContentError."""
    rigs = sim.hierarchy.rigs
    if number not in rigs:
        rigs[number] = (file := model_file(sim, number)) and cached_in_memory(_read_rig, file)
    return rigs[number]


def _read_rig(file: File) -> PropRig:
    model = load_model(file)
    return PropRig(model, Rig(Skeleton(model.joints), model.clips))


def play(sim: Simulation, number: int, name: str, speed: float = 1.0, loops: bool = True) -> PropClip:
    """From its start, or backwards from its end. Raises MozuError."""
    entity, prop = sim.level.entities[number], rig_of(sim, number)
    if prop is None:
        raise CommandError(f"{entity.name} is a {entity.classname}, which plays no clips of its own")
    clip, speed = clip_named(prop.model, name), min(max(speed, -FASTEST_CLIP), FASTEST_CLIP)
    start = clip.duration if speed < 0.0 else 0.0
    playing = sim.state.prop_clips[number] = PropClip(
        clip.name, clip.duration, sim.state.tick, start, speed, loops
    )
    return playing


def pause(sim: Simulation, number: int, is_paused: bool = True) -> None:
    if playing := sim.state.prop_clips.get(number):
        now = sim.state.tick
        sim.state.prop_clips[number] = replace(
            playing, since=now, start=playing.seconds_at(now), is_paused=is_paused
        )


def begin_clip(sim: Simulation, number: int) -> None:
    """That of its `clip` key, which waits at its start if it is `once` or `off`. Raises MozuError."""
    entity = sim.level.entities[number]
    if name := entity.keys.get("clip", "").strip():
        is_once = bool(entity.number("once", 0.0))
        play(sim, number, name, entity.number("speed", 1.0), loops=not is_once)
        pause(sim, number, is_once or bool(entity.number("off", 0.0)))


def own_motion(entity: Entity, fired_at: int, tick: float) -> Transform:
    """In its own space: a machine turns about its upright, and it or a bell swings from its pivot."""
    turn = pitch = 0.0
    if entity.classname == "misc_machine":
        turn, period = entity.number("spin", 0.0) * tick * TICK, max(entity.number("period", 4.0), TICK)
        pitch = entity.number("sway", 0.0) * sin(math.tau * (tick * TICK / period % 1.0))
    elif entity.classname == "misc_bell" and (seconds := max(tick - fired_at, 0.0) * TICK) < _AT_REST:
        swing = sin(math.tau * seconds / SWING_SECONDS) * power(0.5, seconds / SWING_HALF_LIFE)
        pitch = entity.number("swing", SWING_DEGREES) * swing
    if not (turn or pitch):
        return Transform()
    drop = entity.number("pivot", 0.0) / UNITS_PER_METRE
    return Transform((0.0, 0.0, drop), from_angles(turn % 360.0, pitch, 0.0)) * Transform((0.0, 0.0, -drop))
