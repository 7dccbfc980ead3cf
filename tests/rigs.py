"""Small animated models of our own, made of boxes."""

from dataclasses import replace

import numpy as np

from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Clip, Joint, Mesh, Model, Morph, MorphTrack, PbrMaterial, Track
from mozu.formats.skinning import skinned_to_joint
from mozu.formats.transforms import compose, moved_mesh
from mozu.geometry.quaternions import from_angles

_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def block(low, high, joint=-1, color=(1.0, 0.1, 0.1)):
    corners = np.array(
        [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    )
    positions = corners[np.ravel(_FACES)].astype(np.float32)
    normals = np.repeat(np.kron(np.eye(3), [[-1], [1]]), 4, axis=0).astype(np.float32)
    triangles = (np.arange(6)[:, None, None] * 4 + [(0, 1, 2), (0, 2, 3)]).reshape(-1, 3).astype(np.int32)
    mesh = Mesh(
        "block", PbrMaterial("paint", (*color, 1.0)), positions, normals, positions[:, :2] * 0, triangles
    )
    return skinned_to_joint(mesh, joint)


def turning(bone, seconds, *angles):
    """Evenly spaced keys, each a heading, a pitch and a roll."""
    times = np.linspace(0, seconds, len(angles), dtype=np.float32)
    return Track(bone, "rotation", times, np.array([from_angles(*each) for each in angles], np.float32))


def boom():
    """A post with an arm along +Y, 2 m long and 1 m up, which `raise` lifts and `swell` thickens."""
    joints = [Joint("post", -1), Joint("arm", 0, (0, 0, 1)), Joint("tip", 1, (0, 2, 0))]
    arm = block((-0.1, 0, 0.9), (0.1, 2, 1.1), 1)
    thicker = (arm.positions - np.float32((0, 0, 1))) * np.float32((0, 0, 5))
    arm.morphs = [Morph("thick", np.arange(24, dtype=np.int32), thicker)]
    second = np.array([0, 1], np.float32)
    clips = [
        Clip("Raise", 1.0, [turning("arm", 1.0, (0, 0, 0), (0, 90, 0))]),
        Clip("swell", 1.0, [], morph_tracks=[MorphTrack("thick", second, second)]),
    ]
    return Model([block((-0.1, -0.1, 0), (0.1, 0.1, 0.9), 0), arm], joints, clips=clips)


def save(model, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_glb(model))
    return path


def critter(units=1.0, heading=0.0, names=("Rest", "Walk"), travel=0.0):
    """A beast of 1.2 m with no telling names, whose walk goes 0.6 m a second and carries it `travel`."""
    joints, meshes = [Joint("a", -1, (0, 0, 0.5))], [block((-0.15, -0.6, 0.35), (0.15, 0.6, 0.65), 0)]
    times, tracks = np.array([0, 0.5, 0.75, 1], np.float32), []
    for leg, (x, y) in enumerate([(-0.1, -0.4), (0.1, -0.4), (-0.1, 0.4), (0.1, 0.4)], 1):
        joints.append(Joint(f"b{leg}", 0, (x, y, -0.1)))
        meshes.append(block((x - 0.04, y - 0.04, 0), (x + 0.04, y + 0.04, 0.4), leg))
        steps = np.add((x, y, -0.1), [(0, 0.15, 0), (0, -0.15, 0), (0, 0, 0.2), (0, 0.15, 0)])
        tracks.append(Track(f"b{leg}", "translation", times, steps.astype(np.float32)))
    onward = np.array([(0, 0, 0.5), (0, travel, 0.5)], np.float32)
    tracks.append(Track("a", "translation", times[[0, -1]], onward))
    clips = [Clip(names[0], 1.0, [turning("a", 1.0, (0, 0, 0), (0, 0, 0))]), Clip(names[1], 1.0, tracks)]
    whole = Joint("whole", -1, rotation=from_angles(heading, 0, 0), scale=(units,) * 3)
    matrix = compose((0, 0, 0), whole.rotation, whole.scale)
    meshes = [replace(moved_mesh(each, matrix), joints=each.joints + 1) for each in meshes]
    return Model(meshes, [whole, *(replace(each, parent=each.parent + 1) for each in joints)], clips=clips)
