import numpy as np
import panda3d.core as p3d
import pytest

from formats.samples import saved
from formats.test_gltf import SQUARE, Gltf
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.gltf import morphs as limits
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Clip, Joint, Mesh, Model, MorphTrack, PbrMaterial
from mozu.formats.model_loader import read_model
from mozu.formats.morphs import dense_shifts, rest_weights, sparse_morph, weights_at
from mozu.formats.panda.writer import write_bam
from mozu.formats.skinning import skinned_to_joint
from mozu.level.simplify import coarser_levels

RAISED = [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 2, 0]]


def morphing(**mesh):
    gltf = Gltf()
    gltf.primitive["targets"] = [{"POSITION": gltf.accessor(rows)} for rows in (RAISED, [[1, 0, 0]] * 4)]
    gltf["meshes"][0].update({"extras": {"targetNames": ["raise", "slide"]}}, **mesh)
    return gltf


def animate(gltf, times, weights, node=0, **sampler):
    sampler |= {"input": gltf.accessor(times), "output": gltf.accessor(weights)}
    channel = {"sampler": 0, "target": {"node": node, "path": "weights"}}
    gltf["animations"] = [{"samplers": [sampler], "channels": [channel]}]


def at(mesh, **weights):
    """Its vertices."""
    shifts = [
        (weights.get(each.name, each.weight) - each.weight) * dense_shifts(each, len(mesh.positions))[0]
        for each in mesh.morphs
    ]
    return mesh.positions + sum(shifts)


def corners(mesh, **weights):
    """Its triangles, in an order that no file format changes."""
    rows = at(mesh, **weights)[mesh.triangles].reshape(-1, 9).astype(float)
    return rows[np.lexsort(mesh.positions[mesh.triangles].reshape(-1, 9).T.round(4))]


def sheet(side=24):
    """Flat, with a bump to be raised at each end."""
    x, y = (np.indices((side, side)).reshape(2, -1) / (side - 1)).astype(np.float32)
    cells = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
    triangles = (cells + np.array([[0, side, 1], [1, side, side + 1]])).reshape(-1, 3).astype(np.int32)
    up = np.tile(np.float32([0, 0, 1]), (len(x), 1))
    mesh = Mesh(
        "sheet", PbrMaterial(), np.column_stack([x, y, 0 * x]), up, np.column_stack([x, y]), triangles
    )
    for name, centre, weight in (("west.bump", 0.2, 0.25), ("east", 0.8, 0.0)):
        height = np.maximum(0.2 - np.hypot(x - centre, y - 0.5), 0)[:, None]
        mesh.morphs.append(sparse_morph(name, up * height, None if weight else height * (1, 0, 0), weight))
        mesh.positions = (mesh.positions + weight * up * height).astype(np.float32)
    return mesh


def played(*joints):
    tracks = [
        MorphTrack("east", np.float32([0, 1]), np.float32([0, 1])),
        MorphTrack("west.bump", np.float32([0, 0.5]), np.float32([1, 0.5]), stepped=True),
        MorphTrack("elsewhere", np.float32([0, 1]), np.float32([1, 0])),
    ]
    mesh = skinned_to_joint(sheet(), len(joints) - 1)
    return Model([mesh], list(joints), clips=[Clip("heave", 1.0, [], morph_tracks=tracks)])


def test_targets_are_named_weighted_and_carried_into_game_space_with_their_node(tmp_path):
    gltf = morphing(weights=[0.5, 0])
    gltf["nodes"][0]["scale"] = [3, 3, 3]
    model = gltf.read(tmp_path)
    (mesh,) = model.meshes
    assert rest_weights(model.meshes) == {"raise": 0.5, "slide": 0} and not model.warnings
    assert mesh.positions.max(0) == pytest.approx((3, 0, 6))
    assert at(mesh, **{"raise": 0}, slide=1).max(0) == pytest.approx((6, 0, 3))
    assert at(mesh, **{"raise": 1}).max(0) == pytest.approx((3, 0, 9))


def test_a_sparse_target_stores_only_what_it_moves_however_many_there_are(tmp_path):
    gltf = Gltf()
    gltf.primitive["attributes"]["POSITION"] = gltf.accessor(SQUARE * 1500)
    gltf.primitive["indices"] = gltf.accessor([0, 1, 2, 3], 5121)
    gltf.primitive["attributes"]["NORMAL"] = gltf.accessor([[0, 0, 1]] * 6000)
    indices = {"bufferView": gltf.view(b"\3"), "componentType": 5121}
    sparse = {
        "count": 1,
        "indices": indices,
        "values": {"bufferView": gltf.view(np.float32([0, 2, 0]).tobytes())},
    }
    gltf["accessors"].append({"count": 6000, "type": "VEC3", "sparse": sparse})
    gltf.primitive["targets"] = [{"POSITION": len(gltf["accessors"]) - 1}] * 200
    gltf.primitive["extras"] = {"targetNames": ["first"]}
    morphs = gltf.read(tmp_path).meshes[0].morphs
    assert [each.name for each in morphs[:2]] == ["first", "node0_1"] and len(morphs) == 200
    assert (morphs[-1].vertices.tolist(), morphs[-1].positions.tolist()) == ([3], [[0, 0, 2]])


@pytest.mark.parametrize(
    ("interpolation", "weights", "early"),
    [
        ("LINEAR", [0, 1, 1, 0], 0.25),
        ("STEP", [0, 1, 1, 0], 0),
        ("CUBICSPLINE", [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0], 0.156),
    ],
)
def test_a_clip_moves_the_weights(tmp_path, interpolation, weights, early):
    animate(gltf := morphing(), [0, 2], weights, interpolation=interpolation)
    (clip,) = gltf.read(tmp_path).clips
    assert clip.duration == 2
    assert weights_at(clip, 0.5) == pytest.approx({"raise": early, "slide": 1 - early}, abs=0.01)


def test_two_nodes_share_a_target_unless_they_move_it_differently(tmp_path):
    gltf = morphing()
    gltf["nodes"] = [{"mesh": 0}, {"mesh": 0}]
    assert list(rest_weights(gltf.read(tmp_path).meshes)) == ["raise", "slide"]
    animate(gltf, [0], [1, 1], node=1)
    model = gltf.read(tmp_path)
    assert list(weights_at(model.clips[0], 0)) == [each.name for each in model.meshes[1].morphs]
    assert len(rest_weights(model.meshes)) == 4


def test_a_target_or_a_clip_that_does_not_fit_its_mesh_is_refused(tmp_path):
    animate(gltf := morphing(), [0, 1], [0, 1, 1])
    with pytest.raises(ContentError, match="2 key times and 2 morph targets for 3 values"):
        gltf.read(tmp_path)
    animate(gltf, [1, 0], [0, 1, 1, 0])
    with pytest.raises(ContentError, match="keys for 'raise' that go back in time"):
        gltf.read(tmp_path)
    gltf = morphing()
    gltf.primitive["targets"][1]["POSITION"] = gltf.accessor(RAISED[:3])
    with pytest.raises(ContentError, match="4 vertices, but 3 of the POSITION of 'slide'"):
        gltf.read(tmp_path)


@pytest.mark.parametrize("limit", ["MAX_MORPHS", "MAX_MORPHED_VERTICES"])
def test_beyond_a_limit_the_mesh_keeps_its_saved_shape_with_a_warning(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    model = morphing(weights=[1, 0]).read(tmp_path)
    assert not model.meshes[0].morphs and model.bounds()[1, 2] == 3
    assert "not played" in model.warnings[0]


@pytest.mark.parametrize("joints", [(), (Joint("root", -1, (0, 1, 0)),)], ids=["still", "skinned"])
@pytest.mark.parametrize("suffix", [".glb", ".bam"])
def test_targets_and_their_clips_come_back_from_our_own_files(tmp_path, suffix, joints):
    model, path = played(*joints), tmp_path / f"sheet{suffix}"
    write_bam(model, path) if suffix == ".bam" else path.write_bytes(write_glb(model))
    read = read_model(File.on_disk(path))
    (mesh,), (clip,) = read.meshes, read.clips
    assert rest_weights(read.meshes) == {"west.bump": 0.25, "east": 0} and not read.warnings
    assert len(mesh.positions) == len(model.meshes[0].positions)
    assert [each.normals is None for each in mesh.morphs] == [True, False]
    for seconds in (0.25, 0.75):
        weights = weights_at(model.clips[0], seconds)
        assert weights_at(clip, seconds) == pytest.approx(weights, abs=1e-4)
        assert corners(mesh, **weights) == pytest.approx(corners(model.meshes[0], **weights), abs=1e-5)


def test_panda3d_itself_plays_the_sliders_of_our_bam(tmp_path):
    write_bam(played(), tmp_path / "sheet.bam")
    top = p3d.NodePath(
        p3d.Loader.get_global_ptr().load_sync(p3d.Filename.from_os_specific(str(tmp_path / "sheet.bam")))
    )
    p3d.auto_bind(top.node(), controls := p3d.AnimControlCollection(), ~0)
    controls.pose_all(60)
    top.find("**/+Character").node().force_update()
    shown = []
    for geom in top.find("**/+GeomNode").node().get_geoms():
        data = geom.get_vertex_data().animate_vertices(True, p3d.Thread.get_current_thread())
        reader = p3d.GeomVertexReader(data, "vertex")
        shown += [tuple(reader.get_data3()) for _ in range(data.get_num_rows())]
    wanted = at(sheet(), east=1, **{"west.bump": 0.5})
    assert np.abs(np.array(shown)[:, None] - wanted).max(2).min(1).max() < 1e-5


def test_an_eggs_morph_is_read(tmp_path):
    egg = (
        "<CoordinateSystem> { Z-Up } <Group> face { <Dart> { 1 } <VertexPool> p {"
        " <Vertex> 0 { 0 0 0 <Dxyz> smile { 0 0 1 } } <Vertex> 1 { 1 0 0 } <Vertex> 2 { 0 1 0 } }"
        " <Polygon> { <VertexRef> { 0 1 2 <Ref> { p } } } }"
    )
    model = read_model(saved(tmp_path / "face.egg", egg))
    assert at(model.meshes[0], smile=0.5).max(0).tolist() == [1, 1, 0.5] and not model.warnings


def test_a_level_of_detail_keeps_the_vertices_that_a_target_needs():
    mesh = sheet()
    levels = coarser_levels(Model([mesh]))
    assert len(levels[0].meshes[0].triangles) < len(mesh.triangles) / 2
    for level in levels:
        assert at(level.meshes[0], east=1)[:, 2].max() > at(mesh, east=1)[:, 2].max() - 2 * level.error
