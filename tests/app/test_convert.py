import numpy as np
import panda3d.core as p3d
import pytest

from formats.samples import MQX, OBJ, gradient, saved, signpost
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.app.cli import main
from mozu.app.tools.convert import soldier_skeleton
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import encode_png
from mozu.formats.model_loader import read_model
from scenes import write_level

BONES = '"背骨" = "spine"\n"腰" = "hips"\n'


def converted(source, target, *options):
    assert main(["convert", str(source), str(target), *map(str, options)]) == 0
    return File.on_disk(target)


@pytest.fixture
def bow(tmp_path):
    """Keynote motion in which the spine turns a quarter forward, as clips for our skeleton."""
    motion, bones = saved(tmp_path / "guard.mqx", MQX), saved(tmp_path / "bones.toml", BONES)
    return converted(motion, tmp_path / "guard.glb", "--bones", bones)


def head_when_bowed(skeleton):
    spine, head = (skeleton.rest[skeleton.index[name], :3, 3] for name in ("spine", "head"))
    x, y, z = head - spine
    return spine + np.array([x, z, -y])


def test_keynote_motion_keeps_its_names_and_times(tmp_path):
    clips = read_model(converted(saved(tmp_path / "guard.mqx", MQX), tmp_path / "guard.glb")).clips
    keys = [(clip.name, track.bone, track.times.tolist()) for clip in clips for track in clip.tracks]
    assert keys == [("お辞儀", "背骨", [0, 1.5]), ("turn", "腰", [0.5])]


def test_converted_keynote_motion_plays_on_our_soldier(bow):
    skeleton = Skeleton(soldier_skeleton())
    pose = pose_at(Rig(skeleton, read_model(bow).clips), "お辞儀", 1.5)
    assert pose[skeleton.index["head"], :3, 3] == pytest.approx(head_when_bowed(skeleton), abs=1e-4)


def test_panda3d_plays_a_baked_clip_on_our_soldier(bow, tmp_path):
    scene = p3d.NodePath("scene")
    for file in (content("models/people/soldier.bam"), converted(bow, tmp_path / "guard.bam")):
        scene.attach_new_node(
            p3d.Loader.get_global_ptr().load_sync(file.filename, p3d.LoaderOptions.LF_no_cache)
        )
    scene.find("**/turn").remove_node()
    p3d.auto_bind(scene.node(), controls := p3d.AnimControlCollection())
    controls.pose_all(controls.get_anim(0).get_num_frames() - 1)
    character = scene.find("**/+Character").node()
    character.force_update()
    character.find_joint("head").get_net_transform(head := p3d.LMatrix4())
    assert tuple(head.get_row3(3)) == pytest.approx(head_when_bowed(Skeleton(soldier_skeleton())), abs=1e-4)


def test_a_models_bones_are_renamed_and_slips_in_the_map_are_named(tmp_path, capsys):
    model = signpost(tmp_path)
    model.joints[0].name = "foot.L"
    source = saved(tmp_path / "sign.glb", write_glb(model))
    bones = saved(tmp_path / "bones.toml", "[bones]\nfoot.L = 'foot_l'\npost = 'spien'")
    copy = read_model(converted(source, tmp_path / "ours.glb", "--bones", bones))
    assert ([joint.name for joint in copy.joints], copy.triangle_count) == (["foot_l", "spien", "arm"], 2)
    messages = capsys.readouterr().err
    assert "did you mean 'spine'" in messages
    assert "not renamed: arm" in messages


def test_an_obj_and_a_level_become_bams(tmp_path):
    assert read_model(converted(saved(tmp_path / "a.obj", OBJ), tmp_path / "new/a.bam")).triangle_count == 3
    level = read_model(converted(write_level(tmp_path), tmp_path / "room.bam"))
    assert level.meshes and all(mesh.pbr.color_map for mesh in level.meshes)


@pytest.mark.parametrize(("name", "code"), [("wall", b"DXT1"), ("wall_normal", b"ATI2")])
def test_a_normal_map_is_known_by_its_name(tmp_path, name, code):
    source = saved(tmp_path / f"{name}.png", encode_png(gradient()))
    assert converted(source, tmp_path / f"{name}.dds").read()[84:88] == code


@pytest.mark.parametrize(
    ("source", "text", "bones", "cause"),
    [
        ("a.obj", "v 1 2", "", "a.obj:1: this line has too few numbers"),
        ("a.png", "", "", "'a.png' cannot become 'old.glb'"),
        ("a.mqx", MQX, BONES.replace("hips", "spine"), "2 bones would be named 'spine'"),
    ],
    ids=["broken", "wrong kind", "clashing bones"],
)
def test_a_failure_leaves_the_old_target_as_it_was(tmp_path, capsys, source, text, bones, cause):
    files = (
        saved(tmp_path / source, text),
        saved(tmp_path / "old.glb", "old"),
        saved(tmp_path / "b.toml", bones),
    )
    assert main(["convert", str(files[0]), str(files[1]), "--bones", str(files[2])]) == 2
    assert cause in capsys.readouterr().err
    assert files[1].read() == b"old"


def test_a_target_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "a.bam").mkdir()
    assert main(["convert", str(saved(tmp_path / "a.obj", OBJ)), str(tmp_path / "a.bam")]) == 1
    assert "a.bam cannot be written" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.bam", "a.obj"]
