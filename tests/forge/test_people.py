from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from forge.handling.clearance import Clearance
from forge.people.skeleton import JOINTS
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model

SOLDIERS = ["soldier", "soldier_b", "soldier_c", "heavy"]
FRIENDS = ["sergeant", "engineer", "doctor", "squadmate_b", "squadmate_c", "civilian", "civilian_b"]
EQUIPPED = ["marksman", "shield", "rusher", "radioman", "squadmate"]


@cache
def person(name):
    return load_model(content(f"models/people/{name}.bam"))


def posed(model, clips, clip, seconds=0.0):
    """The vertices, and the pose."""
    skeleton, mesh = Skeleton(model.joints), model.meshes[0]
    pose = pose_at(Rig(skeleton, load_model(content(f"models/clips/{clips}.glb")).clips), clip, seconds)
    matrices = np.einsum("vjab,vj->vab", skeleton.skin_matrices(pose)[mesh.joints], mesh.weights)
    return np.einsum("vab,vb->va", matrices[:, :3, :3], mesh.positions) + matrices[:, :3, 3], pose


@pytest.mark.parametrize("name", [*SOLDIERS, *FRIENDS, "major", "arms"])
def test_every_person_is_one_small_mesh_on_the_one_skeleton(name):
    model = person(name)
    assert len(model.meshes) == 1
    assert model.triangle_count <= 9000
    assert {joint.name for joint in model.joints} == {joint.name for joint in JOINTS}


@pytest.mark.parametrize("name", EQUIPPED)
def test_what_a_specialist_carries_costs_no_more_triangles_than_a_soldier_has(name):
    assert 1 < len(person(name).meshes) <= 3
    assert person(name).triangle_count <= 9000


@pytest.mark.parametrize("name", [*SOLDIERS, "arms"])
def test_every_finger_bone_moves_some_of_its_own_glove(name):
    model = person(name)
    (mesh,) = model.meshes
    strongest = np.take_along_axis(mesh.joints, mesh.weights.argmax(1)[:, None], 1)[:, 0]
    for index, joint in enumerate(model.joints):
        if joint.name[-3].isdigit():
            across = mesh.positions[strongest == index, 0] * (1 if joint.name.endswith("_r") else -1)
            assert len(across) and across.min() > 0.5, joint.name


@pytest.mark.parametrize("name", [*SOLDIERS, *EQUIPPED, "major"])
@pytest.mark.parametrize(
    ("clips", "clip"), [("standing", "aim"), ("standing", "crouch"), ("leaping", "climb")]
)
def test_no_pose_pulls_a_soldier_into_strings(name, clips, clip):
    mesh = person(name).meshes[0]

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


def outline_of(name):
    """From the front and the side, in cells of 4 cm, which is about a pixel at 30 m."""
    model, views = person(name), []
    clips, clip = ("bearings", "empty_carry") if "civilian" in name else ("standing", "ready")
    for across in (0, 1):
        picture = Image.new("1", (50, 75))
        for mesh in model.meshes:
            vertices = posed(replace(model, meshes=[mesh]), clips, clip)[0][:, (across, 2)] / 0.04 + (25, 0)
            for corners in np.unique(vertices[mesh.triangles].reshape(-1, 6).astype(int), axis=0).tolist():
                ImageDraw.Draw(picture).polygon(corners, 1)
        views.append(np.asarray(picture))
    return np.array(views)


def test_each_kind_has_an_outline_further_from_any_other_than_one_riflemans_from_anothers():
    def difference(one, other):
        return (outlines[one] ^ outlines[other]).sum() / (outlines[one] | outlines[other]).sum()

    kinds = ["soldier", "marksman", "shield", "rusher", "radioman", "civilian"]
    outlines = {name: outline_of(name) for name in [*kinds, "soldier_c"]}
    alike = difference("soldier", "soldier_c")
    assert min(difference(*pair) for pair in combinations(kinds, 2)) > 3 * alike


def test_the_drones_rotors_spin_within_their_guards_and_its_light_follows_the_lamp():
    model = load_model(content("models/drones/drone.bam"))
    names, mesh = [joint.name for joint in model.joints], model.meshes[0]
    assert np.ptp(model.bounds(), axis=0)[:2] == pytest.approx((0.8, 0.8), abs=0.02)
    for number in range(1, 5):
        rotor = names.index(f"rotor_{number}")
        blades = (mesh.positions[mesh.joints[:, 0] == rotor] - model.joints[rotor].translation)[:, :2]
        assert 0.14 < np.linalg.norm(blades, axis=1).max() < 0.154
    assert {each.name: names[each.joint] for each in model.markers} == {
        "searchlight": "lamp",
        "muzzle": "body",
    }
