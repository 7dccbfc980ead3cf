"""A black and tan guard dog, 0.68 m at the shoulder and facing +Y, which stands, trots, runs and bites."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.modelling.bake import merged
from forge.modelling.paint import Coat, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, joined, tube
from mozu.core.arrays import F64, Vec
from mozu.formats.model import Clip, Joint, Mesh, Model, PbrMaterial, Track
from mozu.formats.panda.writer import write_bam
from mozu.formats.skinning import strongest_four
from mozu.geometry.quaternions import from_angles

Limb = tuple[str, Vec, float, Vec, float]  # a bone, and the two ends of some of its flesh with their radii
Pose = dict[str, Vec]  # heading, pitch and roll by bone; and `shift`, of the hips

_BLACK, _TAN = np.array((44, 38, 36)), np.array((176, 112, 58))
_COAT = PbrMaterial("coat", roughness=0.75)
_LEGS = {  # the parent, and the places of its three joints and its toe
    "fore": ("chest", ((0.075, 0.25, 0.53), (0.075, 0.19, 0.34), (0.07, 0.23, 0.1), (0.07, 0.25, 0.026))),
    "hind": ("hips", ((0.075, -0.28, 0.56), (0.085, -0.2, 0.35), (0.08, -0.37, 0.18), (0.08, -0.35, 0.026))),
}
_GIRTHS = {"fore": (0.058, 0.04, 0.026, 0.024), "hind": (0.078, 0.048, 0.025, 0.024)}
_PIECES = ("upper", "lower", "paw")
_BONES: dict[str, tuple[str, Vec]] = {
    "hips": ("", (0, -0.26, 0.58)),
    "chest": ("hips", (0, 0.0, 0.57)),
    "neck": ("chest", (0, 0.29, 0.6)),
    "head": ("neck", (0, 0.42, 0.77)),
    "jaw": ("head", (0, 0.47, 0.745)),
    "tail": ("hips", (0, -0.35, 0.6)),
    "tail_tip": ("tail", (0, -0.48, 0.55)),
    **{
        f"{leg}_leg_{piece}_{side}": (
            f"{leg}_leg_{_PIECES[at - 1]}_{side}" if at else parent,
            (sign * places[at][0], *places[at][1:]),
        )
        for leg, (parent, places) in _LEGS.items()
        for side, sign in (("l", -1), ("r", 1))
        for at, piece in enumerate(_PIECES)
    },
}
_NAMES = list(_BONES)


def _limbs() -> list[Limb]:
    limbs: list[Limb] = [
        ("hips", (0, -0.28, 0.55), 0.1, (0, -0.1, 0.545), 0.095),
        ("chest", (0, -0.04, 0.54), 0.104, (0, 0.2, 0.54), 0.124),
        ("chest", (0, 0.04, 0.47), 0.09, (0, 0.23, 0.46), 0.098),
        ("neck", (0, 0.27, 0.58), 0.088, (0, 0.41, 0.75), 0.056),
        ("head", (0, 0.44, 0.79), 0.064, (0, 0.5, 0.79), 0.052),
        ("head", (0, 0.52, 0.772), 0.036, (0, 0.63, 0.755), 0.025),
        ("tail", (0, -0.35, 0.595), 0.03, (0, -0.48, 0.55), 0.024),
        ("tail_tip", (0, -0.48, 0.55), 0.024, (0, -0.62, 0.56), 0.019),
    ]
    for leg, (_, places) in _LEGS.items():
        for side, sign in (("l", -1), ("r", 1)):
            own, girths = [(sign * x, y, z) for x, y, z in places], _GIRTHS[leg]
            for at, piece in enumerate(_PIECES):
                limbs.append((f"{leg}_leg_{piece}_{side}", own[at], girths[at], own[at + 1], girths[at + 1]))
            x, y, z = own[-1]
            limbs.append((f"{leg}_leg_paw_{side}", (x, y, z), 0.022, (x, y + 0.035, z - 0.002), 0.023))
    return limbs


def _gaps_to(limbs: list[Limb]) -> Callable[[F64], F64]:
    """For (points, 3), gives (points, limbs): metres outside each."""
    starts, first, ends, last = (np.array([each[column] for each in limbs]) for column in (1, 2, 3, 4))
    runs = ends - starts

    def gaps(points: F64) -> F64:
        offsets = points[:, None] - starts
        shares = ((offsets * runs).sum(2) / (runs * runs).sum(1)).clip(0, 1)
        return np.linalg.norm(offsets - shares[..., None] * runs, axis=2) - first - shares * (last - first)

    return gaps


def _body() -> Mesh:
    """The limbs melted together. Each vertex follows those that it is nearest to."""
    limbs = _limbs()
    gaps = _gaps_to(limbs)

    def depth(x: float, y: float, z: float) -> float:
        return 0.008 * math.log(np.exp(-gaps(np.array([(x, y, z)])) / 0.008).sum() + 1e-300) - 0.003

    solid = Manifold.level_set(depth, [-0.18, -0.67, -0.02, 0.18, 0.69, 0.88], 0.028).simplify(0.0045)
    part = painted(solid, lambda _: Coat((0, 0, 0)), 180)
    bones = np.tile([_NAMES.index(each[0]) for each in limbs], (len(part.positions), 1))
    joints, weights = strongest_four(bones, np.exp(-gaps(part.positions) / 0.014))
    (_, y, z), down = part.positions.T, -part.normals[:, 2]
    muzzle = ramp(y, 0.49, 0.54) * ramp(z, 0.79, 0.77)
    bib = ramp(y, 0.27, 0.32) * ramp(down, 0.1, 0.55)
    tan = np.max([ramp(z, 0.38, 0.24), muzzle, bib, 0.8 * ramp(down, 0.6, 0.9) * ramp(y, -0.3, -0.2)], axis=0)
    return _coloured(replace(part, joints=joints, weights=weights), _BLACK + tan[:, None] * (_TAN - _BLACK))


def _coloured(part: Part, colors: F64 | tuple[int, int, int]) -> Mesh:
    mesh = merged([(part, np.zeros((len(part.positions), 2)))], _COAT)
    mesh.colors = np.full((len(part.positions), 4), 255, np.uint8)
    mesh.colors[:, :3] = colors
    return mesh


def _features() -> list[Mesh]:
    def ball(at: Vec, radius: float) -> Manifold:
        return Manifold.sphere(radius, 8).translate(at)

    def fang(y: float, z: float, length: float) -> Manifold:
        return both_sides(tube([(0.015, y, z), (0.015, y, z + length)], [0.005, 0.001], 4))

    ear = tube([(0.036, 0.425, 0.82), (0.047, 0.42, 0.87), (0.055, 0.425, 0.94)], [0.022, 0.022, 0.002], 4)
    pieces = [
        ("head", both_sides(ear), (44, 38, 36)),
        ("head", ball((0, 0.648, 0.765), 0.017), (14, 12, 12)),
        ("head", both_sides(ball((0.035, 0.53, 0.808), 0.009)), (190, 130, 30)),
        ("head", fang(0.625, 0.74, -0.026), (235, 230, 215)),
        (
            "jaw",
            tube([(0, 0.47, 0.74), (0, 0.54, 0.728), (0, 0.63, 0.722)], [0.034, 0.025, 0.014], 6),
            (176, 112, 58),
        ),
        ("jaw", tube([(0, 0.51, 0.748), (0, 0.61, 0.733)], [0.016, 0.009], 4), (170, 60, 70)),
        ("neck", joined([tube([(0, 0.345, 0.672), (0, 0.366, 0.697)], [0.079, 0.075], 12)]), (150, 30, 26)),
    ]
    return [
        _coloured(painted(solid, lambda _: Coat((0, 0, 0)), 75).on_joint(_NAMES.index(bone)), color)
        for bone, solid, color in pieces
    ]


def _turned(point: complex, pivot: complex, degrees: float) -> complex:
    """Seen from its right, with y as the real part and z as the imaginary."""
    return pivot + (point - pivot) * np.exp(1j * math.radians(degrees))


def _stand_on(pose: Pose, leg: str, side: str, reach: float, lift: float, curl: float) -> None:
    """Bends a leg so that its toe is so far ahead of where it rests and above it, with its paw pitched."""
    root, knee, ankle, toe = (complex(y, z) for _, y, z in _LEGS[leg][1])
    hips, chest = (complex(*_BONES[bone][1][1:]) for bone in ("hips", "chest"))
    bend, tip = pose["chest"][1] * (leg == "fore"), pose["hips"][1]
    start = _turned(_turned(root, chest, bend), hips, tip) + complex(*pose["shift"][1:])
    way = _turned(ankle, toe, curl) + complex(reach, lift) - start
    upper, lower = abs(knee - root), abs(ankle - knee)
    span = min(abs(way), 0.999 * (upper + lower))
    opening = math.acos((upper**2 + span**2 - lower**2) / (2 * upper * span)) * (1 if leg == "hind" else -1)
    thigh = upper * way / abs(way) * np.exp(1j * opening)
    turns = [bend + tip, *np.angle([thigh / (knee - root), (way - thigh) / (ankle - knee)], deg=True), curl]
    for piece, turn in zip(_PIECES, np.diff(turns).tolist(), strict=True):
        pose[f"{leg}_leg_{piece}_{side}"] = 0.0, turn, 0.0


def _stepping(
    pose: Pose, phase: float, lands: list[float], stance: float, stride: float, lift: float
) -> Pose:
    """`lands` are the phases at which each foot does, and `stride` is how far one goes while it is down."""
    for (leg, side), at in zip([(leg, side) for leg in _LEGS for side in "lr"], lands, strict=True):
        own = (phase - at) % 1.0
        swing = max(own - stance, 0.0) / (1.0 - stance)
        reach = 0.5 - own / stance if own < stance else -0.5 * math.cos(math.pi * swing)
        up = math.sin(math.pi * swing)
        curl = 70.0 * reach * stride - (75.0 if leg == "fore" else 25.0) * up
        _stand_on(pose, leg, side, reach * stride + 0.04 * (leg == "hind"), lift * up, curl)
    return pose


def _wave(phase: float, times: float = 1.0, lead: float = 0.0) -> float:
    return math.sin(math.tau * (phase * times + lead))


def _idle(phase: float) -> Pose:
    pose: Pose = {"shift": (0, 0, -0.006 + 0.003 * _wave(phase, 4)), "hips": (0, 0, 0), "chest": (0, 0, 0)}
    pose |= {"neck": (12 * _wave(phase), 0, 0), "head": (14 * _wave(phase), 4 * _wave(phase, 2), 0)}
    pose |= {"jaw": (0, -7 - 3 * _wave(phase, 8), 0), "tail": (14 * _wave(phase, 3), 0, 0)}
    for leg in _LEGS:
        for side in "lr":
            _stand_on(pose, leg, side, 0.03 * (side == "l"), 0.0, 0.0)
    return pose


def _trot(phase: float) -> Pose:
    pose: Pose = {"shift": (0, 0, -0.035 - 0.008 * _wave(phase, 2)), "hips": (0, 0, 0), "chest": (0, 0, 0)}
    pose |= {
        "neck": (0, -16 + 2 * _wave(phase, 2), 0),
        "head": (0, 10, 0),
        "tail": (10 * _wave(phase), -8, 0),
    }
    return _stepping(pose, phase, [0.0, 0.5, 0.5, 0.0], 0.5, 0.36, 0.07)


def _gallop(phase: float) -> Pose:
    arch = _wave(phase, lead=0.25)
    pose: Pose = {"shift": (0, 0, -0.075 + 0.02 * _wave(phase, 2, 0.5)), "hips": (0, 9 * arch, 0)}
    pose |= {
        "chest": (0, -12 * arch, 0),
        "neck": (0, -30 + 3 * arch, 0),
        "head": (0, 24, 0),
        "jaw": (0, -16, 0),
    }
    pose |= {"tail": (0, -22 - 12 * arch, 0), "tail_tip": (0, 14 * _wave(phase), 0)}
    return _stepping(pose, phase, [0.56, 0.46, 0.0, 0.1], 0.25, 0.5, 0.13)


def _bite(phase: float) -> Pose:
    spring = math.sin(math.pi * phase**0.8) ** 2
    gape = float(np.interp(phase, [0, 0.25, 0.42, 1], [8, 42, 0, 6]))
    pose: Pose = {
        "shift": (0, 0.22 * spring, -0.05 * spring),
        "hips": (0, 32 * spring, 0),
        "chest": (0, -6 * spring, 0),
    }
    shake = 18 * _wave(phase, 3) * spring * (phase > 0.42)
    pose |= {"neck": (0, -38 * spring, 0), "head": (shake, 16 * spring, shake), "jaw": (0, -gape, 0)}
    for side in "lr":
        _stand_on(pose, "hind", side, 0.1 * spring, 0.0, -20 * spring)
        _stand_on(pose, "fore", side, (0.42 - 0.08 * (side == "l")) * spring, 0.4 * spring, -30 * spring)
    return pose


def _clip(name: str, seconds: float, keys: int, pose_at: Callable[[float], Pose]) -> Clip:
    phases = np.linspace(0, 1, keys + 1)
    poses, times = [pose_at(each) for each in phases.tolist()], (phases * seconds).astype(np.float32)
    places = np.array([np.add(_BONES["hips"][1], pose["shift"]) for pose in poses], np.float32)
    turns = {bone: [from_angles(*pose[bone]) for pose in poses] for bone in poses[0] if bone != "shift"}
    tracks = [Track(bone, "rotation", times, np.array(own, np.float32)) for bone, own in turns.items()]
    return Clip(name, seconds, [Track("hips", "translation", times, places), *tracks])


def write_dog(path: Path) -> None:
    joints = [
        Joint(name, _NAMES.index(parent), tuple(np.subtract(place, _BONES[parent][1]).tolist()))
        if parent
        else Joint(name, -1, place)
        for name, (parent, place) in _BONES.items()
    ]
    clips = [
        _clip("idle", 4.0, 32, _idle),
        _clip("walk", 0.52, 16, _trot),
        _clip("run", 0.38, 20, _gallop),
        _clip("bite", 0.6, 18, _bite),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bam(Model([_body(), *_features()], joints, clips=clips), path)
