"""The one skeleton of every person: 1.75 m tall in boots, in an A-pose, facing +Y.

Every rest rotation is the identity, so a bone's axes are the model's. The right side, at +X, is
described; the left is its mirror image.
"""

import numpy as np

from mozu.core.arrays import F64
from mozu.formats.model import Joint

SIDES = {"l": -1.0, "r": 1.0}
FINGERS = ("thumb", "index", "middle", "ring", "little")

HEEL = np.array([0.112, -0.09, 0.0])  # the right sole's back edge, its ball and its tip


def unit(vector: F64) -> F64:
    return vector / np.linalg.norm(vector)


_ELBOW = np.array([0.392, -0.03, 1.216])
_WRIST = np.array([0.569, 0.045, 1.039])
_ALONG = unit(_WRIST - _ELBOW)
_PALMWARD = unit(np.array([-1.0, 0.0, -1.0]))
# Rows: from the wrist to the knuckles, across the palm to the thumb's side, out of the palm.
HAND_AXES = np.array([_ALONG, np.cross(_ALONG, _PALMWARD), _PALMWARD])


def from_hand(point: F64) -> F64:
    """The model-space place of a point given along the right hand's axes, from its wrist."""
    return _WRIST + point @ HAND_AXES


def _finger(knuckle: tuple[float, float, float], splay_deg: float, lengths: tuple[float, ...]) -> F64:
    """Three joints and the tip of a relaxed finger, along the hand's axes."""
    splay, curls = np.radians(splay_deg), np.radians([15.0, 35.0, 45.0])
    ways = np.stack([np.cos(curls) * np.cos(splay), np.cos(curls) * np.sin(splay), np.sin(curls)], 1)
    return np.cumsum([knuckle, *(ways * np.array(lengths)[:, None])], 0)


# (4, 3) each: three joints and the tip, along the hand's axes.
FINGER_POINTS = {
    "thumb": np.array(
        [(0.02, 0.02, 0.008), (0.05, 0.052, 0.024), (0.077, 0.07, 0.036), (0.103, 0.078, 0.047)]
    ),
    "index": _finger((0.092, 0.031, 0.0), 9.0, (0.044, 0.026, 0.024)),
    "middle": _finger((0.095, 0.009, -0.003), 1.0, (0.048, 0.029, 0.025)),
    "ring": _finger((0.09, -0.012, 0.0), -7.0, (0.045, 0.027, 0.025)),
    "little": _finger((0.081, -0.032, 0.004), -16.0, (0.036, 0.021, 0.022)),
}
FIST = np.array([0.088, 0.002, 0.034])  # the middle of what a closed hand holds, along its axes

_TRUNK = [  # name, parent, place in the model
    ("hips", "", (0.0, 0.0, 0.97)),
    ("spine", "hips", (0.0, -0.01, 1.08)),
    ("chest", "spine", (0.0, -0.02, 1.25)),
    ("neck", "chest", (0.0, -0.025, 1.475)),
    ("head", "neck", (0.0, -0.005, 1.575)),
]
_LIMBS = [
    ("shoulder", "chest", (0.03, 0.01, 1.435)),
    ("upper_arm", "shoulder", (0.183, -0.015, 1.425)),
    ("forearm", "upper_arm", tuple(_ELBOW)),
    ("hand", "forearm", tuple(_WRIST)),
    *(
        (f"{finger}_{i + 1}", f"{finger}_{i}" if i else "hand", tuple(from_hand(FINGER_POINTS[finger][i])))
        for finger in FINGERS
        for i in range(3)
    ),
    ("thigh", "hips", (0.092, 0.0, 0.925)),
    ("shin", "thigh", (0.106, 0.015, 0.51)),
    ("foot", "shin", (0.114, -0.02, 0.095)),
    ("toe", "foot", (0.122, 0.12, 0.03)),
]


def _bones() -> dict[str, tuple[str, F64]]:
    """Each bone's parent and place in the model, parents first."""
    bones = {name: (parent, np.array(place)) for name, parent, place in _TRUNK}
    for side, sign in SIDES.items():
        for name, parent, place in _LIMBS:
            sided_parent = parent if parent in bones else f"{parent}_{side}"
            bones[f"{name}_{side}"] = (sided_parent, np.array(place) * (sign, 1.0, 1.0))
    return bones | {"weapon": ("hand_r", from_hand(FIST))}


_BONES = _bones()
INDEX = {name: i for i, name in enumerate(_BONES)}
REST = {name: place for name, (_, place) in _BONES.items()}  # in the model's space
JOINTS: list[Joint] = [
    Joint(name, INDEX.get(parent, -1), tuple((place - REST.get(parent, 0.0)).tolist()))
    for name, (parent, place) in _BONES.items()
]

# Only the shield-bearer has this bone. It is at the middle of the plate, which faces +Y.
SHIELD_CENTRE = np.array([-0.06, 0.42, 1.15])
SHIELD_JOINT = Joint("shield_plate", INDEX["chest"], tuple((SHIELD_CENTRE - REST["chest"]).tolist()))
SHIELD_GRIP = np.array([0.03, -0.085, 0.12])  # the left wrist, from there


def curl_axis(finger: str, side: str) -> F64:
    """The rest-pose axis about which a positive turn closes any joint of this finger."""
    _, second, _, tip = FINGER_POINTS[finger]
    closing = np.array([0.0, -0.8, 0.6] if finger == "thumb" else [0.0, 0.0, 1.0])
    axis = unit(np.cross((tip - second) @ HAND_AXES, closing @ HAND_AXES))
    return axis * (1.0, SIDES[side], SIDES[side])
