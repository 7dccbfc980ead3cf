from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from forge.handling.clearance import Clearance
from forge.people.skeleton import JOINTS
from mozu.anim.hitboxes import HitBoxes
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.client.faces.rig import FaceRig
from mozu.client.render.morphing import MorphedMesh, shifts_of
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays

SOLDIERS = ["soldier", "soldier_b", "soldier_c", "heavy"]
FRIENDS = ["sergeant", "engineer", "doctor", "squadmate_b", "squadmate_c", "civilian", "civilian_b"]
EQUIPPED = ["marksman", "shield", "rusher", "radioman", "squadmate"]
FACES = [*FRIENDS, "squadmate", "major"]


@cache
def person(name):
    return load_model(content(f"models/people/{name}.bam"))


def without_face(name):
    return replace(person(name), meshes=person(name).meshes[: -1 if name in FACES else None])


def posed(model, clips, clip, seconds=0.0):
    """The vertices, and the pose."""
    skeleton, mesh = Skeleton(model.joints), model.meshes[0]
    pose = pose_at(Rig(skeleton, load_model(content(f"models/clips/{clips}.glb")).clips), clip, seconds)
    matrices = np.einsum("vjab,vj->vab", skeleton.skin_matrices(pose)[mesh.joints], mesh.weights)
    return np.einsum("vab,vb->va", matrices[:, :3, :3], mesh.positions) + matrices[:, :3, 3], pose


@pytest.mark.parametrize("name", [*SOLDIERS, *FRIENDS, "major", "arms"])
def test_every_person_is_one_small_mesh_on_the_one_skeleton(name):
    model = without_face(name)
    assert len(model.meshes) == 1
    assert model.triangle_count <= 9000
    assert {joint.name for joint in model.joints} == {joint.name for joint in JOINTS}


@pytest.mark.parametrize("name", EQUIPPED)
def test_what_a_specialist_carries_costs_no_more_triangles_than_a_soldier_has(name):
    assert 1 < len(without_face(name).meshes) <= 3
    assert without_face(name).triangle_count <= 9000


@pytest.mark.parametrize("name", FACES)
def test_a_face_makes_every_pose_and_can_be_shot_wherever_it_is_seen(name):
    model, face = person(name), person(name).meshes[-1]
    assert len(face.triangles) <= 3500 and not FaceRig.of(model).described()["lacks"]
    skeleton = Skeleton(model.joints)
    boxes = HitBoxes.of(skeleton, [mesh for mesh in model.meshes if mesh.name != "trimmings"])
    for x, _, z in face.positions[face.positions[:, 2] > 1.56][::40].tolist():
        assert boxes.first_hit(skeleton.rest, (x, 2.0, z), (0.0, -1.0, 0.0), 9.0)[1] == "head"


@pytest.mark.parametrize("name", FACES)
def test_a_head_cannot_be_seen_into_from_behind(name):
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in person(name).meshes]).astype(float)
    corners = corners[corners[..., 2].max(axis=1) > 1.5]
    x, z = np.mgrid[-0.03:0.03:0.004, 1.53:1.68:0.004].reshape(2, -1)
    starts = np.column_stack([x, 0 * x - 0.3, z])
    assert cast_rays(build_bvh(corners), starts, starts * (1, -1, 1)).distances.max() < 0.28


@pytest.mark.parametrize("name", FACES)
def test_lids_hide_the_eyes_and_lips_the_teeth_until_they_part(name):
    face, rig = person(name).meshes[-1], FaceRig.of(person(name))
    morphed = MorphedMesh(face, False, [shifts_of(face, morph) for morph in face.morphs])

    def parts_seen(x, z, **pose):
        """Along lines from the front. The skin has the map's disc, and eyes and teeth its corners."""
        corners = morphed.shaped(rig.weights(pose))[face.triangles, :3].astype(float)
        starts = np.column_stack(np.broadcast_arrays(x, 1.0, z))
        hits = cast_rays(build_bvh(corners), starts, starts - (0, 1, 0))
        u, v = face.uvs[face.triangles[hits.triangles]].mean(axis=1).T
        parts = np.where(v < 0.5, "eye", np.where(u < 0.5, "teeth", "lining"))
        return set(np.where(np.hypot(u - 0.5, v - 0.5) < 0.5, "skin", parts).tolist())

    eyes, lips = np.linspace(1.612, 1.63, 60), np.linspace(1.54, 1.565, 80)
    for x in (-0.04, 0.025, 0.032):
        assert "eye" in parts_seen(x, eyes) and "eye" not in parts_seen(x, eyes, blink=1)
    assert parts_seen(0.005, lips) == {"skin"} and parts_seen(0.005, lips, aa=1) == {
        "skin",
        "teeth",
        "lining",
    }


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
