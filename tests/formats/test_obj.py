import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import MTL, OBJ, face_normals, gradient, saved
from mozu.core.errors import ContentError
from mozu.formats.images import encode_png
from mozu.formats.model_loader import load_model, read_model

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
ROOF = "v 0 0 0\nv 0 0 1\nv 1 {rise} 1\nv 1 {rise} 0\nv 2 0 1\nv 2 0 0\n{smoothing}\nf 1 2 3 4\nf 4 3 5 6\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("obj") / "house.obj"
    saved(path.with_name("house.mtl"), MTL)
    saved(path.with_name("brick.png"), encode_png(gradient()))
    return lambda text: read_model(saved(path, text))


def test_groups_become_parts_in_game_space(read):
    wall, gable = read(OBJ).meshes
    assert (wall.name, gable.name, gable.pbr.name) == ("wall", "gable", "brick")
    assert gable.positions.tolist() == [[0, 0, 1], [2, 0, 1], [1, 0.25, 1.5]]
    assert wall.normals.tolist() == [[0, -1, 0]] * 4
    assert wall.uvs.tolist() == [[0, 0], [2, 1], [2, 1], [0, 0]]  # the .mtl doubles them


def test_a_material_gives_colour_opacity_and_texture(read):
    pbr = read(OBJ).meshes[0].pbr
    assert pbr.color == pytest.approx((1, 0.214, 0, 0.75), abs=1e-3)
    assert (pbr.alpha, pbr.color_map.file.name) == ("blend", "brick.png")


def test_negative_indices_count_back_from_where_the_face_stands(read):
    later = "v 9 9 9\nvt 9 9\nvn 1 0 0\n"
    (mesh,) = read(TRIANGLE + "vt .25 .5\nvt 1 1\nvn 0 1 0\nf -3/-2/-1 -2/-1/-1 -1//-1\n" + later).meshes
    assert mesh.positions.max() == 1
    assert mesh.uvs.tolist() == [[0.25, 0.5], [1, 1], [0, 0]]
    assert mesh.normals.tolist() == [[0, 0, 1]] * 3


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace(" ", "\t ").rstrip().encode("utf-8-sig"),
        lambda text: text.replace("\n", " # C:\\notes\\\n"),
        lambda text: text.replace("v 2 ", "v \\\n 2 \\ \n"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_however_an_editor_saves_the_file_it_reads_the_same(read, resave):
    model = read(resave(OBJ))
    assert (model.triangle_count, model.warnings) == (3, [])
    assert model.bounds().tolist() == [[0, 0, 0], [2, 0.25, 1.5]]


@given(st.floats(-1e8, 1e8), st.sampled_from(["{!r}", "{:.6f}", "{:+.12E}", "{:.25f}", "{:.0f}."]))
def test_numbers_read_as_python_reads_them(read, number, form):
    text = form.format(number)
    (mesh,) = read(f"v {text} 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").meshes
    assert mesh.positions[0, 0] == pytest.approx(np.float32(text), rel=2e-7, abs=1e-38)


@given(st.lists(st.integers(1, 9), min_size=4, max_size=24), st.permutations([0, 1, 2]), st.booleans())
def test_a_concave_polygon_is_covered_once_and_keeps_its_winding(read, radii, axes, reverse):
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)[:: -1 if reverse else 1]
    star = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), 0 * angles])[:, axes]
    corners = " ".join(str(number + 1) for number in range(len(star)))
    (mesh,) = read("".join(f"v {x} {y} {z}\n" for x, y, z in star) + f"f {corners}").meshes
    x, y, z = np.cross(star, np.roll(star, -1, axis=0)).sum(0) / 2
    assert len(mesh.triangles) == len(star) - 2
    assert face_normals(mesh).sum(0) == pytest.approx([x, -z, y], abs=1e-3)
    assert np.abs(face_normals(mesh)).sum() == pytest.approx(abs(x + y + z), abs=1e-3)


@pytest.mark.parametrize(
    ("rise", "smoothing", "is_smooth"),
    [(0.1, "", True), (1, "", False), (1, "s 1", True), (0.1, "s off", False)],
)
def test_without_normals_a_ridge_is_smooth_by_its_group_or_else_its_angle(read, rise, smoothing, is_smooth):
    (mesh,) = read(ROOF.format(rise=rise, smoothing=smoothing)).meshes
    assert len(mesh.positions) == (6 if is_smooth else 8)
    assert (mesh.normals[:, 2] > 0.7).all()


@pytest.mark.parametrize("orange", ["1 0.4 0", "255 102 0"])
def test_vertex_colours_are_read_on_either_scale(read, orange):
    (mesh,) = read(f"v 0 0 0 {orange}\nv 1 0 0 1.0\nv 0 1 0\nf 1 2 3").meshes
    assert mesh.colors.tolist() == [[255, 102, 0, 255], [255] * 4, [255] * 4]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("v 1 nan 3", "'nan' is not a number"),
        ("v 1,5 2 3", "'1,5' is not a number"),
        ("v 1 2 1e30", "beyond the limit"),
        ("vn 1 2", "too few numbers; is the file cut short"),
        ("f 1 2", "at least 3 corners"),
        ("f 1 2 4", "uses vertex 4, but the file has only 3"),
        ("f 1 2 99999999999999999999", "but the file has only 3"),
        ("f 1//1 2//1 3//1", "uses normal 1"),
        ("f 0 1 2", "'0' points before"),
        ("f 1 2 -4", "'-4' points before"),
        ("f 1 2 3/x", "is not a corner"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(read, line, cause):
    with pytest.raises(ContentError, match=rf"house\.obj:6: .*{cause}"):
        read(TRIANGLE + "f 1 \\\n2 3\n" + line)


def test_a_missing_library_or_texture_is_only_a_warning(tmp_path):
    file = saved(tmp_path / "house.obj", OBJ)
    assert read_model(file).warnings == [f"{file}:2: the material file 'house.mtl' is missing"]
    library = saved(tmp_path / "house.mtl", MTL + "Ns nan\n")
    assert read_model(file).warnings == [
        f"{library}:5: the texture 'brick.png' is missing",
        f"{library}:6: 'nan' should be a number, like 0.5",
    ]


@pytest.mark.parametrize(
    "names", ["My House.mtl", '"my house.mtl"', r"a.mtl my\ house.mtl", r"C:\art\my house.mtl"]
)
def test_libraries_and_textures_are_found_under_the_names_that_exporters_write(tmp_path, names):
    saved(tmp_path / "my house.mtl", "newmtl brick\nmap_Kd -clamp on -o 1 .5 -bm 2 D:\\Art\\2 red bricks.PNG")
    texture = saved(tmp_path / "textures/2 Red bricks.png", encode_png(gradient()))
    model = read_model(saved(tmp_path / "house.obj", OBJ.replace("house.mtl", names)))
    assert model.meshes[0].pbr.color_map.file == texture


def test_a_cached_model_notices_that_its_library_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    file = saved(tmp_path / "house.obj", OBJ)
    for red in (0, 1):
        saved(tmp_path / "house.mtl", f"newmtl brick\nKd {red} 0 0")
        assert load_model(file).meshes[0].pbr.color[0] == load_model(file).meshes[0].pbr.color[0] == red
