import random
import shutil
from dataclasses import replace

import numpy as np
import panda3d.core as p3d
import pytest

from formats.samples import EGG, gradient, posed, saved, signpost
from mozu.core.content.files import File
from mozu.core.content.mounts import content, mount_content
from mozu.core.errors import ContentError
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import Model, TextureImage
from mozu.formats.model_loader import read_model
from mozu.formats.panda.writer import write_bam


def written(model, path):
    write_bam(model, path)
    return File.on_disk(path)


def loaded_by_panda(file):
    return p3d.NodePath(p3d.Loader.get_global_ptr().load_sync(file.filename, p3d.LoaderOptions.LF_no_cache))


def test_a_model_survives_the_round_trip(tmp_path):
    model = signpost(tmp_path)
    copy = read_model(written(model, tmp_path / "sign.bam"))
    (board,), (clip,), (marker,) = copy.meshes, copy.clips, copy.markers
    assert (board.name, board.pbr) == ("看板", model.meshes[0].pbr)
    for column in ("positions", "normals", "uvs", "triangles", "colors", "weights"):
        assert getattr(board, column) == pytest.approx(getattr(model.meshes[0], column), abs=1e-5)
    assert (clip.name, clip.duration, clip.events, clip.notes) == (
        "wave",
        1.5,
        [(0.5, "creak")],
        {"speed": 2},
    )
    assert posed(copy, clip, 0.6) == pytest.approx(posed(model, model.clips[0], 0.6), abs=1e-4)
    assert (marker.name, copy.joints[marker.joint].name) == ("muzzle", "post")
    assert (*marker.position, *marker.rotation) == pytest.approx((1, 2, 3, 0.6, 0, 0, 0.8), abs=1e-5)


def test_panda3d_plays_a_baked_clip_on_the_model_as_pview_does(tmp_path):
    model = signpost(tmp_path)
    scene = loaded_by_panda(written(replace(model, clips=[]), tmp_path / "sign.bam"))
    loaded_by_panda(
        written(Model(joints=model.joints, clips=model.clips), tmp_path / "wave.bam")
    ).reparent_to(scene)
    controls = p3d.AnimControlCollection()
    p3d.auto_bind(scene.node(), controls)
    controls.pose_all(36)
    scene.find("**/+Character").node().force_update()
    vertices = scene.find("**/+GeomNode").node().get_geom(0).get_animated_vertex_data(True)
    reader = p3d.GeomVertexReader(vertices, "vertex")
    points = np.array([tuple(reader.get_data3()) for _ in range(4)])
    assert points == pytest.approx(posed(model, model.clips[0], 0.6), abs=1e-4)


def test_a_skinned_model_has_the_same_bits_wherever_in_memory_its_joints_lie():
    dice, litter, readings = random.Random(1), [], set()
    for _ in range(12):
        litter = dice.sample(litter + [p3d.UserVertexTransform("") for _ in range(500)], len(litter) + 200)
        meshes = read_model(content("models/people/major.bam")).meshes
        readings.add(b"".join(mesh.positions.tobytes() + mesh.normals.tobytes() for mesh in meshes))
    assert len(readings) == 1


def test_a_file_of_clips_alone_gives_the_skeleton_that_they_imply(tmp_path):
    model = signpost(tmp_path)
    copy = read_model(written(Model(joints=model.joints, clips=model.clips), tmp_path / "wave.bam"))
    assert [(joint.name, joint.parent) for joint in copy.joints] == [("foot", -1), ("arm", 0), ("post", 0)]


def test_textures_are_found_after_the_folder_moves_and_in_a_zipped_mod(tmp_path):
    write_bam(signpost(tmp_path / "old/textures"), tmp_path / "old/models/sign.bam")
    (tmp_path / "old").rename(tmp_path / "new")
    texture = loaded_by_panda(File.on_disk(tmp_path / "new/models/sign.bam")).find_texture("paint")
    assert texture.get_x_size() == 16
    shutil.make_archive(tmp_path / "mod", "zip", tmp_path / "new")
    mount_content([tmp_path / "mod.zip"])
    assert read_model(content("models/sign.bam")).meshes[0].pbr.color_map.file == content(
        "textures/paint.png"
    )


def test_an_embedded_picture_stays_embedded(tmp_path):
    model = signpost(tmp_path)
    picture = TextureImage(File("/gone.glb"), encode_png(gradient(8, 32)))
    model.meshes[0].pbr = replace(model.meshes[0].pbr, color_map=picture)
    copy = read_model(written(model, tmp_path / "sign.bam"))
    assert (read_image(copy.meshes[0].pbr.color_map) == gradient(8, 32)).all()


def test_a_missing_texture_is_a_warning(tmp_path):
    file = written(signpost(tmp_path), tmp_path / "sign.bam")
    (tmp_path / "bumps.png").unlink()
    assert read_model(file).warnings == [f"{file}: the texture 'bumps.png' is missing"]


@pytest.mark.parametrize("through_bam", [False, True])
def test_a_y_up_egg_and_panda3ds_own_bam_of_it_stand_upright(tmp_path, through_bam):
    texture = saved(tmp_path / "brick.png", encode_png(gradient()))
    file = saved(tmp_path / "sign.egg", EGG.replace("<BFace> { 1 }", "") if through_bam else EGG)
    if through_bam:
        scene, file = loaded_by_panda(file), File.on_disk(tmp_path / "sign.bam")
        scene.write_bam_file(file.filename)
    model = read_model(file)
    (sign,) = model.meshes
    assert model.bounds() == pytest.approx(np.array([[0, 0, 0], [1, 0, 2]]), abs=1e-6)
    assert sign.normals == pytest.approx(np.array([[0, -1, 0]] * 4), abs=1e-6)
    assert (sign.pbr.color_map.file, sign.pbr.two_sided) == (texture, not through_bam)
    assert sorted(sign.colors.tolist()) == [[0, 255, 0, 255]] * 3 + [[255, 0, 0, 255]]
    assert through_bam or model.markers[0].position == pytest.approx((1, -3, 2))


def test_a_mistake_in_an_egg_gets_its_line(tmp_path):
    with pytest.raises(ContentError, match=r"sign\.egg:9: syntax error"):
        read_model(saved(tmp_path / "sign.egg", EGG.replace("<Group> sign", "<Gruop> sign")))


def test_a_cut_bam_is_named_and_the_next_file_still_loads(tmp_path):
    whole = written(signpost(tmp_path), tmp_path / "sign.bam")
    with pytest.raises(ContentError, match=r"cut\.bam: this file is cut short"):
        read_model(saved(tmp_path / "cut.bam", whole.read()[:-30]))
    assert read_model(whole).triangle_count == 2
