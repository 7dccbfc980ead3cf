"""The models of one creature: its body, and whatever weapon it has."""

import numpy as np

from mozu.anim.pose_batch import PoseBatch
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.client.characters.body import add_body
from mozu.client.faces.face import Face
from mozu.client.faces.rig import FaceRig
from mozu.client.render.instances import Instance
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32, F64, Vec
from mozu.core.content.mounts import content
from mozu.formats.model import Clip, Model
from mozu.formats.morphs import rest_weights
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import IDENTITY
from mozu.sim.clock import TICK
from mozu.sim.definitions.characters import CharacterModel
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

GLARE = 8.0  # light enough to bleach a dark uniform
_SLUNG = ("rifle", "launcher")  # the holds of what hangs on his back while his hands are full


class WeaponParts:
    """What is alike for all weapons of a kind."""

    def __init__(self, model: Model, clips: list[Clip]) -> None:
        self.rig = rig = Rig(Skeleton(model.joints), clips)
        self.markers = {
            each.name: rig.skeleton.marker_matrix(each, rig.skeleton.rest) for each in reversed(model.markers)
        }


class CharacterNode:
    def __init__(self, scene: Scene, person: CharacterModel, weapon_parts: dict[str, WeaponParts]) -> None:
        """All characters share `weapon_parts`, and add to it."""
        self.person, self.joints = person, len(person.build.skeleton)
        self.body = add_body(scene.models, person)
        self.rest_weights = rest_weights(self.body.model.meshes) if self.body else {}  # of its morph targets
        rig = FaceRig.of(self.body.model) if self.body else None
        self.face = rig and Face(rig, person.build.skeleton)
        self.weapon: Instance | None = None
        self.size = 1.0  # of the body, which dwindles away with `gore off`
        self.is_shown = True
        self._scene, self._weapon_parts = scene, weapon_parts
        self._weapon_kind, self._are_parts_moved = "", False

    @property
    def parts(self) -> WeaponParts:
        return self._weapon_parts[self._weapon_kind]

    def arm(self, sim: Simulation, creature: Creature) -> bool:
        """Gives it the model of the weapon that it now has, and says whether that is another."""
        gun = creature.guns[creature.drawn] if creature.guns else None
        name = gun.kind if gun else ""
        if gun and not gun.ammo and (kind := sim.catalog.weapons[name]).hold == "hand" and kind.magazine:
            name = ""  # it has been thrown
        elif gun and creature.is_alive and creature.maneuver and sim.catalog.weapons[name].hold not in _SLUNG:
            name = ""  # it is in a holster or a pouch
        if name == self._weapon_kind:
            return False
        models = self._scene.models
        if self.weapon:
            models.remove(self.weapon)
        self._weapon_kind, self._are_parts_moved = name, False
        self.weapon = models.add(content(sim.catalog.weapons[name].model), is_posed=True) if name else None
        if self.weapon and name not in self._weapon_parts:
            self._weapon_parts[name] = WeaponParts(
                self.weapon.model, sim.catalog.characters.held(name).part_clips
            )
        self.show(self.is_shown, self.size)
        return True

    def show(self, is_shown: bool, size: float) -> None:
        self.is_shown, self.size = is_shown, size
        for instance, shows in ((self.body, is_shown and size > 0.0), (self.weapon, is_shown)):
            if instance:
                instance.show(shows)

    def remove(self) -> None:
        for instance in filter(None, (self.body, self.weapon)):
            self._scene.models.remove(instance)

    def glow(self, color: Vec | None) -> None:
        if self.body:
            self.body.glow(color and (GLARE * color[0], GLARE * color[1], GLARE * color[2]))

    def dwindled(self, stand: F64, skin: F32) -> F64:
        """(4, 4): the body, shrunk towards the ground under its hips."""
        skeleton = self.person.build.skeleton
        hips = skeleton.index["hips"]
        x, y, _, _ = skin[hips] @ skeleton.rest[hips, :, 3] * (1.0 - self.size)
        return stand @ compose((x, y, 0.0), IDENTITY, np.full(3, self.size))

    def move_parts(self, creature: Creature, between_ticks: float) -> None:
        """A weapon's clips are additive, so that they fit one whose parts rest elsewhere."""
        anim, is_due = creature.anim, self._are_parts_moved or self._scene.is_fixed
        if not (self.weapon and (anim.jolts or anim.gesture.playbacks or is_due)):
            return
        rig, behind = self.parts.rig, (1.0 - between_ticks) * TICK
        playing = [(jolt.clip, jolt.seconds - behind) for jolt in anim.jolts]
        if creature.is_alive and (gesture := anim.gesture.current):
            playing.append((gesture.clip, gesture.seconds - behind * gesture.speed))
        playing = [(clip.removeprefix("prone_"), seconds) for clip, seconds in playing]
        playing = [(clip, seconds) for clip, seconds in playing if clip in rig.clips]
        if len(rig.skeleton) and (playing or is_due):
            rows = PoseBatch(rig).begin()
            for clip, seconds in playing:
                rows.overlay(clip, seconds)
            self.weapon.pose(rig.skeleton.skin_matrices(rows.solve()[0]))
        self._are_parts_moved = bool(playing)
