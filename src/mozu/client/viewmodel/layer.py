"""Draws the player's arms and weapon, and says where that weapon's markers are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mozu.anim.skeleton import rigid_matrix
from mozu.client.characters.body import weapon_shape
from mozu.client.frame import Frame, Layer
from mozu.client.render.debug_lines import DebugLines
from mozu.client.render.instances import Instance
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.animator import ViewmodelAnimator, ViewmodelPose, viewmodel_input
from mozu.client.viewmodel.arms import Arms
from mozu.client.viewmodel.framing import covered_area, framing
from mozu.client.viewmodel.recoil import aim_point
from mozu.client.viewmodel.rig import ViewmodelRig
from mozu.core.arrays import F64
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.settings import options
from mozu.formats.model import Model
from mozu.geometry.quaternions import from_angles
from mozu.sim.events import Event, Landing
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation

AT_THE_EYES = 0.85  # of the way up, from which binoculars are looked through and not at
MARKER_COLORS = {
    "sight_front": (0.3, 1.0, 0.3),
    "sight_rear": (0.3, 1.0, 1.0),
    "muzzle": (1.0, 0.3, 0.2),
    "eject": (1.0, 0.9, 0.2),
    "grip_left": (1.0, 0.4, 1.0),
    "grip_right": (0.4, 0.5, 1.0),
}
_FILL = (0.3, 0.34, 0.42, 0.09)  # enough to show a black gun's shape at night, and lost in any other light
_CROSS = np.stack([-np.eye(3), np.eye(3)], axis=1) * 0.012  # (3, 2, 3) metres


@dataclass(frozen=True)
class _Weapon:
    instance: Instance
    viewmodel_rig: ViewmodelRig
    arms: Model

    @cached_property
    def area(self) -> float:
        return covered_area(self.viewmodel_rig, self.arms, self.instance.model)


class Viewmodel(Layer):
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self.performance: ViewmodelPose | None = None  # of the last frame, in the eye's space
        self._scene = scene
        self._node = scene.viewpoint.held_camera.attach_new_node("viewmodel")
        self._arms = Arms(self._add_arms)
        self._marker_lines = DebugLines(self._node, through_walls=True)
        self._weapons: dict[str, _Weapon | None] = {}  # None for one that cannot be loaded
        self._held: _Weapon | None = None
        self._holder = -1  # a creature's id
        self._animator: ViewmodelAnimator | None = None
        for name in precache_list(sim).weapons:
            self._weapon(sim, name)
        for model in contest.models.values() if (contest := sim.state.rules.contest) else ():
            self._arms.of_body(model)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Landing) and viewer.is_me(event.number) and self._animator:
                self._animator.inertia.land(event.speed)

    def update(self, frame: Frame) -> None:
        scene, now = self._scene, viewmodel_input(frame.viewer, frame.tick)
        if frame.me.id != self._holder:
            self._holder = frame.me.id
            self._take(None)
        self._take(self._weapon(frame.sim, now.weapon) if now else None)
        self.performance = self._animator.perform(now) if now and self._animator else None
        scene.viewpoint.head_turn = self.performance.head_turn if self.performance else (0.0, 0.0, 0.0)
        self._frame(frame)
        is_seen = scene.settings[options.VIEWMODEL] and not frame.is_third_person
        if now and self.performance and frame.sim.catalog.weapons[now.weapon].action == "look":
            is_seen = is_seen and self.performance.aim <= AT_THE_EYES
        if self.performance and is_seen:
            self._node.show()
            self._arms.dress(frame)
            self._draw(self.performance)
        else:
            self._node.hide()

    def describe(self, what: str) -> dict[str, Any] | None:
        if what != "sights":
            return None
        return {end: self._pixels(f"sight_{end}") for end in ("front", "rear")}

    def world_marker(self, name: str) -> F64 | None:
        """(4, 4): the place in the world that shows where this marker does, though the two views differ."""
        marker = self.performance.markers.get(name) if self.performance else None
        if marker is None:
            return None
        right, up, _ = self._scene.viewpoint.held_on_screen(marker[:3, 3].tolist())
        seen, reach = marker.copy(), marker[1, 3] * self._scene.viewpoint.spread[1]
        seen[0, 3], seen[2, 3] = right * reach, up * reach
        x, y, z = self._scene.viewpoint.eye.tolist()
        return rigid_matrix((x, y, z), from_angles(*self._scene.viewpoint.camera.get_hpr())) @ seen

    def _frame(self, frame: Frame) -> None:
        """The whole picture of the weapon climbs with the group, and so its sights stay in line."""
        if not (self._held and self.performance):
            return
        viewpoint, size = self._scene.viewpoint, self._scene.settings[options.VIEWMODEL_SIZE]
        (side, top), (right, up) = viewpoint.spread, aim_point(frame, viewpoint)
        viewpoint.held_scale, (x, y) = framing(self._held.area, side / top, size, self.performance.aim)
        viewpoint.held_shift = x + right / top, y + up / top

    def _pixels(self, name: str) -> list[float] | None:
        """To the right of the screen's centre, and below it."""
        if self.performance is None or name not in self.performance.markers:
            return None
        right, up, _ = self._scene.viewpoint.held_on_screen(self.performance.markers[name][:3, 3].tolist())
        half = self._scene.screen.size[1] / 2
        return [right * half, -up * half]

    def _add_arms(self, file: File) -> Instance | None:
        if arms := self._scene.models.add(file, self._node, is_posed=True):
            arms.stand_out(_FILL)
        return arms

    def _weapon(self, sim: Simulation, name: str) -> _Weapon | None:
        if name not in self._weapons:
            kind, models = sim.catalog.weapons[name], self._scene.models
            shape, clips = weapon_shape(models, kind), models.shape(content(kind.clips))
            self._weapons[name] = None
            if shape and clips and (arms := self._arms.usual) and arms.model.joints:
                instance = models.add(shape, self._node, is_posed=True)
                assert instance
                instance.show(False)
                instance.stand_out(_FILL)
                self._weapons[name] = _Weapon(
                    instance, ViewmodelRig(arms.model, shape.model, clips.model), arms.model
                )
        return self._weapons[name]

    def _take(self, weapon: _Weapon | None) -> None:
        if weapon is self._held:
            return
        if self._held:
            self._held.instance.show(False)
        if weapon:
            weapon.instance.show()
        self._held, self._animator = weapon, ViewmodelAnimator(weapon.viewmodel_rig) if weapon else None

    def _draw(self, performance: ViewmodelPose) -> None:
        assert self._arms.worn and self._held
        arms, weapon = self._arms.worn, self._held.instance
        arms.pose(performance.arms)
        weapon.place(performance.weapon)
        if weapon.model.joints:
            weapon.pose(performance.parts)
        for each in (arms, weapon):
            each.light_from(self._scene.viewpoint.eye)
        self._marker_lines.clear()
        if self._scene.settings[options.SHOW_MARKERS]:
            markers = performance.markers
            crosses = [matrix[:3, 3] + _CROSS @ matrix[:3, :3].T for matrix in markers.values()]
            colors = [MARKER_COLORS.get(name, (1.0, 1.0, 1.0)) for name in markers]
            self._marker_lines.draw(np.reshape(crosses, (-1, 2, 3)), np.repeat(colors, 3, axis=0))
