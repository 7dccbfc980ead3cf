import wave
from dataclasses import replace

import numpy as np
import pytest

from formats.samples import saved
from formats.test_morph_targets import sheet
from mozu.anim.skeleton import Skeleton
from mozu.app.tools.check import inspect
from mozu.client.faces.face import MOST_HEAD_TURN, Face, Mien
from mozu.client.faces.lip_sync import RATE, shapes_at, track_of_recording, track_of_text
from mozu.client.faces.rig import LOOKS, POSES, FaceRig
from mozu.client.model_viewer.subjects import ModelSubject
from mozu.client.render.instances import Instance
from mozu.client.render.model_geometry import ModelGeometry
from mozu.core.content.files import File
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Clip, Joint, Model, MorphTrack
from mozu.level.simplify import LodModel
from mozu.sim.events import Callout
from mozu.sim.state.story import EXPRESSIONS
from scenes import Player, box, write_level

FLOOR = box((-6, -6, -1), (6, 6, 0))
FORMANTS = {"aa": (800, 1200), "ee": (280, 2300), "oo": (310, 750)}
LINE = """
    game.spawn("npc_friend", 0, 1.8, 0, { name = "vera", heading = 180, weapon = "none" })
    game.direct("vera")
    game.wait(0.2)
    game.say("vera", "vowels", { seconds = 3, expression = "%s", gesture = "talk" })
"""


def with_targets(*names, joints=()):
    mesh = sheet(4)
    return Model([replace(mesh, morphs=[replace(mesh.morphs[1], name=each) for each in names])], list(joints))


def record_vowels(path, level=1.0, pitch=120, rate=16000):
    """Each for 0.3 s, from 0.2, 0.7 and 1.2 s."""
    times, hertz = np.arange(round(0.3 * rate)) / rate, np.arange(pitch, 4000, pitch)
    sounds = []
    for formants in FORMANTS.values():
        gains = sum(1 / (1 + ((hertz - each) / 90) ** 2) for each in formants)
        sounds += [np.zeros(round(0.2 * rate)), gains @ np.sin(2 * np.pi * np.outer(hertz, times))]
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes((np.concatenate(sounds) * 5000 * level).astype("<i2").tobytes())
    return File.on_disk(path)


@pytest.mark.parametrize(
    ("convention", "mouth", "lids"),
    [
        ("ARKit", "jawOpen", ["eyeBlinkLeft", "eyeBlinkRight"]),
        ("ARKit", "blendShape1.jawOpen", ["eyeBlink_L", "eyeBlink_R"]),
        ("ARKit", "AK_25_JawOpen", ["AK_09_EyeBlinkLeft", "AK_10_EyeBlinkRight"]),
        ("Oculus", "viseme_aa", ["eyesClosed"]),
        ("VRoid", "Face.M_F00_000_00_Fcl_MTH_A", ["Fcl_EYE_Close"]),
        ("VRM 1", "aa", ["blink"]),
        ("VRM 0", "A", ["Blink_L", "Blink_R"]),
    ],
)
def test_other_peoples_targets_are_known_by_their_names(convention, mouth, lids):
    rig = FaceRig.of(with_targets("Plan_A", mouth, *lids, "Fcl_EYE_Close_L"))
    assert rig.conventions[0] == convention
    assert list(rig.weights({"aa": 1})) == [mouth]
    assert rig.weights({"blink": 0.5}) == dict.fromkeys(lids, 0.5)


def test_check_says_what_a_face_can_do_and_nothing_of_a_model_with_none(tmp_path):
    def facts(*names):
        (tmp_path / "head.glb").write_bytes(write_glb(with_targets(*names)))
        return inspect(File.on_disk(tmp_path / "head.glb")).facts

    assert facts("dent")["morphs"] == 1 and "face" not in facts("dent")
    face = facts("viseme_aa", "eyesClosed")["face"]
    assert (face["conventions"], face["poses"]) == (["Oculus", "Ready Player Me"], ["aa", "blink"])
    assert "smile" in face["lacks"]
    assert set(EXPRESSIONS) - set(POSES) == {"neutral"}


@pytest.mark.parametrize("bone", ["LeftEye", "eye.L", "J_Adj_L_FaceEye", "mixamorig:RightEye"])
def test_an_eye_bone_turns_to_what_is_looked_at_and_the_head_follows_a_little(bone):
    joints = [Joint("head", -1, (0, 0, 1.6)), Joint(bone, 0, (0, 0.07, 0.047)), Joint("LeftEyebrow", 0)]
    rig = FaceRig.of(with_targets("eyeLookUpLeft", joints=joints))
    assert rig.eye_bones == [1] and not set(LOOKS) & set(rig.poses)
    skin = np.tile(np.eye(4, dtype=np.float32), (3, 1, 1))
    Face(rig, Skeleton(joints)).animate(Mien(0, np.array([-1, 1.8, 1.647]), True), np.eye(4), skin, 0.0)
    head, eye, _ = np.degrees(np.arctan2(-skin[:, 0, 1], skin[:, 1, 1]))
    assert (head, eye) == (pytest.approx(MOST_HEAD_TURN, abs=0.1), pytest.approx(30, abs=3))


def test_a_face_blinks_briefly_every_few_seconds_and_its_eyes_never_rest():
    joints = [Joint("head", -1)]
    face, poses = Face(FaceRig.of(with_targets("eyesClosed")), Skeleton(joints)), []
    for time in np.arange(0, 20, 1 / 30).tolist():
        face.animate(Mien(7), np.eye(4), np.eye(4, dtype=np.float32)[None], time)
        poses.append((face.pose["blink"], face.pose["look_left"] - face.pose["look_right"]))
    blinks, looks = np.transpose(poses)
    assert 5 <= np.count_nonzero(np.diff((blinks > 0.9).astype(int)) == 1) <= 7 and blinks.mean() < 0.06
    assert np.ptp(looks) > 0.2 and np.median(np.abs(np.diff(looks))) < 1e-3


@pytest.mark.parametrize(("level", "pitch", "rate"), [(1, 120, 16000), (0.05, 210, 44100)])
def test_the_mouth_takes_the_shape_of_each_vowel_and_shuts_between(tmp_path, level, pitch, rate):
    track = track_of_recording(record_vowels(tmp_path / "line.wav", level, pitch, rate))
    for shape, seconds in enumerate((0.33, 0.83, 1.33)):
        assert np.argmax(shapes_at(track, seconds)) == shape and max(shapes_at(track, seconds)) > 0.45
        assert max(shapes_at(track, seconds - 0.25)) < 0.05
    assert shapes_at(track, 2) == shapes_at(track, -1) == [0, 0, 0]
    assert not track_of_recording(record_vowels(tmp_path / "silence.wav", 0)).max() > 0.01


@pytest.mark.parametrize("text", ["Ma see too", "まシつ"])
def test_with_no_recording_the_mouth_follows_the_syllables(text):
    track = track_of_text(text, 5)
    assert [np.argmax(shapes_at(track, (beat + 0.5) * 0.17)) for beat in range(3)] == [0, 1, 2]
    assert len(track_of_text(text * 50, 2)) <= 2 * RATE and not len(track_of_text("", 2))


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_speaker_is_seen_to_say_a_mods_recording_to_wince_and_to_die(watch, tmp_path, pipeline):
    record_vowels(tmp_path / "mod/sounds/voice/en-US/vowels.wav")
    (tmp_path / "level.lua").write_text(LINE % "neutral")
    game = watch(floor=FLOOR, mods=[tmp_path / "mod"], settings=[f"r_pipeline={pipeline}"])
    layers = game.game.frontend.layers

    def dark_about_the_mouth(commands):
        picture = game.picture(commands)
        row, column = game.pixel_of((0, 1.71, 1.54))
        red = picture[row - 9 : row + 9, column - 12 : column + 12, 0]
        return np.count_nonzero(red < 0.55 * np.median(red))

    shut, wide_open = dark_about_the_mouth("wait 18"), dark_about_the_mouth("wait 15")
    face = layers["characters"].face_of(1)
    assert wide_open > shut + 15 and face.pose["aa"] > 0.6
    assert max(face.pose[look] for look in LOOKS) < 0.5
    game.picture("lua \"game.hurt('vera', 5)\"; wait 6")
    assert face.pose["wince"] > 0.8
    game.picture("lua \"game.hurt('vera', 5000)\"; wait 32")
    assert face.pose["blink"] == 1


def test_an_expression_is_saved_with_its_line_and_showing_it_changes_nothing(watch, tmp_path):
    (tmp_path / "level.lua").write_text(LINE % "smile")
    game = watch(floor=FLOOR)
    shown = game.run("wait 20; save line; load line; wait 25; dump hash")
    assert game.game.frontend.layers["characters"].face_of(1).pose["smile"] > 0.8
    unseen = Player(write_level(tmp_path, floor=FLOOR), tmp_path / "other")
    assert unseen.run("wait 45; dump hash") == shown[-1:]
    unseen.game.close()


def test_an_unknown_expression_is_an_error_that_lists_the_known(play, tmp_path, caplog):
    (tmp_path / "level.lua").write_text(LINE % "grin")
    play(floor=FLOOR).run("wait 20", may_fail=True)
    assert "level.lua:5" in caplog.text and "no expression 'grin'; there are neutral, smile" in caplog.text


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_the_viewer_plays_a_target_on_one_copy_of_a_model_and_not_on_another(watch, pipeline):
    game = watch(floor=FLOOR, settings=[f"r_pipeline={pipeline}"])
    mesh = sheet(4)
    mesh.morphs[1] = replace(
        mesh.morphs[1], vertices=np.int32([15]), positions=np.float32([[0, 0, 1.5]]), normals=None
    )
    mesh.pbr = replace(mesh.pbr, color=(1, 0, 0, 1), two_sided=True)
    lift = Clip("lift", 1, [], morph_tracks=[MorphTrack("east", np.float32([0, 1]), np.float32([0, 1]))])
    shape = ModelGeometry.of(LodModel(Model([mesh]), []))
    subject, other = ModelSubject(game.scene, shape, [lift]), game.scene.models.add(shape)
    other.put((-2, -0.5, 0.01), 0, 0)
    assert [clip.name for clip in subject.clips] == ["lift", "morph:west.bump", "morph:east"]

    def reddened(seconds):
        subject.pose(lift, seconds)
        picture = game.picture("setpos 0 -4 0; setang 0 -15")
        colors = [game.color_at(picture, (x, 0.36, 0.45), 0) for x in (0.4, -1.1)]
        return [red > 2 * green for red, green, _ in colors]

    assert [reddened(0), reddened(1), reddened(0)] == [[False, False], [True, False], [False, False]]


def test_each_place_in_the_squad_has_its_own_face(play):
    game = play(floor=FLOOR)
    game.run("spawn npc_squadmate 1 2 0; spawn npc_squadmate 2 2 0; spawn npc_squadmate 3 2 0; wait 30")
    faces = {each.mate.slot: each.model for each in game.sim.state.creatures[1:]}
    assert [faces[slot] for slot in range(3)] == game.sim.catalog.enemies["npc_squadmate"].models


def test_a_call_out_moves_its_callers_mouth_and_a_mods_clip_covers_that(watch, tmp_path, monkeypatch):
    yawn = Clip("yawn", 2, [], morph_tracks=[MorphTrack("jawOpen", np.float32([0, 2]), np.float32([1, 1]))])
    saved(tmp_path / "mod/models/clips/yawn.glb", write_glb(Model(joints=[Joint("head", -1)], clips=[yawn])))
    game = watch(floor=FLOOR, mods=[tmp_path / "mod"], settings=["r_pipeline=fixed"])
    game.run("spawn npc_doctor 0 2 0; wait 2")
    jaws, doctor = [], game.sim.state.creatures[1]
    monkeypatch.setattr(Instance, "morph", lambda _, weights: jaws.append(weights.get("jawOpen", 0)))
    game.run("wait 3")
    game.sim.emit(Callout(doctor.name, 1, "Aha", (0, 2, 1.6), doctor.team, doctor.id))
    assert not any(jaws)
    game.run("wait 8")
    assert 0.3 < max(jaws) < 0.7
    game.run(f"perform {doctor.name} yawn; wait 15")
    assert jaws[-1] == 1
