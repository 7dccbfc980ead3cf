"""Other people's humanoids play our clips, and ours play theirs."""

from contextlib import nullcontext

import numpy as np
import pytest

from characters import skinned
from humanoids import FINGERS, STYLES, Rig, turned
from mozu.anim.hitboxes import HitBoxes
from mozu.anim.humanoid.clips import fitted_clips
from mozu.anim.humanoid.loading import NoPersonError, load_clips, read_person
from mozu.anim.humanoid.rebuilding import rebuilt
from mozu.anim.humanoid.recognition import recognise
from mozu.anim.humanoid.skins import refined
from mozu.anim.humanoid.standard import LIMB_BONES, NEEDED, PARENTS, PLACES, WEAPON_IN_HAND, is_standard
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig as BoundClips
from mozu.anim.skeleton import Skeleton
from mozu.app.cli import main
from mozu.app.tools.check import inspect
from mozu.client.faces.rig import FaceRig
from mozu.core.content.files import File
from mozu.core.content.mounts import content, content_files, mount_content
from mozu.formats.model import Clip, Joint, Mesh, Model, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import compose, decompose, unit
from scenes import ROOT

ACROSS, AHEAD, UP = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
NEXT = {"upper_arm": "forearm", "forearm": "hand", "thigh": "shin", "shin": "foot"}


@pytest.fixture(scope="module")
def soldier():
    """With a clip that moves nothing, and `aim`."""
    mount_content([])
    aim = next(clip for clip in load_clips(content("models/clips/standing.glb")) if clip.name == "aim")
    return BoundClips(
        Skeleton(load_model(content("models/people/soldier.bam")).joints), [aim, Clip("", 0, [])]
    )


def degrees(one, other):
    return np.degrees(np.arccos(np.clip(unit(one) @ unit(other), -1, 1)))


def along(skeleton, pose, bone):
    """The way that a bone of a limb points."""
    following = f"{NEXT[bone[:-2]]}{bone[-2:]}"
    return pose[skeleton.index[following], :3, 3] - pose[skeleton.index[bone], :3, 3]


def check_rig(seed, folder, soldier):
    rig = Rig(seed)
    person = read_person(File.on_disk(rig.write(folder / f"{seed}.{'vrm' if 'vrm' in rig.style else 'glb'}")))
    certain = [role for role in rig.bones if role in PLACES and role != "hips"]
    certain = [role for role in certain if not role.startswith("index") or "ring_1_r" in certain]
    assert {role: person.bones.get(role) for role in certain} == {role: rig.names[role] for role in certain}
    assert (person.known_by == "its shape") == (rig.style == "nameless")

    skeleton = Skeleton(person.model.joints)
    bound = BoundClips(skeleton, fitted_clips(list(soldier.clips.values()), person.model.joints))

    def boxes_in(clip):
        pose = pose_at(bound, clip, 0.0)
        points = np.vstack([skinned(mesh, skeleton, pose) for mesh in person.model.meshes])
        return pose, dict(zip(rig.fleshy, points.reshape(-1, 8, 3), strict=True))

    pose, boxes = boxes_in("")
    assert 1.64 < boxes["head"][:, 2].max() < 1.91
    for side, sign in (("l", -1), ("r", 1)):
        foot = boxes[f"foot_{side}"]
        assert np.abs(foot[::2, 2]).max() < 0.012
        assert degrees(foot[2] - foot[0], AHEAD) < 8 and foot[:, 0].mean() * sign > 0
    hit_boxes = HitBoxes.of(skeleton, person.flesh)
    for role, zone in (("head", "head"), ("spine0", "torso"), ("shin_l", "leg"), ("forearm_r", "arm")):
        assert (
            hit_boxes.first_hit(pose, tuple(boxes[role].mean(0) + 3 * np.array(AHEAD)), (0.0, -1.0, 0.0), 5)[
                1
            ]
            == zone
        )

    (pose, boxes), ours = boxes_in("aim"), pose_at(soldier, "aim", 0.0)
    for bone in (bone for bone in LIMB_BONES if bone[:-2] in NEXT):
        assert degrees(boxes[bone][1] - boxes[bone][0], along(soldier.skeleton, ours, bone)) < 1, bone
    weapon = pose[skeleton.index["weapon"]]
    assert degrees(weapon[:3, 1], ours[soldier.skeleton.index["weapon"], :3, 1]) < 0.1
    assert np.linalg.norm(weapon[:3, 3] - boxes["hand_r"].mean(0)) < 0.08


@pytest.mark.parametrize("style", range(len(STYLES)), ids=STYLES)
def test_any_humanoid_stands_on_the_floor_and_aims_as_a_soldier_does(style, tmp_path, soldier):
    for seed in range(style, 3 * len(STYLES), len(STYLES)):
        check_rig(seed, tmp_path, soldier)


def check_clip(seed, folder, soldier):
    """He squats, points ahead with his left arm and turns his head to the left."""
    squat = {"thigh": 50, "shin": -100, "foot": 50}
    pose = {f"{bone}_{side}": turned(ACROSS, bend) for bone, bend in squat.items() for side in "lr"}
    pose |= {"upper_arm_l": turned(UP, -90), "head": turned(UP, 40)}
    path = Rig(seed).write(folder / f"squat{seed}.glb", [{}, pose], has_skin=bool(seed % 2))
    clips = load_clips(File.on_disk(path))
    assert [clip.name for clip in clips] == [f"squat{seed}", "mixamo.com"]
    skeleton = soldier.skeleton
    end = pose_at(BoundClips(skeleton, clips), "mixamo.com", 1.0)
    sine, cosine = np.sin(np.radians(50)), np.cos(np.radians(50))
    ways = {
        "upper_arm_l": AHEAD,
        "forearm_r": ACROSS,
        "thigh_l": (0, sine, -cosine),
        "shin_r": (0, -sine, -cosine),
    }
    assert max(degrees(along(skeleton, end, bone), way) for bone, way in ways.items()) < 1
    assert degrees(end[skeleton.index["head"], :3, 1], turned(UP, 40)[:3, 1]) < 1
    assert degrees(end[skeleton.index["foot_l"], :3, 2], UP) < 2


def test_any_humanoids_clip_moves_the_soldier_as_it_moved_its_own(tmp_path, soldier):
    for seed in range(100, 100 + 2 * len(STYLES)):
        check_clip(seed, tmp_path, soldier)


def test_our_skeleton_is_the_soldiers_and_no_shipped_person_is_rebuilt(soldier):
    skeleton = soldier.skeleton
    assert {name: PARENTS[name] for name in skeleton.names[1:]} == {
        name: skeleton.names[parent]
        for name, parent in zip(skeleton.names[1:], skeleton.parents[1:], strict=True)
    }
    assert np.allclose([PLACES[name] for name in skeleton.names], skeleton.rest[:, :3, 3], atol=1e-4)
    grip = next(each for each in soldier.clips["aim"].tracks if each.bone == "weapon")
    assert grip.values[0] == pytest.approx(WEAPON_IN_HAND, abs=1e-6)
    assert all(is_standard(load_model(file).joints) for file in content_files("models/people", ".bam"))


@pytest.mark.parametrize("is_nameless", [False, True])
def test_the_soldier_with_rolled_bones_aims_as_he_did(soldier, is_nameless):
    model, random = load_model(content("models/people/soldier.bam")), np.random.default_rng(1)
    rests = [compose(place, random.normal(size=4)) for place in soldier.skeleton.rest[:, :3, 3]] + [np.eye(4)]
    joints = [
        Joint(
            f"{n}" if is_nameless else joint.name,
            joint.parent,
            *decompose(np.linalg.inv(rests[joint.parent]) @ rests[n]),
        )
        for n, joint in enumerate(model.joints)
    ]
    rolled = Model(model.meshes, joints)
    assert not is_standard(joints)
    person = rebuilt(rolled, recognise(rolled)).model
    skeleton = Skeleton(person.joints)
    pose = pose_at(BoundClips(skeleton, fitted_clips([soldier.clips["aim"]], person.joints)), "aim", 0.0)
    wanted = skinned(model.meshes[0], soldier.skeleton, pose_at(soldier, "aim", 0.0))
    assert np.abs(skinned(person.meshes[0], skeleton, pose) - wanted).max() < 0.002


@pytest.mark.parametrize("style", ["mixamo", "nameless"])
def test_one_on_all_fours_is_no_person_whatever_its_bones_are_called(style, tmp_path):
    for seed in range(3):
        rig = Rig(seed, style)
        down, up = turned(ACROSS, -90), turned(ACROSS, 90)
        rig.pose = {"hips": down, "thigh_l": up, "thigh_r": up, "head": up}
        rig.pose |= {"upper_arm_l": turned(UP, -90), "upper_arm_r": turned(UP, 90)}
        with pytest.raises(NoPersonError, match="upright on two legs"):
            read_person(File.on_disk(rig.write(tmp_path / f"{seed}.glb")))


def test_check_says_what_it_recognised_and_what_is_missing(tmp_path, capsys):
    whole = Rig(7).write(tmp_path / "clips/idle.glb", [{}, {}])
    maimed = Rig(7).write(tmp_path / "maimed.glb", without=("hand_l", *FINGERS, "end", "palm"))
    assert main(["check", str(whole), str(maimed), "--config-dir", str(tmp_path)]) == 0
    said = capsys.readouterr().err
    assert "rig known by: Mixamo's names" in said and "forearm_r = mixamorig:RightForeArm" in said
    assert "the game's own clip 'idle' hides this one" in said
    assert "rig is no person: no bone is named like hand_l, and its shape" in said


def test_a_person_may_have_more_joints_than_can_be_drawn(tmp_path):
    def with_controls(file):
        first, nodes = len(file.json["nodes"]), file.json["nodes"]
        nodes += [{"name": f"MCH-{n}"} for n in range(300)]
        file.json["scenes"][0]["nodes"][:0] = file.list_skin(range(first, first + 300))

    rig = Rig(4)
    file = File.on_disk(rig.write(tmp_path / "rigify.glb", change=with_controls))
    person = read_person(file)
    last = person.model.meshes[-1].joints[-1, 0]
    assert person.model.joints[last].name == person.merged[rig.names[rig.fleshy[-1]]]
    assert inspect(file).errors == [] and inspect(file).facts["rig"]["known by"] == ["Rigify's names"]


@pytest.mark.parametrize("style", ["vrm0", "vrm1"])
def test_a_vrm_is_lit_and_blinks_by_its_own_table(style, tmp_path):
    def with_a_face(file):
        tree = file.json
        part = tree["meshes"][0]["primitives"][0]
        count = tree["accessors"][part["attributes"]["POSITION"]]["count"]
        part["targets"] = [{"POSITION": file.add(np.full((count, 3), size), "VEC3")} for size in (1, 2, 4)]
        part["material"] = file.list("materials", {"extensions": {"KHR_materials_unlit": {}}})
        node = next(number for number, each in enumerate(tree["nodes"]) if each.get("mesh") == 0)
        if style == "vrm0":
            binds = [{"mesh": 0, "index": index, "weight": 50} for index in (0, 2)]
            groups = [{"presetName": "blink", "binds": binds}, {"presetName": "a", "binds": binds[:1]}]
            tree["extensions"]["VRM"]["blendShapeMaster"] = {"blendShapeGroups": groups}
        else:
            binds = [{"node": node, "index": index, "weight": 0.5} for index in (0, 2)]
            presets = {"blink": {"morphTargetBinds": binds}, "aa": {"morphTargetBinds": binds[:1]}}
            tree["extensions"]["VRMC_vrm"]["expressions"] = {"preset": presets}

    person = read_person(File.on_disk(Rig(2, style).write(tmp_path / "avatar.vrm", change=with_a_face)))
    (mesh, *_), face = person.model.meshes, FaceRig.of(person.model)
    assert (person.known_by, person.model.warnings) == ("its VRM table", [])
    assert (mesh.pbr.unlit, mesh.pbr.metallic) == (False, 0)
    shifts = {morph.name: morph.positions for morph in mesh.morphs}
    for pose, times in (("blink", 2.5), ("aa", 0.5)):
        (name,) = face.weights({pose: 1.0})
        assert shifts[name] == pytest.approx(times * mesh.morphs[0].positions, rel=1e-4, abs=1e-6)


def test_few_triangles_do_not_stretch_a_thighs_hit_box_over_the_belly():
    points = np.float32([(0, 0, 0), (0.1, 0, 0), (0, 0.1, 1)])
    joints, weights = np.uint8([(0, 0, 0, 0)] * 2 + [(1, 0, 0, 0)]), np.float32([(1, 0, 0, 0)] * 3)
    mesh = Mesh(
        "", PbrMaterial(), points, points, points[:, :2], np.int32([(0, 1, 2)]), None, joints, weights
    )
    fine = refined(mesh)
    assert fine.positions[fine.triangles[(fine.joints[fine.triangles, 0] == 0).any(1)], 2].max() < 0.65


@pytest.mark.parametrize(
    ("name", "is_person"),
    [
        ("gltf/CesiumMan", True),
        ("more/gltf/RiggedFigure", True),
        ("more/gltf/CesiumMan_blender42", True),
        ("gltf/Fox", False),
    ],
)
def test_other_peoples_rigs_are_known_by_their_shapes(name, is_person):
    if not (path := ROOT.parent / f"shared/data/{name}.glb").exists():
        pytest.skip("there is no shared/data")
    with nullcontext() if is_person else pytest.raises(NoPersonError):
        person = read_person(File.on_disk(path))
        assert person.bones.keys() == {*NEEDED} - {"weapon"}
        places = Skeleton(person.model.joints)
        assert places.rest[places.index["toe_l"], 1, 3] > places.rest[places.index["foot_l"], 1, 3]
