"""The models of one creature: its body, and whatever weapon it has."""

import numpy as np

from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.client.characters.body import weapon_shape
from mozu.client.faces.face import Face
from mozu.client.faces.rig import FaceRig
from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.model_geometry import ModelGeometry
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32, F64, Vec
from mozu.formats.model import Clip, Model
from mozu.formats.morphs import rest_weights
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import IDENTITY
from mozu.sim.definitions.characters import CharacterModel
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

GLARE = 8.0  # light enough to bleach a dark uniform
# In his heights: how far a hand goes from his axis, and a foot further; how low a hand goes, and a foot.
_HAND_OUT, _FOOT_BEYOND_HAND, _HAND_LOW, _FOOT_LOW = 0.42, 0.3, 0.15, 0.4
_SLUNG = ("rifle", "launcher")  # the holds of what hangs on his back while his hands are full


class WeaponParts:
    """What is alike for all weapons of a kind."""

    def __init__(self, model: Model, clips: list[Clip]) -> None:
        self.rig = rig = Rig(Skeleton(model.joints), clips)
        self.markers = {
            each.name: rig.skeleton.marker_matrix(each, rig.skeleton.rest) for each in reversed(model.markers)
        }


class CharacterNode:
    def __init__(
        self,
        scene: Scene,
        person: CharacterModel,
        shape: ModelGeometry | None,
        weapon_parts: dict[str, WeaponParts],
    ) -> None:
        """All characters share `weapon_parts`, and add to it."""
        self.person, self.joints = person, len(person.build.skeleton)
        self.body = scene.models.add_batched(shape, is_posed=True) if shape else None
        self._height = float(np.ptp(shape.bounds, axis=0).max()) if shape else 0.0
        self.rest_weights = rest_weights(self.body.model.meshes) if self.body else {}  # of its morph targets
        rig = FaceRig.of(self.body.model) if self.body else None
        self.face = rig and Face(rig, person.build.skeleton)
        self.has_face = bool(self.face or self.rest_weights)
        self.weapon: InstanceRow | None = None
        self.are_parts_moved = False
        self.size = 1.0  # of the body, which dwindles away with `gore off`
        self.is_shown = False
        self.show(False, 1.0)
        self._scene, self._weapon_parts = scene, weapon_parts
        self._weapon_kind, self._weapon_reach, self._is_in_hand = "", 0.0, False

    @property
    def parts(self) -> WeaponParts:
        return self._weapon_parts[self._weapon_kind]

    @property
    def room(self) -> tuple[Vec, Vec]:
        """A box about his place that holds all of him and his weapon, as long as he is on his feet."""
        tall = self._height
        reach = _HAND_OUT * tall + max(self._weapon_reach, _FOOT_BEYOND_HAND * tall)
        return (-reach, -reach, min(_HAND_LOW * tall - self._weapon_reach, -_FOOT_LOW * tall)), (
            reach,
            reach,
            tall + max(self._weapon_reach, _HAND_OUT * tall),
        )

    def arm(self, sim: Simulation, creature: Creature) -> None:
        """Gives it the model of the weapon that it now has."""
        gun = creature.guns[creature.drawn] if creature.guns else None
        name = gun.kind if gun else ""
        if gun and not gun.ammo and (kind := sim.catalog.weapons[name]).hold == "hand" and kind.magazine:
            name = ""  # it has been thrown
        elif gun and creature.is_alive and creature.maneuver and sim.catalog.weapons[name].hold not in _SLUNG:
            name = ""  # it is in a holster or a pouch
        if name != self._weapon_kind:
            self._take(sim, name)
        is_in_hand = bool(self.body and creature.is_alive and not creature.anim.dropped_weapon)
        if self.weapon and is_in_hand != self._is_in_hand:
            self._is_in_hand = is_in_hand
            self.weapon.share_light(self.body if is_in_hand else None)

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

    def _take(self, sim: Simulation, name: str) -> None:
        models, shape = self._scene.models, None
        if self.weapon:
            models.remove(self.weapon)
        self._weapon_kind, self._weapon_reach, self._is_in_hand, self.are_parts_moved = (
            name,
            0.0,
            False,
            False,
        )
        if name and (shape := weapon_shape(models, sim.catalog.weapons[name])):
            held = sim.catalog.characters.held(name)
            self._weapon_reach = float(np.linalg.norm(np.abs(held.bounds + held.offset[:3, 3]).max(axis=0)))
            if name not in self._weapon_parts:
                self._weapon_parts[name] = WeaponParts(shape.model, held.part_clips)
        self.weapon = models.add_batched(shape, is_posed=True) if shape else None
        self.show(self.is_shown, self.size)

    def dwindled(self, stand: F64, skin: F32) -> F64:
        """(4, 4): the body, shrunk towards the ground under its hips."""
        skeleton = self.person.build.skeleton
        hips = skeleton.index["hips"]
        x, y, _, _ = skin[hips] @ skeleton.rest[hips, :, 3] * (1.0 - self.size)
        return stand @ compose((x, y, 0.0), IDENTITY, np.full(3, self.size))
