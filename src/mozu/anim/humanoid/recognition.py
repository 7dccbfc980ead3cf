"""Which joint of a model is which of our bones, and which way the model stands and faces."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from mozu.anim.humanoid.figure import Figure, NotHumanoidError, cosine
from mozu.anim.humanoid.names import Named, bones_by_name, convention_of
from mozu.anim.humanoid.shape import fingers_by_shape, limbs_by_shape, stands_upright
from mozu.anim.humanoid.standard import ARM, FINGERS, LEG, LIMB_BONES, PARENTS, SIDES
from mozu.core.arrays import F64
from mozu.core.linalg import matmul, norm
from mozu.formats.gltf.vrm import BONE_MARKER
from mozu.formats.model import Model
from mozu.formats.transforms import unit

_NEARLY = 0.978  # a cosine: within 12 degrees, he was meant to stand or face along one of the file's axes
_SPINE_AT, _CHEST_AT = 0.31, 0.65  # of the way from our hip joints to our shoulder joints
_OF_TRUNK = ("hips", "neck", "head")
_GLTF_FRONT = np.array([0.0, -1.0, 0.0])


@dataclass(frozen=True, slots=True)
class Humanoid:
    figure: Figure
    bones: dict[str, int]  # joints by our names: the head, the limbs and whichever others it has
    axes: F64  # (3, 3): its right, its front and its up, as rows
    known_by: str
    eyes: list[int]


def recognise(model: Model) -> Humanoid:
    """By a VRM's table, or else by names, or else by shape. Raises NotHumanoidError."""
    if not model.joints:
        raise NotHumanoidError("it has no bones")
    figure = Figure(model)
    table = {m.joint: m.name for m in model.markers if m.name.startswith(BONE_MARKER) and m.joint >= 0}
    named, known_by = bones_by_name(figure, table), "its VRM table"
    if _missing(named):
        named, known_by = bones_by_name(figure, dict(enumerate(figure.names))), convention_of(figure.names)
    if missing := _missing(named):
        try:
            named, known_by = Named(limbs_by_shape(figure), []), "its shape"
        except NotHumanoidError as error:
            lacked = "our limbs" if len(missing) == len(LIMB_BONES) else ", ".join(missing)
            raise NotHumanoidError(f"no bone is named like {lacked}, and {error}") from None
    bones = dict(named.bones)
    arms, legs = (_limb_places(figure, bones, limb) for limb in (ARM, LEG))
    if min(norm(np.diff(each, axis=axis)).min() for each in (arms, legs) for axis in (0, 1)) < 1e-9:
        raise NotHumanoidError("two joints of its limbs are at one place")
    if not stands_upright(arms, legs):
        raise NotHumanoidError("it does not stand upright on two legs")
    axes = _axes(arms, legs)
    if _forwardness(figure, bones, axes[1]) < (0.0 if known_by == "its shape" else -0.06):
        bones, axes = {_mirrored(bone): joint for bone, joint in bones.items()}, axes * [[-1], [-1], [1]]
    bones = _Trunk(figure, bones, named.spine).bones() | {
        b: j for b, j in bones.items() if b not in _OF_TRUNK
    }
    for side in SIDES:
        bones |= _extremities(figure, bones, side, axes[1])
    if known_by == "Mozu's names" and "weapon" in figure.names:
        bones["weapon"] = figure.names.index("weapon")
    eyes = [bones[bone] for bone in ("eye_l", "eye_r") if bone in bones]
    return Humanoid(figure, {bone: bones[bone] for bone in PARENTS if bone in bones}, axes, known_by, eyes)


def _missing(named: Named) -> list[str]:
    return [bone for bone in LIMB_BONES if bone not in named.bones]


def _mirrored(bone: str) -> str:
    return bone[:-2] + {"_l": "_r", "_r": "_l"}.get(bone[-2:], bone[-2:])


def _limb_places(figure: Figure, bones: dict[str, int], limb: tuple[str, ...]) -> F64:
    return figure.places[[[bones[f"{bone}_{side}"] for bone in limb] for side in SIDES]]


def nearest_axis(way: F64) -> F64:
    axis = int(np.abs(way).argmax())
    return np.eye(3)[axis] * math.copysign(1.0, way[axis])


def _axes(arms: F64, legs: F64) -> F64:
    soles = legs[:, 2].mean(0)
    up = unit(arms[:, 0].mean(0) - soles)
    axis = nearest_axis(up)
    if max(cosine(up, axis), cosine(legs[:, 0].mean(0) - soles, axis)) > _NEARLY:
        up = axis
    front = unit(np.cross(up, legs[1, 0] - legs[0, 0]))
    return np.array([np.cross(front, up), front, up])


def _forwardness(figure: Figure, bones: dict[str, int], front: F64) -> float:
    """Above 0 if feet and knees point to this front, and elbows away. With no sign, glTF's front wins."""
    signs = np.zeros(3)
    for side in SIDES:
        hip, knee, ankle = (figure.places[bones[f"{bone}_{side}"]] for bone in LEG)
        shoulder, elbow, wrist = (figure.places[bones[f"{bone}_{side}"]] for bone in ARM)
        foot = figure.below(bones[f"foot_{side}"]) + [bones[toe] for toe in [f"toe_{side}"] if toe in bones]
        points = np.vstack([figure.flesh(foot), figure.places[foot]])
        reaches = matmul(points - ankle, front)
        bends = knee - (hip + ankle) / 2 + 0.3 * ((shoulder + wrist) / 2 - elbow)
        signs += ((reaches.max() + reaches.min()) * front + 0.3 * bends) / math.dist(hip, ankle) / 2
    return float(((signs + 0.002 * _GLTF_FRONT) * front).sum())


class _Trunk:
    """A joint's height is 0 at the hip joints, and 1 at the shoulder joints."""

    def __init__(self, figure: Figure, known: dict[str, int], spine: list[int]) -> None:
        self._figure, self._known, self._spine = figure, known, spine
        arms, legs = ([known[f"{bone}_{side}"] for side in SIDES] for bone in ("upper_arm", "thigh"))
        base, (left, right) = figure.places[legs].mean(0), figure.places[arms]
        self._up = (left + right) / 2 - base
        self._heights = (matmul(figure.places - base, self._up) / np.square(self._up).sum()).tolist()
        aside = np.abs(matmul(figure.places - (left + right) / 2, unit(right - left)))
        limbs = {joint for top in (*arms, *legs) for joint in figure.below(top)}
        limbs |= {joint for bone, joint in known.items() if bone not in _OF_TRUNK}
        self._over_arms = set(figure.above(arms[0])) & set(figure.above(arms[1]))
        self._over_legs = [joint for joint in figure.above(legs[0]) if joint in figure.above(legs[1])]
        limbs |= {joint for top in (*arms, *legs) for joint in figure.above(top)}
        limbs -= {*self._over_arms, *self._over_legs, *spine}
        self._central = [
            joint
            for joint, is_live in enumerate(figure.is_live)
            if is_live and joint not in limbs and aside[joint] < 0.2 * math.dist(left, right)
        ]

    def bones(self) -> dict[str, int]:
        """Raises NotHumanoidError."""
        figure, known, heights = self._figure, self._known, self._heights
        head = known["head"] if "head" in known else self._head()
        back, over_legs = set(self._spine), self._over_legs[:1]
        if len(back) > 2:  # Rigify's limbs hang from other bones than those that move the trunk's skin
            over_legs = [joint for joint in over_legs if joint in back or figure.areas[joint]]
        else:
            back |= {j for j in (*figure.above(head), *self._over_arms) if j in self._central}
        if len(back) < 2:  # no hierarchy leads there
            back |= {joint for joint in self._central if figure.parents[joint] < 0}
        rising = sorted((j for j in back if heights[j] < heights[head]), key=lambda j: (heights[j], j))
        low = [joint for joint in (*over_legs, *rising) if -0.5 < heights[joint] < 0.35]
        high = [joint for joint in rising if heights[joint] > 0.95 and joint not in self._over_arms]
        found = {"head": head}
        for bone, likely in (("hips", low), ("neck", high)):
            if bone in known or likely:
                found[bone] = known[bone] if bone in known else likely[0]
        floor = max(heights[found["hips"]], -0.2) if "hips" in found else -0.2
        ceiling = heights[found.get("neck", head)]
        between = [j for j in rising if floor <= heights[j] < ceiling and j not in found.values()]
        between = [j for j in between if "hips" not in found or j not in figure.above(found["hips"])]
        if len(between) > 1:
            found["spine"], found["chest"] = min(
                itertools.combinations(between[:16], 2),
                key=lambda two: abs(heights[two[0]] - _SPINE_AT) + abs(heights[two[1]] - _CHEST_AT),
            )
        elif between or "hips" in found:  # the one bone of a trunk has to turn with the arms
            found["chest"] = between[0] if between else found.pop("hips")
        else:
            raise NotHumanoidError("it has no bone for hips or a spine")
        return found

    def _head(self) -> int:
        figure, heights = self._figure, self._heights
        if named := [joint for joint in self._spine if heights[joint] > 1.05]:  # Rigify's last vertebra
            return max(named, key=heights.__getitem__)
        high = [joint for joint in self._central if heights[joint] > 0.95 and joint not in self._over_arms]
        if not high:
            raise NotHumanoidError("it has no bone for a head")
        if not figure.has_flesh:
            return self._bare_head(high)
        # Hair hangs down from its bones.
        upright = [j for j in high if matmul(figure.middle_of(j) - figure.places[j], self._up) > 0.0]
        head = max(upright or high, key=lambda joint: figure.areas[joint])
        higher = [j for j in figure.children[head] if j in upright and heights[j] > heights[head]]
        if figure.parents[head] not in high:  # a thick neck
            return next((j for j in higher if figure.areas[j] > 0.4 * figure.areas[head]), head)
        return head

    def _bare_head(self, high: list[int]) -> int:
        """Where the neck branches into eyes and a jaw, or before the long bone that ends at the crown."""
        figure = self._figure
        chain = [max(high, key=lambda joint: len(figure.below(joint)))]
        while len(following := figure.children[chain[-1]]) == 1 and following[0] in high:
            chain += following
        if (
            not following
            and len(chain) > 2
            and figure.distance(*chain[-2:]) > figure.distance(*chain[-3:-1]) * 1.2
        ):
            return chain[-2]
        return chain[-1]


def _extremities(figure: Figure, bones: dict[str, int], side: str, front: F64) -> dict[str, int]:
    """The collar bone, toe and fingers of one side, where no names have told."""
    found = {}
    collar = figure.parents[bones[f"upper_arm_{side}"]]
    if collar >= 0 and collar not in figure.above(bones[_mirrored(f"upper_arm_{side}")]):
        found[f"shoulder_{side}"] = collar
    foot = bones[f"foot_{side}"]
    reaches = {j: matmul(figure.places[j] - figure.places[foot], front) for j in figure.live_children(foot)}
    if reaches and reaches[toe := max(reaches, key=reaches.__getitem__)] > 0.0:
        found[f"toe_{side}"] = toe
    if not any(f"{finger}_1_{side}" in bones for finger in FINGERS):
        found |= fingers_by_shape(figure, bones[f"hand_{side}"], side)
    return {bone: joint for bone, joint in found.items() if bone not in bones}
