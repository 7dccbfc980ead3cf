"""Draws the models and lights the lamps that are not scenery: those that are spawned, move or play clips."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mozu.client.frame import Frame, Layer
from mozu.client.render.beam_map import trace_beam
from mozu.client.render.instances import Instance
from mozu.client.render.lights import Spot
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.formats.morphs import weights_at
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import rotate
from mozu.geometry.rigid import Transform
from mozu.level.collision import CollisionMask
from mozu.level.light_styles import brightness
from mozu.level.lighting import Lamp
from mozu.level.props import scale_of
from mozu.sim.entities.collision_parts import GONE
from mozu.sim.events import Event
from mozu.sim.hierarchy.parents import ancestors
from mozu.sim.hierarchy.props import MODEL_CLASSES, model_file, own_motion, rig_of
from mozu.sim.layout.moved import standing_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import entity_id
from mozu.sim.state.hierarchy import PropClip

_TELEPORT = 2.0  # metres in one tick, beyond which there is no gliding
_WIDEST_BEAM = 150.0  # degrees


@dataclass(slots=True)
class _Drawn:
    instance: Instance
    is_posed: bool
    home: Transform
    scale: float
    placed_at: Transform | None = None
    posed_at: tuple[str, float] | None = None  # a clip, and its seconds


class EntityLayer(Layer):
    """A level's own lamp or misc_model is scenery until it moves. From then on it is shown here."""

    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene, self._known = scene, 0
        self._drawn: dict[int, _Drawn] = {}  # by their places in the level
        self._scenery = dict(scene.named_props)  # those that have not moved yet
        self._before = self._now = dict(sim.state.entity_poses)  # on the last two ticks
        self._add_new(sim)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._before, self._now = self._now, dict(viewer.sim.state.entity_poses)

    def update(self, frame: Frame) -> None:
        sim, state = frame.sim, frame.sim.state
        self._add_new(sim)
        for number, drawn in list(self._drawn.items()):
            playing = state.prop_clips.get(number)
            if state.entity_states[number].state in GONE:
                self._scene.models.remove(self._drawn.pop(number).instance)
                continue
            if playing and not drawn.is_posed:
                self._scene.models.remove(drawn.instance)
                self._add(sim, number)
            self._place(frame, number, self._drawn[number])
            if playing:
                self._pose(frame, number, self._drawn[number], playing)
        for fitting in sim.level.fittings if state.entity_poses or state.spawned_keys else ():
            is_live = fitting.entity in state.entity_poses or fitting.entity >= len(sim.built_level.entities)
            if is_live and state.entity_states[fitting.entity].state == "on":
                self._shine(frame, fitting.entity, sim.level.lamps[fitting.lamp])

    def close(self) -> None:
        for number in self._scene.named_props.keys() - self._scenery.keys():
            self._scene.named_props[number].node.unstash()

    def _add_new(self, sim: Simulation) -> None:
        state, scenery = sim.state, self._scenery
        for number in list(scenery):
            is_gone = number in state.entity_states and state.entity_states[number].state in GONE
            if is_gone or number in state.entity_poses or number in state.prop_clips:
                scenery.pop(number).node.stash()
                self._add(sim, number)
        for number, entity in enumerate(sim.level.entities[self._known :], self._known):
            is_new = number in state.entity_states and number not in scenery and number not in self._drawn
            if is_new and entity.classname in MODEL_CLASSES:
                self._add(sim, number)
        self._known = len(sim.level.entities)

    def _add(self, sim: Simulation, number: int) -> None:
        entity, is_posed = sim.level.entities[number], number in sim.state.prop_clips
        if (file := model_file(sim, number)) and (
            instance := self._scene.models.add(file, is_posed=is_posed)
        ):
            self._drawn[number] = _Drawn(instance, is_posed, standing_of(entity), scale_of(entity))

    def _between_ticks(self, frame: Frame, number: int) -> Transform | None:
        """What a command has moved since the last tick shows there at once."""
        now, before = frame.sim.state.entity_poses.get(number), self._before.get(number)
        if now and before and now != before and now is self._now.get(number):
            is_near = max(abs(a - b) for a, b in zip(now.place, before.place, strict=True)) < _TELEPORT
            return before.towards(now, frame.between_ticks) if is_near else now
        return now

    def _place(self, frame: Frame, number: int, drawn: _Drawn) -> None:
        sim, pose = frame.sim, self._between_ticks(frame, number) or drawn.home
        if (entity := sim.level.entities[number]).classname != "misc_model":
            pose *= own_motion(entity, sim.state.entity_states[number].since, frame.tick)
        if pose != drawn.placed_at:
            drawn.placed_at = pose
            drawn.instance.place(compose(pose.place, pose.turn, (drawn.scale,) * 3))
        if number in sim.state.entity_poses:
            drawn.instance.show(frame.is_third_person or not _is_worn(frame, entity_id(number)))

    def _pose(self, frame: Frame, number: int, drawn: _Drawn, playing: PropClip) -> None:
        if (moment := (playing.clip, playing.seconds_at(frame.tick))) == drawn.posed_at:
            return
        drawn.posed_at = moment
        with suppress(ContentError):  # which has been told as it was drawn
            if (prop := rig_of(frame.sim, number)) and (clip := prop.rig.clips.get(playing.clip)):
                drawn.instance.pose(prop.rig.skeleton.skin_matrices(prop.pose(playing, frame.tick)))
                drawn.instance.morph(weights_at(clip, moment[1]))

    def _shine(self, frame: Frame, number: int, lamp: Lamp) -> None:
        lights = self._scene.flashes
        if pose := self._between_ticks(frame, number):
            lamp = replace(lamp, position=pose.place, direction=rotate(pose.turn, (0.0, 1.0, 0.0)))
        if lamp.pattern and self._scene.settings[options.FLICKER]:
            red, green, blue = (each * brightness(lamp.pattern, frame.time) for each in lamp.color)
            lamp = replace(lamp, color=(red, green, blue))
        if lamp.cone > _WIDEST_BEAM:
            lights.shine(lamp.position, lamp.color, lamp.reach)
            return
        spot = Spot(lamp.position, lamp.color, lamp.reach, lamp.direction, lamp.cone)
        if not (lights.has_beam or self._scene.is_fixed):  # the first beam casts shadows
            shape = lamp.position, lamp.direction, lamp.cone, lamp.reach, np.zeros((0, 5, 3))
            depths = trace_beam(frame.sim.level.collision.bvh, int(CollisionMask.SIGHT), *shape, 3)
            spot = spot._replace(depths=depths)
        lights.aim(spot)


def _is_worn(frame: Frame, id_: int) -> bool:
    """Whether it hangs from a bone of one's own body, which one does not see."""
    links = frame.sim.state.parents
    line = (links.get(each) for each in (id_, *ancestors(frame.sim, id_)))
    return any(link and link.bone and link.parent == frame.me.id for link in line)
