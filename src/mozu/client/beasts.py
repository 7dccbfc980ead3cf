"""Draws the creatures that are not humanoid, as the simulation has posed them."""

from dataclasses import dataclass

import numpy as np

from mozu.anim.skeleton import rigid_matrix
from mozu.client.characters.hit_boxes import draw_hit_boxes
from mozu.client.characters.model import GLARE
from mozu.client.characters.pose_interpolation import TELEPORT
from mozu.client.flowers import body_left
from mozu.client.frame import Frame, Layer
from mozu.client.render.debug_lines import DebugLines
from mozu.client.render.instances import Instance
from mozu.client.render.scene import Scene
from mozu.client.standout import Standout
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.core.settings import options
from mozu.formats.morphs import weights_at
from mozu.geometry.rigid import Transform
from mozu.sim.characters.beast_poses import beast_model, pose_beast
from mozu.sim.characters.poses import turn_of
from mozu.sim.definitions.beasts import BeastModel
from mozu.sim.events import Event
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

Moment = tuple[Transform, F64]  # where it stands, and its pose


@dataclass(slots=True)
class _Drawn:
    instance: Instance | None
    model: BeastModel
    before: Moment
    now: Moment
    lies_still: bool = False

    def glow(self, color: Vec | None) -> None:
        if self.instance:
            self.instance.glow(color and (GLARE * color[0], GLARE * color[1], GLARE * color[2]))


class BeastLayer(Layer):
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene, self._standout, self._hit_boxes = scene, Standout(scene), DebugLines(scene.root)
        self._drawn: dict[int, _Drawn] = {}  # by id
        for name in precache_list(sim).beasts:
            scene.models.shape(content(name))

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for creature in viewer.sim.state.creatures if self._drawn else ():
            if drawn := self._drawn.get(creature.id):
                drawn.before = drawn.now
                if not (drawn.lies_still and drawn.now[0].place == creature.anim.place):
                    drawn.now, drawn.lies_still = _moment_of(viewer.sim, creature), creature.anim.is_at_rest

    def update(self, frame: Frame) -> None:
        if not (self._drawn or frame.sim.catalog.beasts.largest):
            return
        beasts = {each.id: each for each in frame.sim.state.creatures if each.beast}
        for id_ in self._drawn.keys() - beasts.keys():
            if instance := self._drawn.pop(id_).instance:
                self._scene.models.remove(instance)
        self._hit_boxes.clear()
        bodies, rims = [], self._standout.rims_of(frame, list(beasts.values())) if beasts else ()
        for (id_, creature), rim in zip(beasts.items(), rims, strict=True):
            drawn = self._drawn.get(id_) or self._drawn.setdefault(id_, self._add(frame.sim, creature))
            stand, pose = _between(drawn, frame.between_ticks)
            self._draw(frame, creature, drawn, stand, pose)
            if drawn.instance:
                drawn.instance.stand_out(rim)
            if creature.is_alive and self._scene.settings[options.SHOW_HITBOXES]:
                bodies.append((drawn.model.hit_boxes, stand @ pose))
        draw_hit_boxes(self._hit_boxes, bodies)

    def _add(self, sim: Simulation, creature: Creature) -> _Drawn:
        assert creature.beast
        instance = self._scene.models.add(content(creature.beast.model), is_posed=True)
        return _Drawn(instance, beast_model(sim, creature), now := _moment_of(sim, creature), now)

    def _draw(self, frame: Frame, creature: Creature, drawn: _Drawn, stand: F64, pose: F64) -> None:
        instance, model, beast = drawn.instance, drawn.model, creature.beast
        if not (instance and beast):
            return
        size = body_left(self._scene.settings, creature, frame.tick)
        instance.show(size > 0.0)
        instance.pose(model.skeleton.skin_matrices(np.linalg.inv(model.fit) @ pose)[: model.drawn_joints])
        instance.place(stand @ np.diag([max(size, 1e-3)] * 3 + [1.0]) @ model.fit)
        if playing := beast.action.current or beast.gait.current:
            instance.morph(weights_at(model.rig.clips[playing.clip], playing.seconds))
        for manipulator in creature.manipulators:
            manipulator.after_draw(drawn)
        drawn.glow(None)
        for manipulator in creature.manipulators:
            manipulator.before_draw(drawn, creature.anim, frame.between_ticks)


def _moment_of(sim: Simulation, creature: Creature) -> Moment:
    return Transform(creature.anim.place, turn_of(creature.anim)), pose_beast(sim, creature).matrices


def _between(drawn: _Drawn, share: float) -> tuple[F64, F64]:
    (was_at, was), (is_at, now) = drawn.before, drawn.now
    share = 1.0 if np.abs(np.subtract(is_at.place, was_at.place)).max() > TELEPORT else share
    stand = was_at.towards(is_at, share)
    return rigid_matrix(stand.place, stand.turn), was + (now - was) * share
