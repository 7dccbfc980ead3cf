import base64
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import QUARTER, face_normals, gradient, posed, saved, signpost, skinned
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.reader import read_gltf
from mozu.formats.gltf.schema import COMPONENT_TYPES, WIDTHS
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import Clip, Model, Track
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import compose, decompose, from_y_up, sample, unit

SQUARE = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]


def data_uri(data):
    return "data:;base64," + base64.b64encode(data).decode()


class Gltf(dict):
    """A .gltf of one square, drawn as a strip, for a test to add to."""

    def __init__(self, **lists):
        super().__init__(
            {"asset": {}, "buffers": [], "bufferViews": [], "accessors": [], "nodes": [{"mesh": 0}]}
        )
        self.primitive = {"attributes": {"POSITION": self.accessor(SQUARE)}, "mode": 5}
        self.update(meshes=[{"primitives": [self.primitive]}], **lists)

    def view(self, data, **fields):
        self["buffers"].append({"uri": data_uri(data)})
        self["bufferViews"].append({"buffer": len(self["buffers"]) - 1, "byteLength": len(data), **fields})
        return len(self["bufferViews"]) - 1

    def accessor(self, rows, component=5126, **fields):
        rows = np.array(rows, COMPONENT_TYPES[component]).reshape(len(rows), -1)
        kind = next(name for name, width in WIDTHS.items() if width == rows.shape[1])
        shape = {"count": len(rows), "type": kind, "componentType": component}
        self["accessors"].append({"bufferView": self.view(rows.tobytes()), **shape, **fields})
        return len(self["accessors"]) - 1

    def animate(self, node, path, times, values, interpolation="LINEAR"):
        sampler = {
            "input": self.accessor(times),
            "output": self.accessor(values),
            "interpolation": interpolation,
        }
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        self.setdefault("animations", []).append({"channels": [channel], "samplers": [sampler]})

    def read(self, folder):
        return read_gltf(saved(folder / "square.gltf", json.dumps(self, indent=1)))


def posed_as_specified(file, clip, seconds):
    """glTF's own skinning equation, on the file's nodes as they stand."""
    document = Document(file)
    root, animation = document.root, document.root.animations[clip]
    for channel in animation.channels:
        keys = animation.samplers[channel.sampler]
        track = Track(
            "", channel.target.path, document.floats(keys.input, 1)[:, 0], document.floats(keys.output, 3, 4)
        )
        setattr(root.nodes[channel.target.node], track.channel, sample(track, np.array([seconds]))[0])

    def world(index):
        node = root.nodes[index]
        local = (
            np.reshape(node.matrix, (4, 4)).T
            if node.matrix
            else compose(node.translation, node.rotation, node.scale)
        )
        return next(
            (world(i) @ local for i, parent in enumerate(root.nodes) if index in parent.children), local
        )

    (skin,), attributes = root.skins, root.meshes[0].primitives[0].attributes
    unbind = document.floats(skin.inverse_bind_matrices, 16).reshape(-1, 4, 4).transpose(0, 2, 1)
    positions, joints, weights = (
        document.floats(attributes[n], 3, 4) for n in ("POSITION", "JOINTS_0", "WEIGHTS_0")
    )
    weights /= weights.sum(1, keepdims=True)  # CesiumMan's fall short
    return from_y_up(
        skinned(positions, joints.astype(int), weights, [world(j) for j in skin.joints] @ unbind)
    )


@pytest.mark.parametrize(("name", "clip"), [("CesiumMan", 0), ("Fox", 0), ("Fox", 2), ("RiggedSimple", 0)])
def test_other_peoples_skins_play_as_the_specification_says(public_data, name, clip):
    file = File.on_disk(public_data / "gltf" / f"{name}.glb")
    model = read_gltf(file)
    error = posed(model, model.clips[clip], 0.61) - posed_as_specified(file, clip, 0.61)
    assert np.abs(error).max() < 1e-4 * np.ptp(model.bounds())


@pytest.mark.parametrize("scale", [[0.5, 0.5, 0.5], [2, -2, 2]])
def test_a_skin_bound_in_another_pose_under_a_turned_parent_plays_right(tmp_path, scale):
    armature = {
        "children": [2],
        "rotation": [QUARTER, 0, 0, QUARTER],
        "scale": scale,
        "translation": [3, 0, 0],
    }
    bones = [{"children": [3], "translation": [0, 1, 0]}, {"rotation": [0, 0, 0.6, 0.8]}]
    gltf = Gltf(nodes=[{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, armature, *bones])
    unbind = [compose((0, -2, 0), (0, 0.6, 0, 0.8)).T, np.eye(4)]
    gltf["skins"] = [{"joints": [3, 2], "inverseBindMatrices": gltf.accessor(unbind)}]
    gltf.primitive["attributes"] |= {
        "NORMAL": gltf.accessor([[0, 0, 1]] * 4),
        "JOINTS_0": gltf.accessor([[0, 0, 0, 0], [1, 0, 0, 0]] * 2, 5121),
        "WEIGHTS_0": gltf.accessor([[255, 0, 0, 0]] * 4, 5121, normalized=True),
    }
    gltf.animate(2, "rotation", [0, 1], [[0, 0, 0, 1], [0.36, 0.48, 0, 0.8]])
    gltf.animate(2, "translation", [0, 1], [[0, 0, 0], [1, 2, 3]])
    gltf.animate(2, "scale", [0, 1], [[1, 1, 1], [1, 2, 3]])
    model = gltf.read(tmp_path)
    assert len(model.joints) == 2
    for index, clip in enumerate(model.clips):
        expected = posed_as_specified(File.on_disk(tmp_path / "square.gltf"), index, 0.7)
        assert posed(model, clip, 0.7) == pytest.approx(expected, abs=1e-5)


def test_a_model_survives_the_round_trip(tmp_path):
    model = signpost(tmp_path)
    copy = read_gltf(saved(tmp_path / "sign.glb", write_glb(model)))
    (board,), (clip,), (marker,), pbr = copy.meshes, copy.clips, copy.markers, model.meshes[0].pbr
    for column in ("positions", "normals", "uvs", "triangles", "colors", "joints", "weights"):
        assert getattr(board, column) == pytest.approx(getattr(model.meshes[0], column), abs=1e-5)
    pictures = {name: getattr(pbr, name) for name in ("color_map", "normal_map", "orm_map")}
    assert replace(board.pbr, **pictures) == pbr
    assert (read_image(board.pbr.orm_map) == gradient()).all()
    assert (clip.name, clip.duration, clip.events, clip.notes) == (
        "wave",
        1.5,
        [(0.5, "creak")],
        {"speed": 2},
    )
    assert posed(copy, clip, 0.2) == pytest.approx(posed(model, model.clips[0], 0.2), abs=1e-5)
    assert (marker.name, marker.joint) == ("muzzle", 1)
    assert (*marker.position, *marker.rotation) == pytest.approx((1, 2, 3, 0.6, 0, 0, 0.8))


def test_an_image_that_many_meshes_share_is_cached_once(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    model = signpost(tmp_path)
    file = saved(tmp_path / "signs.glb", write_glb(Model(model.meshes * 20, model.joints)))
    assert load_model(file).meshes[19].pbr == load_model(file).meshes[0].pbr == read_gltf(file).meshes[0].pbr
    (entry,) = (tmp_path / "cache/built").iterdir()
    assert entry.read_bytes().count(encode_png(gradient())) == 1


def test_a_file_of_clips_alone_keeps_its_whole_skeleton(tmp_path):
    model = signpost(tmp_path)
    copy = read_gltf(saved(tmp_path / "clips.glb", write_glb(Model(joints=model.joints, clips=model.clips))))
    assert [(joint.name, joint.parent) for joint in copy.joints] == [("foot", -1), ("post", 0), ("arm", 0)]


def test_a_mirrored_strip_under_a_parent_still_faces_the_way_of_its_normals(tmp_path):
    nodes = [
        {"children": [1, 2], "translation": [0, 0, 5]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"name": "eject"},
    ]
    model = Gltf(nodes=nodes).read(tmp_path)
    assert model.bounds().tolist() == [[-2, -5, 0], [0, -5, 1]]
    assert face_normals(model.meshes[0]).tolist() == [[0, -1, 0]] * 2
    assert model.meshes[0].normals.tolist() == [[0, -1, 0]] * 4
    assert [(marker.name, marker.position) for marker in model.markers] == [("eject", (0, -5, 0))]


def test_strided_and_sparse_accessors_are_read(tmp_path):
    gltf = Gltf()
    padded = np.column_stack([[7] * 4, SQUARE, [7] * 4]).astype("<f4")
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.view(bytes([3])), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.float32([4, 5, 0]).tobytes())},
    }
    gltf["accessors"][0] |= {
        "bufferView": gltf.view(padded.tobytes(), byteStride=20),
        "byteOffset": 4,
        "sparse": sparse,
    }
    assert gltf.read(tmp_path).bounds().tolist() == [[0, 0, 0], [4, 0, 5]]


@pytest.mark.parametrize(
    ("interpolation", "values", "x"),
    [("STEP", [0, 8], 0), ("LINEAR", [0, 8], 2), ("CUBICSPLINE", [99, 0, 4, 0, 8, 99], 2.375)],
)
def test_a_mesh_follows_its_animated_node_by_each_kind_of_key(tmp_path, interpolation, values, x):
    gltf = Gltf()
    gltf.animate(0, "translation", [0, 2], [[value, 0, 0] for value in values], interpolation)
    model = gltf.read(tmp_path)
    assert posed(model, model.clips[0], 0.5)[0] == pytest.approx([x, 0, 0])


def test_a_roughness_map_without_occlusion_darkens_nothing(tmp_path):
    gltf = with_material({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})
    pixels = read_image(gltf.read(tmp_path).meshes[0].pbr.orm_map)
    assert (pixels[..., 0] == 255).all()
    assert (pixels[..., 1:] == gradient()[..., 1:]).all()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda gltf: gltf.update(nodes=[{"children": [0]}], scenes=[{"nodes": [0]}]), "its own ancestor"),
        (lambda gltf: gltf["nodes"][0].update(mesh=4), "mesh 4 is used, but the file has only 1"),
        (lambda gltf: gltf["nodes"][0].update(scale=[1, float("nan"), 1]), r"nodes\[0\].scale\[1\]"),
        (lambda gltf: gltf["accessors"][0].update(count=5), "too short"),
        (lambda gltf: gltf["buffers"][0].update(uri="my%20square.bin"), "'my square.bin' is missing"),
        (lambda gltf: gltf.primitive.update(indices=gltf.accessor([0, 1, 4], 5123)), "uses vertex 4"),
        (lambda gltf: gltf.primitive["attributes"].update(NORMAL=gltf.accessor([[np.nan] * 3] * 4)), "NaN"),
        (lambda gltf: gltf.animate(0, "scale", [1, 0], [[1, 1, 1]] * 2), "back in time"),
        (lambda gltf: gltf.update(extensionsRequired=["KHR_draco_mesh_compression"]), "export it without"),
    ],
)
def test_a_broken_file_gets_its_cause(tmp_path, damage, cause):
    damage(gltf := Gltf())
    with pytest.raises(ContentError, match=rf"square\.gltf: .*{cause}"):
        gltf.read(tmp_path)


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    gltf = Gltf()
    gltf["accessors"][0] |= {"count": 4.0, "componentType": 5126.0}
    assert gltf.read(tmp_path).triangle_count == 2


def test_broken_json_gets_its_line(tmp_path):
    with pytest.raises(ContentError, match=r"a\.gltf:3: the JSON is damaged"):
        read_gltf(saved(tmp_path / "a.gltf", '{\n"asset": {},\n"nodes" []}'))


@given(st.tuples(*[st.floats(-1, 1)] * 4), st.tuples(*[st.sampled_from([-3, -1, 0.01, 1, 2])] * 3))
def test_a_matrix_taken_apart_goes_together_again(rotation, scale):
    matrix = compose((1, 2, 3), rotation, scale)
    assert compose(*decompose(matrix)) == pytest.approx(matrix, abs=1e-9)


def test_a_mesh_without_normals_is_flat_however_slight_its_creases(tmp_path):
    gltf = Gltf()
    gltf.primitive["attributes"]["POSITION"] = gltf.accessor([*SQUARE[:3], [1, 1, 0.2]])
    (mesh,) = gltf.read(tmp_path).meshes
    assert mesh.normals[mesh.triangles] == pytest.approx(
        unit(face_normals(mesh))[:, None].repeat(3, 1), abs=1e-6
    )


def test_a_fan_is_read_and_a_part_with_no_positions_is_passed_over(tmp_path):
    gltf = Gltf()
    gltf.primitive |= {"mode": 6, "indices": gltf.accessor([0, 1, 3, 2], 5121)}
    gltf["meshes"][0]["primitives"].append({"attributes": {}})
    model = gltf.read(tmp_path)
    assert (
        unit(face_normals(model.meshes[0])).tolist() == [[0, -1, 0]] * 2 and "left out" in model.warnings[0]
    )


def test_shape_keys_stand_as_the_node_or_else_the_mesh_weighs_them(tmp_path):
    gltf = Gltf()
    gltf.primitive["targets"] = [{"POSITION": gltf.accessor([[4, 0, 0]] * 4)}]
    gltf["meshes"][0]["weights"] = [0.5]
    assert gltf.read(tmp_path).bounds()[0, 0] == 2
    gltf["nodes"][0]["weights"] = [0.25]
    assert gltf.read(tmp_path).bounds()[0, 0] == 1


def with_material(material):
    gltf = Gltf(
        materials=[material], textures=[{"source": 0}], images=[{"uri": data_uri(encode_png(gradient()))}]
    )
    gltf.primitive["material"] = 0
    return gltf


def test_a_texture_transform_chooses_its_uvs_and_turns_them_into_the_lower_left_quarter(tmp_path):
    transform = {"offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.5], "texCoord": 1}
    gltf = with_material({"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}}})
    corners = np.array(SQUARE)[:, :2] * 65535
    gltf.primitive["attributes"]["TEXCOORD_1"] = gltf.accessor(corners, 5123, normalized=True)
    expected = np.array([[0, 0], [0, 0.5], [0.5, 0], [0.5, 0.5]])
    assert gltf.read(tmp_path).meshes[0].uvs == pytest.approx(expected, abs=1e-6)


def test_a_specular_glossiness_material_keeps_its_colours(tmp_path):
    glossy = {"diffuseFactor": [1, 0.5, 0, 1], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.25}
    gltf = with_material({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}})
    pbr = gltf.read(tmp_path).meshes[0].pbr
    assert (pbr.color, pbr.metallic, pbr.roughness) == ((1, 0.5, 0, 1), 0, 0.75) and pbr.color_map


def test_a_clip_that_moves_nothing_is_written_with_the_one_channel_that_gltf_demands(tmp_path):
    data = write_glb(Model(joints=signpost(tmp_path).joints, clips=[Clip("still", 2.0, [])]))
    (clip,) = read_gltf(saved(tmp_path / "still.glb", data)).clips
    assert (clip.duration, len(clip.tracks)) == (2.0, 1)
