"""The skeleton that the game's clips are made for: an A-pose, facing +Y, with no rotation at rest."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.formats.model import Joint
from mozu.formats.transforms import rest_matrices, unit

HEIGHT = 1.75  # metres
SIDES = "lr"
CROWN = "head_top"  # a joint that only a rebuilt humanoid has
ARM, LEG = ("upper_arm", "forearm", "hand"), ("thigh", "shin", "foot")
FINGERS = ("thumb", "index", "middle", "ring", "little")
LIMB_BONES = tuple(f"{bone}_{side}" for limb in (ARM, LEG) for side in SIDES for bone in limb)
NEEDED = ("hips", "spine", "chest", "neck", "head", *LIMB_BONES, "toe_l", "toe_r", "weapon")
WEAPON_IN_HAND = (-0.4673906, -0.3744796, -0.2943669, 0.7447544)  # the turn that clips give `weapon`

_TRUNK = {
    "hips": (0.0, 0.0, 0.97),
    "spine": (0.0, -0.01, 1.08),
    "chest": (0.0, -0.02, 1.25),
    "neck": (0.0, -0.025, 1.475),
    "head": (0.0, -0.005, 1.575),
}
_RIGHT_ARM = {
    "shoulder": (0.03, 0.01, 1.435),
    "upper_arm": (0.183, -0.015, 1.425),
    "forearm": (0.392, -0.03, 1.216),
    "hand": (0.569, 0.045, 1.039),
}
_RIGHT_FINGERS = (
    ((0.5728, 0.0699, 1.0239), (0.5753, 0.1092, 0.9987), (0.5815, 0.1342, 0.9756)),
    ((0.625, 0.1011, 0.983), (0.6441, 0.1195, 0.9478), (0.6471, 0.1287, 0.9237)),
    ((0.6336, 0.0809, 0.9786), (0.6561, 0.095, 0.9386), (0.6603, 0.1022, 0.9108)),
    ((0.6324, 0.0593, 0.9756), (0.6545, 0.0666, 0.9371), (0.6589, 0.0704, 0.9107)),
    ((0.6275, 0.0376, 0.9748), (0.6455, 0.038, 0.9436), (0.6492, 0.0382, 0.923)),
)
_RIGHT_LEG = {
    "thigh": (0.092, 0.0, 0.925),
    "shin": (0.106, 0.015, 0.51),
    "foot": (0.114, -0.02, 0.095),
    "toe": (0.122, 0.12, 0.03),
}
_ALIGNED = 0.93  # a cosine: 22 degrees
_LEEWAY = 0.12  # of its size


def _bones() -> tuple[dict[str, str], dict[str, F64]]:
    chains: list[tuple[str, Mapping[str, ArrayLike]]] = [("", _TRUNK)]
    for side, mirror in zip(SIDES, ((-1.0, 1.0, 1.0), (1.0, 1.0, 1.0)), strict=True):
        limbs = [("chest", _RIGHT_ARM), ("hips", _RIGHT_LEG)]
        for finger, joints in zip(FINGERS, _RIGHT_FINGERS, strict=True):
            limbs.append((f"hand_{side}", {f"{finger}_{n}": place for n, place in enumerate(joints, 1)}))
        for top, limb in limbs:
            chains.append((top, {f"{bone}_{side}": np.multiply(at, mirror) for bone, at in limb.items()}))
    chains.append(("hand_r", {"weapon": (0.6042, 0.0722, 0.9558)}))
    parents = {bone: up for top, chain in chains for bone, up in zip(chain, (top, *chain), strict=False)}
    return parents, {bone: np.array(place) for _, chain in chains for bone, place in chain.items()}


PARENTS, PLACES = _bones()  # parents first; places are in the model's space


def offset_of(bone: str) -> F64:
    """From its parent."""
    return PLACES[bone] - PLACES.get(PARENTS[bone], 0.0)


def is_standard(joints: Sequence[Joint], needed: Collection[str] = NEEDED) -> bool:
    """Whether our clips fit this skeleton as it is. It may have other proportions, and more bones."""
    index = {joint.name: number for number, joint in enumerate(joints) if joint.name in PLACES}
    if not index.keys() >= {"hips", *needed}:
        return False
    rest = rest_matrices(joints)
    places = {bone: rest[number, :3, 3] for bone, number in index.items()}
    lower = [
        bone for bone in LIMB_BONES if PARENTS[bone] in LIMB_BONES and {bone, PARENTS[bone]} <= index.keys()
    ]
    return (
        all(abs(unit(joints[number].rotation)[3]) > 0.9999 for number in index.values())
        and np.abs(rest[list(index.values()), :3, :3] - np.eye(3)).max() < _LEEWAY
        and abs(places["hips"][2] / PLACES["hips"][2] - 1.0) < _LEEWAY
        and all(joints[index[bone]].parent == index[PARENTS[bone]] for bone in lower)
        and all(
            (unit(places[bone] - places[PARENTS[bone]]) * unit(offset_of(bone))).sum() > _ALIGNED
            for bone in lower
        )
    )
