"""A robot and a clip, as if from elsewhere: Mixamo's names, a T-pose, centimetres, and rolled bones."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from manifold3d import Manifold

from forge.modelling.shapes import both_sides, box, joined, rod
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Clip, Joint, Mesh, Model, PbrMaterial, Track
from mozu.formats.normals import with_normals
from mozu.formats.skinning import skinned_to_joint
from mozu.formats.transforms import compose, decompose
from mozu.geometry.quaternions import IDENTITY, Quat, between, from_angles, inverse, multiply

Point = tuple[float, float, float]
Paint = tuple[int, int, int, int]

_PAINT, _PALE, _STEEL, _LAMP = (
    (206, 137, 56, 255),
    (203, 200, 188, 255),
    (64, 67, 70, 255),
    (90, 245, 255, 255),
)
_ENAMEL = PbrMaterial("enamel", roughness=0.5)
_SMOOTH = 1  # any smoothing group
_TO_GLTF_FRONT = compose((0, 0, 0), from_angles(180.0, 0.0, 0.0))

# Centimetres, facing +Y, with its right side at +X. Each bone has its parent, its joint and its far end.
_TRUNK: dict[str, tuple[str, Point, Point]] = {
    "Hips": ("", (0, 0, 96), (0, 0, 108)),
    "Spine": ("Hips", (0, 0, 108), (0, 0, 120)),
    "Spine1": ("Spine", (0, 0, 120), (0, 0, 132)),
    "Spine2": ("Spine1", (0, 0, 132), (0, 0, 162)),
    "Neck": ("Spine2", (0, 0, 162), (0, 0, 171)),
    "Head": ("Neck", (0, 0, 171), (0, 0, 198)),
    "HeadTop_End": ("Head", (0, 0, 198), (0, 0, 210)),
}
_SIDE: dict[str, tuple[str, Point, Point]] = {
    "Shoulder": ("Spine2", (7, 0, 155), (25, 0, 155)),
    "Arm": ("Shoulder", (25, 0, 155), (59, 0, 155)),
    "ForeArm": ("Arm", (59, 0, 155), (92, 0, 155)),
    "Hand": ("ForeArm", (92, 0, 155), (103, 0, 155)),
    "HandThumb1": ("Hand", (95, 4, 153), (99, 8, 152)),
    "HandThumb2": ("HandThumb1", (99, 8, 152), (104, 11, 151)),
    **{
        f"Hand{finger}{n + 1}": (
            f"Hand{finger}{n}" if n else "Hand",
            (103 + 4 * n, y, 155),
            (107 + 4 * n, y, 155),
        )
        for finger, y in (("Index", 3.2), ("Middle", 0.0), ("Ring", -3.2))
        for n in range(3)
    },
    "UpLeg": ("Hips", (12, 0, 92), (12, 0, 52)),
    "Leg": ("UpLeg", (12, 0, 52), (12, 0, 11)),
    "Foot": ("Leg", (12, 0, 11), (12, 13, 3)),
    "ToeBase": ("Foot", (12, 13, 3), (12, 23, 3)),
}
# By second: each bone's heading, pitch and roll from the T-pose. It raises an arm and waves it.
_DOWN = {
    "RightArm": (0, 0, 72),
    "RightForeArm": (35, 0, 0),
    "LeftArm": (0, 0, -72),
    "LeftForeArm": (-12, 0, 0),
}
_UP = _DOWN | {"LeftArm": (-15, 0, 25), "Spine1": (0, 0, 5), "Head": (12, 5, 0)}
_WAVE = {0.0: _DOWN, 3.0: _DOWN} | {
    0.6 + 0.3 * n: _UP | {"LeftForeArm": (0, 0, 35 if n % 2 else 85), "LeftHand": (0, 70, 0)}
    for n in range(7)
}


def write_robot(path: Path) -> None:
    joints, meshes = _joints(), []
    names = [joint.name.removeprefix("mixamorig:") for joint in joints]
    for bone, paint, solid in _parts():
        mirrored = {f"Right{bone}": solid, f"Left{bone}": solid.mirror((1, 0, 0))}
        for name, own in ({bone: solid} if bone in _TRUNK else mirrored).items():
            meshes.append(skinned_to_joint(_mesh(own, paint), names.index(name)))
    _write(path, Model([_as_one(meshes)], joints))


def write_wave(path: Path) -> None:
    joints, times, tracks = _joints(), sorted(_WAVE), []
    for joint, (name, (_, turn)) in zip(joints, _rests().items(), strict=True):
        if any(name in pose for pose in _WAVE.values()):
            changes = (from_angles(*_WAVE[time].get(name, (0, 0, 0))) for time in times)
            keys = [multiply(joint.rotation, multiply(inverse(turn), multiply(by, turn))) for by in changes]
            tracks.append(Track(joint.name, "rotation", np.float32(times), np.float32(keys)))  # type: ignore[arg-type]
    _write(path, Model(joints=joints, clips=[Clip("mixamo.com", times[-1], tracks)]))


def _write(path: Path, model: Model) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_glb(model))


def _bones() -> dict[str, tuple[str, Point, Point]]:
    bones = dict(_TRUNK)
    for side, sign in (("Left", -1), ("Right", 1)):
        for name, (parent, (x, y, z), (end_x, end_y, end_z)) in _SIDE.items():
            own_parent = parent if parent in _TRUNK else side + parent
            bones[side + name] = own_parent, (sign * x, y, z), (sign * end_x, end_y, end_z)
    return bones


def _rests() -> dict[str, tuple[Point, Quat]]:
    """As in Blender, one axis of each bone runs along it."""
    return {
        name: (start, between((0.0, 0.0, 1.0), (end[0] - start[0], end[1] - start[1], end[2] - start[2])))
        for name, (_, start, end) in _bones().items()
    }


def _joints() -> list[Joint]:
    rests = {name: _TO_GLTF_FRONT @ compose(*rest) for name, rest in _rests().items()}
    joints = []
    for name, (parent, _, _) in _bones().items():
        local = np.linalg.inv(rests.get(parent, compose((0, 0, 0), IDENTITY))) @ rests[name]
        joints.append(
            Joint(f"mixamorig:{name}", list(rests).index(parent) if parent else -1, *decompose(local)[:2])
        )
    return joints


def _ball(at: Point, radius: float) -> Manifold:
    return Manifold.sphere(radius, 8).translate(at)


def _parts() -> list[tuple[str, Paint, Manifold]]:
    """Of the trunk, and of the right side."""
    slats = joined(box((-9, 9), (12, 14), (z, z + 1.4)) for z in (136, 139, 142))
    parts = [
        ("Hips", _PAINT, box((-15, 15), (-9, 9), (95, 107), 3) + box((-5, 5), (-8, 8), (86, 97), 2)),
        ("Spine", _STEEL, rod("z", (105, 121), 9, sides=10, bevel=2)),
        ("Spine1", _STEEL, rod("z", (118, 134), 11, sides=10, bevel=2)),
        ("Spine2", _PAINT, box((-19, 19), (-12, 13), (130, 163), 5)),
        (
            "Spine2",
            _PALE,
            box((-12, 12), (10, 14.5), (146, 158), 1.2) + box((-12, 12), (-19, -10), (135, 159), 2),
        ),
        ("Spine2", _STEEL, slats),
        ("Neck", _STEEL, rod("z", (160, 174), 4.5, sides=8)),
        ("Head", _PALE, box((-12, 12), (-11, 12), (173, 198), 4)),
        (
            "Head",
            _STEEL,
            box((-9.5, 9.5), (10, 13), (183, 192), 1) + rod("x", (-14.5, 14.5), 4.5, (0, 185), sides=8),
        ),
        ("Head", _LAMP, both_sides(rod("y", (12, 13.6), 2.4, (4.6, 187.5), sides=8))),
        ("HeadTop_End", _STEEL, rod("z", (197, 199.5), 5, sides=8)),
        ("Shoulder", _STEEL, rod("x", (12, 22), 5, (0, 155), sides=6)),
        ("Arm", _PALE, _ball((25, 0, 155), 8.5)),
        ("Arm", _STEEL, rod("x", (28, 58), 3.8, (0, 155), sides=8) + _ball((59, 0, 155), 5)),
        ("ForeArm", _PAINT, box((63, 88), (-5.2, 5.2), (149.8, 160.2), 2)),
        ("Hand", _STEEL, _ball((91, 0, 155), 3.6) + box((93, 103), (-4.8, 4.8), (153, 157.4), 1)),
        ("UpLeg", _STEEL, _ball((12, 0, 91), 7) + rod("x", (6, 18), 5.5, (0, 52), sides=8)),
        ("UpLeg", _PALE, box((5.5, 18.5), (-7, 7), (58, 86), 2.5)),
        ("Leg", _PAINT, box((5.5, 18.5), (-7.5, 7), (15, 48), 2.5)),
        ("Foot", _STEEL, _ball((12, 0, 11), 5) + box((5.5, 18.5), (-9, 13), (0, 8), 1.5)),
        ("ToeBase", _PALE, box((5.5, 18.5), (13, 23), (0, 6), 1.5)),
    ]
    for name, (_, start, end) in _SIDE.items():
        if name.startswith("Hand") and name != "Hand":
            knuckles = (Manifold.cube((2.5, 2.5, 2.5), True).translate(at) for at in (start, end))
            parts.append((name, _STEEL, joined(knuckles).hull()))
    return parts


def _mesh(solid: Manifold, paint: Paint) -> Mesh:
    made = solid.rotate((0, 0, 180)).to_mesh()
    points, triangles = np.array(made.vert_properties[:, :3], np.float32), np.array(made.tri_verts, np.int32)
    colors = np.full((len(points), 4), paint, np.uint8)
    mesh = Mesh("robot", _ENAMEL, points, 0 * points, 0 * points[:, :2], triangles, colors)
    return with_normals(mesh, _SMOOTH) if paint == _STEEL else with_normals(mesh)


def _as_one(parts: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    names = ("positions", "normals", "uvs", "colors", "joints", "weights")
    columns: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in names
    }
    triangles = np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=False)])
    return replace(parts[0], triangles=triangles.astype(np.int32), **columns)
