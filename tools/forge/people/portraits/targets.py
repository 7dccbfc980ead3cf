"""How a face moves, under the names that ARKit gives its morph targets."""

import numpy as np
from scipy.spatial.transform import Rotation

from forge.modelling.paint import ramp
from forge.people.portraits.features import EYE, LID_RADIUS, MOUTH_Z, Features, spot
from mozu.core.arrays import F64

Moves = dict[str, F64]  # (vertices, 3) metres, by target
SIDES = {"Right": 1.0, "Left": -1.0}

_HINGE, _JAW_DEGREES = np.array([0.0, 0.0, 1.595]), 17.0
_LOOK_DEGREES = 19.0  # a ball this large shows 30° of gaze by turning less
_LIDS = {  # the shares of the opening by which the upper lid comes down, and the lower goes up
    "eyeBlink": (0.8, 0.22),
    "eyeSquint": (0.1, 0.27),
    "eyeWide": (-0.2, -0.05),
    "eyeLookUp": (-0.16, 0.08),
    "eyeLookDown": (0.3, -0.1),
}


def jaw_moves(points: F64) -> Moves:
    return {"jawOpen": _turned(points, _HINGE, "x", -_JAW_DEGREES)}


def eyeball_moves(points: F64, side: str) -> Moves:
    sign, degrees = SIDES[side], _LOOK_DEGREES
    turns = {
        "Up": ("x", degrees),
        "Down": ("x", -degrees),
        "In": ("z", sign * degrees),
        "Out": ("z", -sign * degrees),
    }
    return {f"eyeLook{way}{side}": _turned(points, EYE * (sign, 1, 1), *turn) for way, turn in turns.items()}


def skin_moves(face: Features, points: F64) -> Moves:
    moves = _lips_together(face, points) | {"browInnerUp": np.zeros(points.shape)}
    for side, sign in SIDES.items():
        mirror = np.array([sign, 1.0, 1.0])
        own = points * mirror
        for name, shifts in (_lids(face, own) | _brow(face, own) | _cheek(face, own)).items():
            if name in moves:
                moves[name] += shifts * mirror
            else:
                moves[name + side] = shifts * mirror
    return {name: shifts * ramp(points[:, 1:2], 0.0, 0.045) for name, shifts in moves.items()}


def _turned(points: F64, pivot: F64, axis: str, degrees: float) -> F64:
    return Rotation.from_euler(axis, degrees, degrees=True).apply(points - pivot) + pivot - points


def _lids(face: Features, points: F64) -> Moves:
    x, _, z = points.T
    upper, lower = face.lids(x)
    is_upper = z > (upper + lower) / 2
    share = np.maximum(1 - np.where(is_upper, z - upper, lower - z) / 0.009, 0) ** 2 * (x > 0)

    def ball(height: F64) -> F64:
        return np.sqrt(np.maximum(LID_RADIUS**2 - (x - EYE[0]) ** 2 - (height - EYE[2]) ** 2, 1e-4))

    moves = {}
    for name, (down, up) in _LIDS.items():
        rise = np.where(is_upper, -down, up) * (upper - lower) * share
        moves[name] = np.column_stack([0 * x, ball(z + rise) - ball(z), rise])
    return moves


def _brow(face: Features, points: F64) -> Moves:
    x, _, z = points.T
    above_the_lid = ramp(z - face.lids(x)[0], -0.002, 0.011) * ramp(z, 1.70, 1.65)
    inner, outer = ramp(np.abs(x - 0.008), 0.042, 0.0), ramp(np.abs(x - 0.046), 0.04, 0.0)
    own = ramp(x, -0.01, 0.01)
    return {
        "browInnerUp": np.outer(above_the_lid * inner * own, (-0.0008, 0, 0.0085)),
        "browOuterUp": np.outer(above_the_lid * outer, (0, 0, 0.0062)),
        "browDown": np.outer(above_the_lid * inner * own, (0, 0.0012, -0.0072))
        + np.outer(above_the_lid * inner * ramp(x, 0.0, 0.014), (-0.003, 0, 0)),
    }


def _parted(face: Features, points: F64) -> tuple[F64, F64]:
    """How far each point is above the lips' line, and how freely they part there."""
    x, _, z = points.T
    return z - face.parting(x), np.maximum(1 - (x / face.mouth_width) ** 2, 0) ** 0.62


def _cheek(face: Features, points: F64) -> Moves:
    x, _, z = points.T
    (above, free), corner = _parted(face, points), (face.mouth_width + 0.003, MOUTH_Z + 0.001)
    own, near = ramp(x, -0.009, 0.009), spot(x, z, corner, (0.03, 0.03))
    upper_lip = own * free * (above > 0) * ramp(above, 0.024, 0.004)
    lower_lip = own * free * (above < 0) * ramp(above, -0.026, -0.006)
    apple = spot(x, z, (0.04, 1.59), (0.03, 0.028))
    return {
        "mouthSmile": np.outer(near, (0.0055, -0.0025, 0.0056))
        + np.outer(spot(x, z, corner, (0.016, 0.02)), (0, 0, 0.0018))
        + np.outer(upper_lip, (0, -0.0004, 0.0014))
        + np.outer(lower_lip, (0, -0.0005, -0.0016))
        + np.outer(apple, (0.001, 0.002, 0.0018)),
        "mouthFrown": np.outer(spot(x, z, corner, (0.022, 0.022)), (0.0005, -0.0005, -0.0052)),
        "mouthStretch": np.outer(near, (0.005, -0.002, -0.0006)) + np.outer(lower_lip, (0, 0, -0.0024)),
        "mouthUpperUp": np.outer(upper_lip, (0, 0.0005, 0.004)),
        "cheekSquint": np.outer(apple, (0.0005, 0.0015, 0.003)),
    }


def _lips_together(face: Features, points: F64) -> Moves:
    x, _, z = points.T
    (above, free), beyond = _parted(face, points), np.maximum(np.abs(x) - face.mouth_width, 0)
    apart = free + (1 - free) * ramp(np.abs(above - 0.35 * beyond), 0.0, 0.014 + 0.7 * beyond)
    follows = (0.5 - 0.5 * np.sign(above - 0.35 * beyond) * apart) * ramp(z, 1.465, 1.51)
    near, lips = spot(x, z, (0, MOUTH_Z), (0.07, 0.034)), spot(x, z, (0, MOUTH_Z), (0.04, 0.026))
    rim = np.sign(above) * ramp(np.abs(x), face.mouth_width, 0.0) * ramp(np.abs(above), 0.02, 0.004)
    return {
        "jawOpen": jaw_moves(points)["jawOpen"] * follows[:, None],
        "mouthPucker": np.column_stack([-0.5 * x * near, 0.006 * lips + 0.002 * near, 0 * x]),
        "mouthFunnel": np.column_stack([-0.2 * x * near, 0.004 * lips, 0.003 * rim]),
    }
