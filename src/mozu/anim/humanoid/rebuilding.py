"""A humanoid's model on our bones: upright, facing +Y and of a soldier's height, with its own proportions.

Its skin stays in the pose that it was modelled in, and is only moved as a whole. Each joint is given the axes
that ours would have in that pose, so the same rotations make the same pose on both.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from mozu.anim.humanoid.figure import TRIMMINGS, distance_from_segment
from mozu.anim.humanoid.recognition import Humanoid
from mozu.anim.humanoid.skins import refined, with_owners, without_joints
from mozu.anim.humanoid.stance import Stance
from mozu.anim.humanoid.standard import (
    CROWN,
    FINGERS,
    HEIGHT,
    LEG,
    LIMB_BONES,
    PARENTS,
    PLACES,
    SIDES,
    offset_of,
)
from mozu.core.arrays import F64, I64
from mozu.core.linalg import matmul, norm
from mozu.formats.gltf.vrm import BONE_MARKER
from mozu.formats.model import Joint, Marker, Mesh, Model
from mozu.formats.transforms import moved_mesh, unit
from mozu.geometry.quaternions import from_matrix, multiply

KEPT_HEIGHTS = 1.65, 1.9  # metres; any other is scaled to ours, as everybody moves in the same capsule

_LEG_LENGTH = float(norm(offset_of("shin_r")) + norm(offset_of("foot_r")))
_HAND_LENGTH, _HEAD_HEIGHT = 0.18, 0.19  # metres from our wrist, and above our head's joint
_GIRTHS = dict.fromkeys(("hips", "spine", "chest", "head"), 0.11)  # metres from a bone to its skin
_DANGLES = 0.27  # metres from its bone, beyond which a joint is hair, a tail or a skirt's


@dataclass(slots=True)
class Person:
    """A model that has our bones. The fields with defaults keep them if it had those all along."""

    model: Model
    flesh: list[Mesh]  # what bullets hit
    known_by: str = ""
    bones: dict[str, str] = field(default_factory=dict)  # its own name for each of ours that it had
    merged: dict[str, str] = field(default_factory=dict)  # which of ours each of its own now belongs to
    scale: float = 1.0

    def described(self) -> dict[str, list[str]]:
        """For `mozu check`."""
        if not self.known_by:
            return {"known by": ["Mozu's own skeleton"]}
        main = [bone for bone in PARENTS if not bone.startswith(FINGERS)]
        fingers = len(self.bones.keys() - main)
        return {
            "known by": [self.known_by],
            "bones": [f"{bone} = {self.bones[bone]}" for bone in main if bone in self.bones]
            + [f"{fingers} of fingers"] * bool(fingers),
            "made up": [bone for bone in main if bone not in self.bones],
            "scaled by": [f"{self.scale:.3g}"],
        }


def rebuilt(model: Model, humanoid: Humanoid) -> Person:
    frame = _Frame(humanoid)
    figure, bones = humanoid.figure, list(frame.places)
    owners = np.array([bones.index(owner) for owner in frame.owners])
    scale, hips = frame.scale_and_hips()
    whole = np.eye(4)
    whole[:3, :3], whole[:3, 3] = scale * humanoid.axes, hips - scale * frame.places["hips"]

    joints = []
    for bone in bones:
        parent = frame.parents[bone]
        turn = matmul(frame.turns[parent].T, frame.turns[bone]) if parent else frame.turns[bone]
        x, y, z = (scale * frame.offset(bone) if parent else hips).tolist()
        joints.append(Joint(bone, bones.index(parent) if parent else -1, (x, y, z), from_matrix(turn)))
    dangling = np.array([frame.dangles(joint, scale) for joint in range(len(owners))])
    meshes = [moved_mesh(mesh, whole) for mesh in model.meshes]
    flesh = [without_joints(mesh, dangling) for mesh in meshes if mesh.name != TRIMMINGS]
    markers = [_moved_marker(each, whole, owners) for each in model.markers if BONE_MARKER not in each.name]
    return Person(
        Model([with_owners(mesh, owners) for mesh in meshes], joints, markers, [], model.warnings),
        [refined(with_owners(mesh, owners)) for mesh in flesh if mesh and len(mesh.triangles)],
        humanoid.known_by,
        {bone: figure.names[joint] for bone, joint in humanoid.bones.items()},
        dict(zip(figure.names, frame.owners, strict=True)),
        scale,
    )


class _Frame:
    """Our bones laid in a humanoid, in its upright space and at its own size."""

    def __init__(self, humanoid: Humanoid) -> None:
        self._humanoid, self._figure, stance = humanoid, humanoid.figure, Stance(humanoid)
        self._upright = matmul(self._figure.places, humanoid.axes.T)
        self.parents, self.turns, self.places = dict(PARENTS), stance.turns, dict(stance.places)
        self._own = dict(humanoid.bones)
        self._legs = math.fsum(self._length(f"{b}_{s}") for b in LEG[1:] for s in SIDES) / 2 / _LEG_LENGTH
        self._make_up_trunk()
        self._keep_others()
        self.owners = self._owners()
        self._make_up_ends()
        self.places = {bone: self.places[bone] for bone in self.parents if bone in self.places}

    def offset(self, bone: str) -> F64:
        """From its parent, along that one's axes."""
        parent = self.parents[bone]
        return matmul(self.places[bone] - self.places[parent], self.turns[parent])

    def scale_and_hips(self) -> tuple[float, F64]:
        """And where the hips are, in metres, when it stands on the floor in our pose."""
        soles = [self._neutral(f"foot_{s}")[2] - self._ankle_height(f"foot_{s}") for s in SIDES]
        hips = -float(min(soles))
        height = hips + max(float(self._neutral(CROWN)[2]), 0.0)
        scale = 1.0 if KEPT_HEIGHTS[0] <= height <= KEPT_HEIGHTS[1] else HEIGHT / height
        return scale, np.array([0.0, 0.0, scale * hips])

    def dangles(self, joint: int, scale: float) -> bool:
        if joint in self._own.values():
            return False
        middle = matmul(self._humanoid.axes, self._figure.middle_of(joint))
        return scale * self._distance(middle, self.owners[joint]) > _DANGLES

    def _make_up_trunk(self) -> None:
        """A bone that is lacking shares the place of the next, so that turning it tears nothing apart."""
        places = self.places
        places["hips"] = (places["thigh_l"] + places["thigh_r"]) / 2
        places["hips"] += self._legs * (PLACES["hips"] - PLACES["thigh_r"]) * (0.0, 1.0, 1.0)
        places.setdefault("spine", places["chest"])
        places.setdefault("neck", places["head"])
        for side in SIDES:
            places.setdefault(f"shoulder_{side}", places[f"upper_arm_{side}"])

    def _keep_others(self) -> None:
        """Eyes turn, and a shield is let fall."""
        names, eyes = self._figure.names, sorted(self._humanoid.eyes, key=lambda eye: self._upright[eye, 0])
        kept = [(f"eye_{side}", "head", eye) for side, eye in zip(SIDES, eyes, strict=False)]
        kept = [each for each in kept if self._figure.areas[self._figure.below(each[2])].any()]
        kept += [(name, "chest", joint) for joint, name in enumerate(names) if name == "shield_plate"]
        for bone, parent, joint in kept:
            self._own[bone], self.parents[bone] = joint, parent
            self.places[bone], self.turns[bone] = self._upright[joint], self.turns[parent]

    def _owners(self) -> list[str]:
        """Any other joint goes with the nearest of ours above it, or with none above, the nearest of all."""
        figure, own = self._figure, {joint: bone for bone, joint in self._own.items()}
        # Some rigs have a second set of limbs that moves the skin, laid over the first.
        bare = [bone for bone in (*LIMB_BONES, "toe_l", "toe_r") if bone in self._own]
        bare = [bone for bone in bare if not figure.areas[self._own[bone]]]
        bodily = [bone for bone in self._own if bone in PARENTS and bone != "weapon"]
        owners, are_held = list[str](), list[bool]()
        for joint, parent in enumerate(figure.parents):
            twins = (b for b in bare if math.dist(self._upright[joint], self.places[b]) < 0.002 * self._legs)
            owner = (
                own.get(joint)
                or next(twins, "")
                or (owners[parent] if parent >= 0 and are_held[parent] else "")
            )
            if not owner and figure.areas[joint]:
                middle = matmul(self._humanoid.axes, figure.middle_of(joint))
                owner = min(
                    bodily, key=lambda b: self._distance(middle, b) - self._legs * _GIRTHS.get(b, 0.04)
                )
            are_held.append(bool(owner) and (joint in own or (parent >= 0 and are_held[parent])))
            owners.append(owner or "hips")
        return owners

    def _make_up_ends(self) -> None:
        """With no bone to bend, a foot rolls on the tips of its toes."""
        for side in SIDES:
            foot, toe = f"foot_{side}", f"toe_{side}"
            if toe not in self.places:
                flesh, offset = self._flesh(self._owned(foot), foot), offset_of(toe) * self._legs
                if len(flesh):
                    offset = np.array(
                        [0.0, max(0.85 * flesh[:, 1].max(), 0.0), -0.9 * self._ankle_height(foot)]
                    )
                self.places[toe] = self.places[foot] + matmul(self.turns[foot], offset)
        skull = self._flesh([self._own["head"]], "head")
        skull = skull if len(skull) else self._flesh(self._owned("head"), "head")
        crown = (
            min(max(skull[:, 2].max(), 0.0), 4.0 * self._legs) if len(skull) else _HEAD_HEIGHT * self._legs
        )
        self.parents[CROWN], self.turns[CROWN] = "head", self.turns["head"]
        self.places[CROWN] = self.places["head"] + crown * self.turns["head"][:, 2]
        if "weapon" not in self.places:
            knuckles = [bone for bone in ("middle_1_r", "index_1_r") if bone in self.places]
            flesh = self._flesh(self._owned("hand_r"), "hand_r")
            size = self._length("hand_r") / norm(offset_of("hand_r"))
            if knuckles:
                size = self._length(knuckles[0]) / norm(offset_of(knuckles[0]))
            elif len(flesh):
                size = max(matmul(flesh, unit(offset_of("hand_r"))).max() / _HAND_LENGTH, 0.3 * size)
            self.places["weapon"] = self.places["hand_r"] + matmul(
                self.turns["hand_r"], size * offset_of("weapon")
            )

    def _length(self, bone: str) -> float:
        return math.dist(self.places[bone], self.places[self.parents[bone]])

    def _neutral(self, bone: str) -> F64:
        """From the hips, in our pose."""
        return self._neutral(self.parents[bone]) + self.offset(bone) if self.parents[bone] else np.zeros(3)

    def _owned(self, *bones: str) -> list[int]:
        return [joint for joint, owner in enumerate(self.owners) if owner in bones]

    def _flesh(self, joints: list[int], bone: str) -> F64:
        """In a bone's space."""
        points = matmul(self._figure.flesh(joints), self._humanoid.axes.T)
        return matmul(points - self.places[bone], self.turns[bone])

    def _ankle_height(self, foot: str) -> float:
        flesh, usual = self._flesh(self._owned(foot, f"toe{foot[-2:]}"), foot), PLACES[foot][2] * self._legs
        return float(min(max(-flesh[:, 2].min(), 0.0), 5.0 * usual) if len(flesh) else usual)

    def _distance(self, point: F64, bone: str) -> float:
        """From the line to the next bone, or for the last of a chain, that line carried on."""
        start, parent = self.places[bone], self.parents[bone]
        following = next((b for b in self.parents if self.parents[b] == bone and b in self.places), "")
        end = self.places[following] if following else start + 0.5 * (start - self.places[parent])
        if bone == "head":
            end = start + np.array([0.0, 0.0, _HEAD_HEIGHT * self._legs])
        return distance_from_segment(point, start, end)


def _moved_marker(marker: Marker, whole: F64, owners: I64) -> Marker:
    x, y, z = (matmul(whole[:3, :3], marker.position) + whole[:3, 3]).tolist()
    turn = multiply(from_matrix(unit(whole[:3, :3])), marker.rotation)
    return Marker(marker.name, (x, y, z), turn, int(owners[marker.joint]) if marker.joint >= 0 else -1)
