"""The shipped clips, on the shipped soldier."""

import numpy as np
import pytest

from characters import limit_breaches, skinned, slides
from mozu.anim.pose_batch import pose_at
from mozu.core.content.mounts import content, mount_content
from mozu.formats.model_loader import load_model
from mozu.sim.angles import direction
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.characters import STAND_IN
from mozu.sim.definitions.clip_names import DEATHS, DIRECTIONS

GAITS = {"patrol": 0.0, "sprint": 0.0} | {
    f"{gait}_{way}": heading for gait in ("walk", "run", "crouch_walk") for way, heading in DIRECTIONS.items()
}


@pytest.fixture(scope="module")
def rig():
    mount_content()
    return load_catalog().characters.person(STAND_IN).build.rig


def frames_of(rig, name, per_second):
    times = np.arange(0, rig.clips[name].duration + 1e-6, 1 / per_second)
    return [dict(zip(rig.skeleton.names, pose_at(rig, name, time), strict=True)) for time in times]


def test_no_clip_bends_a_joint_the_wrong_way_or_too_far(rig):
    rest = dict(zip(rig.skeleton.names, rig.skeleton.rest, strict=True))
    breaches = {
        name: found
        for name, clip in rig.clips.items()
        for frame in frames_of(rig, name, 20 if clip.duration < 2.5 else 8)
        if (found := limit_breaches(frame, rest))
    }
    assert not breaches


@pytest.mark.parametrize("name", GAITS)
def test_a_gaits_own_stride_matches_its_speed(rig, name):
    speed = rig.clips[name].notes["speed"]
    moved = slides(frames_of(rig, name, 30), np.multiply(direction(GAITS[name]), speed / 30))
    assert len(moved) >= 7
    assert np.median(moved) * 30 < 0.04 * speed


def test_no_knee_or_elbow_jumps_between_frames_of_a_death(rig):
    hinges = [rig.skeleton.index[f"{bone}_{side}"] for bone in ("shin", "forearm") for side in "lr"]
    for name in DEATHS:
        times = np.arange(0, rig.clips[name].duration, 1 / 60)
        places = np.array([pose_at(rig, name, time)[hinges, :3, 3] for time in times])
        assert np.linalg.norm(np.diff(places, 2, axis=0), axis=2).max() < 0.15, name


def test_every_loop_ends_as_it_begins(rig):
    for name in (*GAITS, "idle", "ready", "aim", "crouch", "crouch_aim", "turn", "fall", "climb", "hand_run"):
        assert pose_at(rig, name, 0) == pytest.approx(pose_at(rig, name, np.inf), abs=0.01), name


def test_keys_are_sparse(rig):
    keys = sum(len(track.times) for clip in rig.clips.values() for track in clip.tracks)
    assert keys < 0.12 * sum(60 * clip.duration * len(rig.skeleton) for clip in rig.clips.values())


@pytest.mark.parametrize("name", DEATHS)
def test_a_death_never_sinks_and_ends_with_its_head_hands_and_feet_on_the_floor(rig, name):
    mesh, skeleton = load_model(content(STAND_IN)).meshes[0], rig.skeleton
    times = np.linspace(0, rig.clips[name].duration, 14)
    heights = [skinned(mesh, skeleton, pose_at(rig, name, time))[:, 2] for time in times]
    assert np.min(heights) > -0.06
    assert heights[-1].max() < 0.65
    owners = np.array(skeleton.names)[mesh.joints[np.arange(len(mesh.joints)), mesh.weights.argmax(1)]]
    for bones in (["head"], ["hand_l", "hand_r"], ["foot_l", "toe_l"], ["foot_r", "toe_r"]):
        assert heights[-1][np.isin(owners, bones)].min() < 0.08, bones
