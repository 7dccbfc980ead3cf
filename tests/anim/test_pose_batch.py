import numpy as np
import pytest

from mozu.anim.attachment import Attachment
from mozu.anim.constraints import AimBend, FlinchBend, HandReach
from mozu.anim.mixer import Mixer
from mozu.anim.pose_batch import PoseBatch, pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.files import File
from mozu.formats.model import Clip, Joint, Track
from mozu.formats.model_loader import read_model
from mozu.formats.transforms import compose, sample
from mozu.geometry.quaternions import from_angles

ARM = [
    Joint("root", -1),
    Joint("upper", 0, (0, 0, 1)),
    Joint("lower", 1, (0, 1, 0)),
    Joint("hand", 2, (0, 1, 0.2)),
]
ROOT, UPPER, LOWER, HAND = range(4)


def turning(bone, keys, stepped=False):
    turns = [from_angles(heading, 0, 0) for heading in keys.values()]
    return Track(bone, "rotation", np.float32(list(keys)), np.float32(turns), stepped)


def heading(pose, joint):
    return pytest.approx(np.degrees(np.arctan2(pose[joint, 1, 0], pose[joint, 0, 0])), abs=1e-3)


@pytest.fixture
def rig():
    steps = [(0.0, "left"), (0.5, "right"), (1.0, "end")]
    return Rig(
        Skeleton(ARM),
        [
            Clip("sweep", 1.0, [turning("upper", {0.2: 0, 0.4: 100, 1.0: 40})], steps),
            Clip("behind", 1.0, [turning("upper", {0: 170, 1: -150})]),
            Clip("stepping", 1.0, [turning("upper", {0: 10, 0.5: 50}, stepped=True)]),
            Clip("left", 1.0, [turning("root", {0: 40}), turning("lower", {0: 20}), turning("tail", {0: 9})]),
            Clip("right", 1.0, [turning("root", {0: -40}), turning("lower", {0: -60})]),
            Clip("nudge", 1.0, [turning("root", {0: 70, 1: 80})]),
        ],
    )


@pytest.mark.parametrize(("seconds", "degrees"), [(0, 0), (0.25, 25), (0.4, 100), (0.7, 70), (9, 40)])
def test_sparse_keys_are_joined_at_an_even_pace_and_held_at_both_ends(rig, seconds, degrees):
    assert degrees == heading(pose_at(rig, "sweep", seconds), UPPER)


def test_keys_are_joined_the_shorter_way_round(rig):
    assert heading(pose_at(rig, "behind", 0.5), UPPER) == -170


def test_a_stepped_track_holds_each_key_until_the_next(rig):
    assert [heading(pose_at(rig, "stepping", seconds), UPPER) for seconds in (0.49, 0.5)] == [10, 50]


def test_a_clip_binds_by_name_whatever_the_order_of_the_bones(rig):
    other = Rig(Skeleton([Joint("lower", -1), Joint("spare", -1), Joint("root", -1)]), rig.clips.values())
    pose = pose_at(other, "left", 0)
    assert [heading(pose, joint) for joint in range(3)] == [20, 0, 40]


def test_a_layer_moves_the_pose_by_its_weight_and_only_within_its_mask(rig):
    rows = PoseBatch(rig).begin()
    rows.blend("left", 0)
    rows.blend("right", 0, 0.25, rig.mask("upper"))
    pose = rows.solve()[0]
    assert (heading(pose, ROOT), heading(pose, LOWER)) == (40, 40 + 0)


def test_a_steady_mask_faces_as_its_clip_does_however_the_base_is_turned(rig):
    rows = PoseBatch(rig).begin()
    rows.blend("left", 0)
    rows.blend("right", 0, 1.0, rig.mask("upper", steady="lower"))
    pose = rows.solve()[0]
    assert (heading(pose, ROOT), heading(pose, LOWER)) == (40, -100)


def test_an_additive_layer_adds_what_has_changed_since_its_first_frame(rig):
    rows = PoseBatch(rig).begin()
    rows.blend("left", 0)
    rows.overlay("nudge", 1.0, 0.5)
    assert heading(rows.solve()[0], ROOT) == 45


def test_characters_in_one_call_are_posed_as_each_would_be_alone(rig):
    rows = PoseBatch(rig)
    for name in rig.clips:
        rows.begin().blend(name, 0.3)
    assert np.array_equal(rows.solve(), [pose_at(rig, name, 0.3) for name in rig.clips])


def shown(rig, mixer):
    rows = PoseBatch(rig).begin()
    mixer.fill(rows)
    return rows.solve()[0]


def test_a_cross_fade_is_half_way_at_half_time_and_then_forgets_the_old_clip(rig):
    mixer = Mixer()
    mixer.play("left", 0)
    mixer.play("right", 0.4)
    assert heading(shown(rig, mixer), ROOT) == 40
    mixer.advance(rig, 0.2)
    assert heading(shown(rig, mixer), ROOT) == 0
    mixer.advance(rig, 0.2)
    assert heading(shown(rig, mixer), ROOT) == -40
    assert len(mixer.playbacks) == 1


def test_interrupting_or_stopping_a_cross_fade_makes_no_jump(rig):
    mixer = Mixer()
    mixer.play("left", 0)
    mixer.play("right", 0.4)
    mixer.advance(rig, 0.1)
    before = shown(rig, mixer)
    mixer.play("nudge", 0.4)
    mixer.stop(0.2)
    assert shown(rig, mixer) == pytest.approx(before)
    mixer.advance(rig, 0.2)
    assert not mixer.playbacks


@pytest.mark.parametrize("steps", [1, 7, 144])
def test_each_event_fires_once_a_lap_and_in_order_at_any_step(rig, steps):
    looping, once = Mixer(), Mixer()
    looping.play("sweep", looping=True)
    once.play("sweep")
    heard = [
        [name for _ in range(steps) for name in mixer.advance(rig, 2.4 / steps)] for mixer in (looping, once)
    ]
    assert heard == [["left", "right", "end"] * 2 + ["left"], ["left", "right", "end"]]


def test_a_mixer_is_plain_data(rig):
    mixer = Mixer()
    mixer.play("sweep", looping=True)
    mixer.advance(rig, 0.1)
    assert unpack(pack(mixer), Mixer) == mixer


def test_an_aim_bend_shared_along_a_chain_adds_up_to_the_aim(rig):
    rows = PoseBatch(rig).begin()
    AimBend(rig.skeleton, {"root": 0.2, "upper": 0.3, "lower": 0.5}).fill(rows, 35, 50)
    assert rows.solve()[0, HAND, :3, :3] == pytest.approx(compose((0, 0, 0), from_angles(35, 50, 0))[:3, :3])


@pytest.mark.parametrize("target", [(0.5, 1.0, 1.4), (-1.2, -0.3, 0.2), (0.0, 0.3, 1.0)])
def test_a_hand_reaches_its_point_without_stretching_or_turning(rig, target):
    rows = PoseBatch(rig).begin()
    HandReach(rig.skeleton, "hand", fist=(0, 0.1, 0)).fill(rows, target)
    pose = rows.solve()[0]
    assert (pose[HAND] @ (0, 0.1, 0, 1))[:3] == pytest.approx(target)
    assert pose[HAND, :3, :3] == pytest.approx(np.eye(3))
    assert np.linalg.norm(pose[LOWER, :3, 3] - pose[UPPER, :3, 3]) == pytest.approx(1)


def test_a_hand_points_towards_what_it_cannot_reach(rig):
    rows = PoseBatch(rig).begin()
    HandReach(rig.skeleton, "hand", fist=(0, 0, 0)).fill(rows, (50, 0, 1))
    assert rows.solve()[0, HAND, :3, 3] == pytest.approx((2.02, 0, 1), abs=0.01)


def test_a_flinch_leans_away_from_the_hit_and_comes_back(rig):
    rows, flinch = PoseBatch(rig), FlinchBend(rig.skeleton, {"root": 1.0})
    for seconds in (0.0, 0.06, FlinchBend.SECONDS):
        flinch.fill(rows.begin(), push_heading=90, degrees=30, seconds=seconds)
    assert rows.solve()[:, UPPER, 0, 3] == pytest.approx((0, -0.5, 0), abs=1e-3)


def test_taking_a_thing_up_and_letting_it_go_keep_its_place_turn_and_scale(rig):
    lying = compose((4000, 2, 0), from_angles(20, 0, 90), (1, 2, 3))
    holder = compose((4001, 2, 0), from_angles(70, 0, 0), (0.5, 0.5, 0.5))
    before, after = pose_at(rig, "left", 0), pose_at(rig, "right", 0)
    thing = Attachment(lying)
    thing.attach(HAND, holder, before)
    assert thing.in_world(holder, before) == pytest.approx(lying, abs=1e-9)
    carried = thing.in_world(holder, after)
    assert not np.allclose(carried, lying)
    thing.detach(holder, after)
    assert np.array_equal(thing.in_world(np.eye(4), before), carried)


@pytest.mark.parametrize("name", ["Fox", "CesiumMan", "RiggedSimple"])
def test_other_peoples_models_are_posed_as_a_plain_matrix_product_has_it(public_data, name):
    model = read_model(File.on_disk(public_data / "gltf" / f"{name}.glb"))
    rig = Rig(Skeleton(model.joints), model.clips)
    for clip in model.clips:
        seconds = clip.duration * 0.37
        keyed = {(track.bone, track.channel): sample(track, np.array([seconds]))[0] for track in clip.tracks}
        expected = []
        for joint in model.joints:
            parts = ("translation", "rotation", "scale")
            local = compose(*(keyed.get((joint.name, part), getattr(joint, part)) for part in parts))
            expected.append(local if joint.parent < 0 else expected[joint.parent] @ local)
        assert pose_at(rig, clip.name, seconds) == pytest.approx(np.array(expected), abs=1e-3)
        assert not np.allclose(expected, rig.skeleton.rest, atol=0.01)
