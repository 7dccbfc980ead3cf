"""Whatever in a model's file changes the picture is read, or is a warning."""

import json
from dataclasses import replace

import numpy as np
import panda3d.core as p3d
import pytest
from panda3d.egg import EggData, load_egg_data

from formats.samples import EGG, face_normals, gradient, saved, signpost
from formats.test_gltf import Gltf, data_uri
from mozu.app.cli import main
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import Sampler, TextureImage
from mozu.formats.model_loader import load_model, read_model
from mozu.formats.panda.writer import write_bam
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from scenes import ROOT, entity

UVS = [[0, 1], [1, 1], [0, 0], [1, 0]]
HALVES = np.uint8([[0, 255]])
QUAD = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3 4/4\n"
MAP = {"index": 0}


def painted(material, pixels=None, sampler=None):
    """The square, with one texture for its material to use."""
    image = {"uri": data_uri(encode_png(gradient() if pixels is None else np.uint8(pixels)))}
    gltf = Gltf(materials=[material], images=[image], samplers=[sampler or {}])
    gltf["textures"] = [{"source": 0, "sampler": 0}]
    gltf.primitive["material"], gltf.primitive["attributes"]["TEXCOORD_0"] = 0, gltf.accessor(UVS)
    return gltf


def pbr(**fields):
    return {"pbrMetallicRoughness": {"metallicFactor": 0, **fields}}


def with_mtl(folder, statements, more=""):
    for name, pixels in (("paint.png", gradient()), ("mask.png", HALVES), ("2 grey.png", HALVES * 0 + 128)):
        saved(folder / name, encode_png(pixels))
    saved(folder / "a.mtl", f"newmtl a\n{statements}\n")
    return load_model(saved(folder / "a.obj", f"mtllib a.mtl\n{QUAD}{more}"))


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [
        ("-s 4 3 1", (0, 0), (4, 3)),
        ("-s 4", (0, 0), (4, 1)),
        ("-o 0.5 -0.25", (0.5, -0.25), (1.5, 0.75)),
        ("-O 1 2 0 -blendu on -s 2e0 0,5 -mm 0 1", (1, 2), (3, 2.5)),
    ],
)
def test_an_mtl_scales_and_then_moves_its_maps(tmp_path, options, low, high):
    model = with_mtl(tmp_path, f"map_Kd {options} paint.png")
    uvs = model.meshes[0].uvs
    assert (tuple(uvs.min(0)), tuple(uvs.max(0)), model.warnings) == (low, high, [])


def test_an_mtls_other_maps_and_options_are_read(tmp_path):
    statements = (
        "map_Kd -clamp on -mm 0.2 0 paint.png\nmap_d mask.png\nKe 0 2 0\nmap_Ke paint.png\nmap_Pr mask.png"
    )
    model = with_mtl(tmp_path, statements)
    pbr = model.meshes[0].pbr
    assert (pbr.alpha, pbr.color_map.sampler, model.warnings) == (
        "cutout",
        Sampler("clamp", "clamp"),
        [],
    )
    assert read_image(pbr.color_map)[0, [0, -1]].tolist() == [[51, 51, 51, 0], [51, 51, 51, 255]]
    assert (pbr.emission, pbr.emission_map.file.name) == ((0, 2, 0), "paint.png")
    assert read_image(pbr.orm_map)[0, :, 1].tolist() == [0, 255] and pbr.roughness == 1
    assert with_mtl(tmp_path, "map_d 2 grey.png").meshes[0].pbr.alpha == "blend"
    assert with_mtl(tmp_path, "Ke 1 1 1\nmap_Ke gone.png").meshes[0].pbr.emission == (0, 0, 0)


@pytest.mark.parametrize(
    ("statements", "more", "warning"),
    [
        ("bump mask.png", "", "a.mtl:2: height maps"),
        ("disp mask.png", "", "a.mtl:2: 'disp' maps"),
        ("map_Ks mask.png", "", "a.mtl:2: 'map_ks' maps"),
        ("map_Kd -t 1 1 paint.png", "", "a.mtl:2: the option '-t 1 1'"),
        ("map_Kd -s 2 2 paint.png\nnorm mask.png", "", "a.mtl:3: this normal map is left out"),
        ("Tf 0.5 0.5 0.5", "", "a.mtl:2: 'Tf'"),
        ("", "l 1 2\nl 2 3", "a.obj:12: lines"),
        ("", "p 1", "a.obj:12: points"),
        ("", "curv 0 1 1 2 3", "a.obj:12: curves"),
        pytest.param("", "f" + " 1 2 3" * 1400, "a.obj:12: a face of over 4,096 corners", id="huge face"),
    ],
)
def test_what_an_obj_loses_is_one_warning_with_its_line(tmp_path, statements, more, warning):
    (said,) = with_mtl(tmp_path, statements, more).warnings
    assert warning in said


def test_a_gltf_material_keeps_its_sampler_cutoff_and_emission(tmp_path):
    material = pbr(baseColorTexture=MAP) | {"alphaMode": "MASK", "alphaCutoff": 0.8}
    material |= {"emissiveTexture": MAP, "emissiveFactor": [1, 0.5, 0]}
    material["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    model = painted(material, sampler={"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}).read(tmp_path)
    pbr_material = model.meshes[0].pbr
    assert (
        pbr_material.color_map.sampler
        == pbr_material.emission_map.sampler
        == Sampler("clamp", "mirror", True)
    )
    assert (pbr_material.cutoff, pbr_material.emission, model.warnings) == (0.8, (4, 2, 0), [])


def test_a_normal_maps_scale_and_an_occlusion_maps_strength_are_applied(tmp_path):
    material = {"normalTexture": MAP | {"scale": 0}, "occlusionTexture": MAP | {"strength": 0.5}}
    pbr = painted(material, [[[55, 128, 200]]]).read(tmp_path).meshes[0].pbr
    assert read_image(pbr.normal_map)[0, 0, :3].tolist() == [128, 128, 255]
    assert read_image(pbr.orm_map)[0, 0, :3].tolist() == [155, 255, 255]


def test_a_transmission_map_says_where_the_glass_is(tmp_path):
    glass = {"KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": MAP}}
    pbr_material = painted(pbr() | {"extensions": glass}, HALVES).read(tmp_path).meshes[0].pbr
    opacity = read_image(pbr_material.color_map)[0, :, 3] / 255 * pbr_material.color[3]
    assert pbr_material.alpha == "blend" and opacity == pytest.approx([1, 0.15], abs=0.01)


@pytest.mark.parametrize(
    ("material", "stops_sight"),
    [
        (pbr() | {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}, False),
        (pbr(baseColorTexture=MAP) | {"alphaMode": "MASK", "alphaCutoff": 0}, True),
    ],
)
def test_sight_passes_through_what_the_eye_does(tmp_path, play, material, stops_sight):
    saved(tmp_path / "pane.gltf", json.dumps(painted(material)))
    player = play(entities=[entity("misc_model", at=(0, 3, 0), angle=90, model="pane.gltf")])
    ray = np.array([[0.5, 0.0, 0.6]]), np.array([[0.5, 9.0, 0.6]])
    tree = player.sim.level.collision.bvh
    assert cast_rays(tree, *ray, CollisionMask.BULLETS).triangles[0] >= 0
    assert (cast_rays(tree, *ray, CollisionMask.SIGHT).triangles[0] >= 0) == stops_sight


def test_gpu_instances_lie_as_nodes_would(tmp_path):
    rng = np.random.default_rng(1)
    turns = rng.normal(size=(5, 4))
    given = {
        "translation": rng.normal(size=(5, 3)),
        "rotation": turns / np.linalg.norm(turns, axis=1, keepdims=True),
        "scale": rng.normal(size=(5, 3)),
    }
    above = {"translation": [1, 2, 3], "rotation": [0.6, 0, 0, 0.8]}
    nodes, instances = Gltf(), Gltf()
    nodes["nodes"] = [above | {"children": [1, 2, 3, 4, 5]}]
    nodes["nodes"] += [
        {"mesh": 0} | {name: rows[i].tolist() for name, rows in given.items()} for i in range(5)
    ]
    attributes = {name.upper(): instances.accessor(rows) for name, rows in given.items()}
    instances["nodes"][0] |= above | {"extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}
    (mesh,), meshes = instances.read(tmp_path).meshes, nodes.read(tmp_path).meshes
    for view in (lambda m: m.positions[m.triangles], lambda m: m.normals[m.triangles], face_normals):
        assert view(mesh) == pytest.approx(np.concatenate([view(each) for each in meshes]), abs=1e-4)


def test_instances_count_towards_the_limit_of_vertices(tmp_path):
    gltf = Gltf()
    gltf.primitive["attributes"]["POSITION"] = gltf.accessor(np.zeros((1000, 3)))
    attributes = {"SCALE": gltf.accessor(np.ones((30_000, 3)))}
    gltf["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    with pytest.raises(ContentError, match="limit"):
        gltf.read(tmp_path)


@pytest.mark.parametrize(
    ("material", "warning"),
    [
        (pbr(baseColorTexture=MAP) | {"occlusionTexture": MAP | {"texCoord": 1}}, "the occlusion map"),
        (pbr(baseColorTexture=MAP | {"texCoord": 1}), "no TEXCOORD_1"),
        ({"extensions": {"KHR_materials_sheen": {}}}, "KHR_materials_sheen"),
        ({"extensions": {"KHR_lights_punctual": {}}}, "its lights"),
    ],
)
def test_what_a_gltf_loses_is_one_warning(tmp_path, material, warning):
    (said,) = painted(material).read(tmp_path).warnings
    assert warning in said


@pytest.mark.parametrize(("tangent", "count"), [((1, 0, 0, 1), 0), ((1, 0, 0, -1), 1), ((0, 1, 0, 1), 1)])
def test_tangents_are_a_warning_only_if_the_uvs_would_give_others(tmp_path, tangent, count):
    gltf = painted({"normalTexture": MAP})
    gltf.primitive["attributes"] |= {
        "TANGENT": gltf.accessor([tangent] * 4),
        "NORMAL": gltf.accessor([[0, 0, 1]] * 4),
    }
    assert len(gltf.read(tmp_path).warnings) == count


@pytest.mark.parametrize("name", ["TextureSettingsTest", "UnlitTest", "NormalTangentMirrorTest"])
def test_khronos_tests_lose_nothing(public_data, name):
    assert read_model(File.on_disk(public_data / f"more/gltf/{name}.glb")).warnings == []


@pytest.mark.parametrize("suffix", [".glb", ".bam"])
@pytest.mark.parametrize("is_embedded", [False, True])
def test_a_material_survives_conversion(tmp_path, suffix, is_embedded):
    model = signpost(tmp_path)
    mesh, plain = (
        model.meshes[0],
        TextureImage(model.meshes[0].pbr.color_map.file, encode_png(gradient()) * is_embedded),
    )
    crisp = replace(plain, sampler=Sampler("mirror", "clamp", True))
    lit = replace(
        mesh.pbr,
        glow=(0, 0, 0),
        color_map=crisp,
        normal_map=None,
        orm_map=None,
        alpha="cutout",
        cutoff=0.75,
    )
    pbr_materials = [replace(lit, emission=(4, 2, 0), emission_map=plain), replace(lit, unlit=True)]
    model.meshes = [replace(mesh, pbr=pbr) for pbr in pbr_materials]
    path = tmp_path / f"a{suffix}"
    path.write_bytes(write_glb(model)) if suffix == ".glb" else write_bam(model, path)
    read = read_model(saved(path, path.read_bytes()))

    def comparable(pbr):
        maps = [m and (m.sampler, read_image(m).tolist()) for m in (pbr.color_map, pbr.emission_map)]
        return replace(pbr, color_map=None, emission_map=None), maps

    assert [comparable(each.pbr) for each in read.meshes] == [comparable(each) for each in pbr_materials]
    assert read.warnings == []


def egg_with(folder, scalars="", more=""):
    saved(folder / "brick.png", encode_png(gradient()))
    saved(folder / "mask.png", encode_png(HALVES))
    return saved(folder / "a.egg", EGG.replace('"brick.png"', f'"brick.png" {scalars}') + more)


@pytest.mark.parametrize("as_bam", [False, True])
def test_an_egg_keeps_its_sampler_and_its_separate_alpha(tmp_path, as_bam):
    scalars = '<Scalar> wrapu { clamp } <Scalar> magfilter { nearest } <Scalar> alpha-file { "mask.png" }'
    saved(tmp_path / "mask.png", encode_png(HALVES))
    file = egg_with(tmp_path, scalars)
    if as_bam:
        egg = EggData()
        egg.read(p3d.Filename.from_os_specific(str(tmp_path / "a.egg")))
        egg.resolve_filenames(p3d.DSearchPath(p3d.Filename.from_os_specific(str(tmp_path))))
        file = saved(tmp_path / "a.bam", b"")
        p3d.NodePath(load_egg_data(egg)).write_bam_file(
            p3d.Filename.from_os_specific(str(tmp_path / "a.bam"))
        )
    model = read_model(file)
    pbr = model.meshes[0].pbr
    assert pbr.color_map.sampler == Sampler("clamp", "repeat", True) and pbr.alpha != "opaque"
    assert read_image(pbr.color_map)[0, [0, -1], 3].tolist() == [0, 255] and model.warnings == []


def test_an_eggs_image_with_holes_is_cut_out_unless_the_egg_says_not(tmp_path):
    for scalars, alpha in (
        ("", "cutout"),
        ("<Scalar> alpha { off }", "opaque"),
        ("<Scalar> format { rgb }", "opaque"),
    ):
        file = egg_with(tmp_path, scalars)
        saved(tmp_path / "brick.png", encode_png(np.dstack([HALVES] * 4)))
        assert read_model(file).meshes[0].pbr.alpha == alpha


CORNERS = "<VertexRef> { 0 1 2 <Ref> { points } }"
MORPH = (
    "<Group> face { <Dart> { 1 } <VertexPool> p { <Vertex> 0 { 0 0 0 <UV> { 0 0 <Duv> slide { 1 0 } } }"
    " <Vertex> 1 { 1 0 0 <UV> { 1 0 } } <Vertex> 2 { 0 1 0 <UV> { 0 1 } } }"
    " <Polygon> { <VertexRef> { 0 1 2 <Ref> { p } } } }"
)


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        (f"<Line> {{ {CORNERS} }}", "lines and points"),
        (f"<Group> g {{ <Billboard> {{ axis }} <Polygon> {{ {CORNERS} }} }}", "billboards"),
        (f"<Texture> b {{ mask.png }} <Polygon> {{ <TRef> {{ paint }} <TRef> {{ b }} {CORNERS} }}", "layers"),
        (f"<Group> g {{ <Scalar> blend {{ add }} <Polygon> {{ {CORNERS} }} }}", "blend modes"),
        (MORPH, "morphs"),
        ("<File> { other.egg }", "<File>"),
    ],
)
def test_what_an_egg_loses_is_one_warning(tmp_path, more, warning):
    file = egg_with(tmp_path, more=more)
    (said,) = read_model(file).warnings
    assert said.startswith(f"{file}: ") and warning in said


def test_a_placed_or_held_models_warnings_are_said_in_play_and_by_check(tmp_path, watch, caplog, capsys):
    lossy = json.dumps(painted({"extensions": {"KHR_materials_sheen": {}}}))
    for name in ("sign.gltf", "mod/models/gun.gltf"):
        saved(tmp_path / name, lossy)
    table = (ROOT / "config/weapons/uzi.toml").read_text().replace("weapons/uzi.bam", "gun.gltf")
    saved(tmp_path / "mod/config/weapons/uzi.toml", table)
    sign = entity("misc_model", at=(0, 3, 0), model="sign.gltf")
    watcher = watch(entities=[sign], mods=[tmp_path / "mod"], settings=["r_pipeline=fixed"])
    watcher.picture("give uzi; wait 90")
    main(["check", str(tmp_path / "level.map"), str(tmp_path / "mod/config/weapons/uzi.toml")])
    for said in (caplog.text, "".join(capsys.readouterr())):
        assert "sign.gltf: it is drawn without" in said and "gun.gltf: it is drawn without" in said
