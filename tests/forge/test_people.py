from functools import cache

import numpy as np
import pytest

from forge.handling.clearance import Clearance
from forge.people.skeleton import JOINTS
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model

SOLDIERS = ["soldier", "soldier_b", "soldier_c", "heavy"]
FRIENDS = ["sergeant", "engineer", "doctor"]


@cache
def person(name):
    return load_model(content(f"models/people/{name}.bam"))


def posed(model, clips, clip, seconds=0.0):
    """The vertices, and the pose."""
    skeleton, (mesh,) = Skeleton(model.joints), model.meshes
    pose = pose_at(Rig(skeleton, load_model(content(f"models/clips/{clips}.glb")).clips), clip, seconds)
    matrices = np.einsum("vjab,vj->vab", skeleton.skin_matrices(pose)[mesh.joints], mesh.weights)
    return np.einsum("vab,vb->va", matrices[:, :3, :3], mesh.positions) + matrices[:, :3, 3], pose


@pytest.mark.parametrize("name", [*SOLDIERS, *FRIENDS, "major", "arms"])
def test_every_person_is_one_small_mesh_on_the_one_skeleton(name):
    model = person(name)
    assert len(model.meshes) == 1
    assert model.triangle_count <= 9000
    assert {joint.name for joint in model.joints} == {joint.name for joint in JOINTS}


@pytest.mark.parametrize("name", [*SOLDIERS, "arms"])
def test_every_finger_bone_moves_some_of_its_own_glove(name):
    model = person(name)
    (mesh,) = model.meshes
    strongest = np.take_along_axis(mesh.joints, mesh.weights.argmax(1)[:, None], 1)[:, 0]
    for index, joint in enumerate(model.joints):
        if joint.name[-3].isdigit():
            across = mesh.positions[strongest == index, 0] * (1 if joint.name.endswith("_r") else -1)
            assert len(across) and across.min() > 0.5, joint.name


@pytest.mark.parametrize("name", [*SOLDIERS, "major"])
@pytest.mark.parametrize(
    ("clips", "clip"), [("standing", "aim"), ("standing", "crouch"), ("leaping", "climb")]
)
def test_no_pose_pulls_a_soldier_into_strings(name, clips, clip):
    (mesh,) = person(name).meshes

    def sides(vertices):
        corners = vertices[mesh.triangles]
        return np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)

    assert (
        sides(posed(person(name), clips, clip)[0]) - sides(mesh.positions)
    ).max() < 0.2  # the seat stretches by 0.15 m


def test_the_gloves_touch_the_rifle_without_sinking_in():
    vertices, pose = posed(person("arms"), "ak47", "idle")
    frame = pose[Skeleton(person("arms").joints).index["hips"]]
    clearance = Clearance(load_model(content("models/weapons/ak47.bam")))(
        (vertices - frame[:3, 3]) @ frame[:3, :3]
    )
    assert np.mean(clearance < -0.004) < 0.005
    assert np.mean(clearance < 0.002) > 0.02
