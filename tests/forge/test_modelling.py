import numpy as np
import pytest

from forge.modelling.bake import bake
from forge.modelling.paint import Coat
from forge.modelling.parts import MIRROR_X, painted
from forge.modelling.shapes import box, extrude, lathe
from mozu.formats.images import read_image


def grey(texels):
    return Coat((128, 128, 128))


def at_face_centres(mesh, picture):
    pixels = read_image(picture)[::-1]
    u, v = (mesh.uvs[mesh.triangles].mean(axis=1) * len(pixels)).astype(int).T
    return pixels[v, u, :3].astype(float)


@pytest.mark.parametrize("axis", "xyz")
def test_solids_are_right_side_out_whichever_way_they_are_drawn(axis):
    square = np.array([(0, 0), (2, 0), (2, 1), (0, 1)])
    for way in (1, -1):
        assert extrude(square[::way], axis, (0, 3)).volume() == pytest.approx(6)
        assert lathe([(0, 1), (2, 1)][::way], axis, sides=4).volume() == pytest.approx(4)


def test_a_chamfer_leaves_the_faces_beside_it_flat():
    part = painted(box((0, 1), (0, 1), (0, 1), bevel=0.01), grey)
    assert np.abs(part.normals).max(axis=1).min() > 0.999


def test_baked_colour_lands_where_it_was_painted_and_a_mirrored_copy_shares_it(tmp_path):
    cube = painted(box((3, 4), (0, 1), (0, 1)), lambda texels: Coat(texels.position * (0, 200, 200)))
    (mesh,) = bake([cube.repeated(MIRROR_X)], tmp_path / "cubes", 128).meshes
    expected = mesh.positions[mesh.triangles].mean(axis=1) * (0, 200, 200)
    assert len(mesh.triangles) == 24
    assert at_face_centres(mesh, mesh.pbr.color_map) == pytest.approx(expected, abs=12)


def test_a_baked_slope_leans_the_normal_downhill(tmp_path):
    cube = painted(
        box((0, 1), (0, 1), (0, 1)), lambda texels: Coat((0, 0, 0), height=0.5 * texels.position[:, 0])
    )
    (mesh,) = bake([cube], tmp_path / "cube", 128).meshes
    top = np.argmax(mesh.normals[mesh.triangles[:, 0], 2])
    corners = mesh.triangles[top]
    axes = np.linalg.solve(np.diff(mesh.uvs[corners], axis=0), np.diff(mesh.positions[corners], axis=0))
    frame = np.vstack([axes / np.linalg.norm(axes, axis=1, keepdims=True), (0, 0, 1)])
    normal = (at_face_centres(mesh, mesh.pbr.normal_map)[top] / 127.5 - 1) @ frame
    assert normal == pytest.approx(np.array([-0.5, 0, 1]) / 1.25**0.5, abs=0.05)


def test_faces_that_nearly_touch_are_occluded_and_the_rest_are_not(tmp_path):
    slabs = [painted(box((0, 1), (0, 1), z), grey) for z in ((-0.3, -0.02), (0.02, 0.3))]
    (mesh,) = bake(slabs, tmp_path / "slabs", 256).meshes
    inner = np.abs(mesh.positions[mesh.triangles, 2]).max(axis=1) < 0.1
    openness = at_face_centres(mesh, mesh.pbr.orm_map)[:, 0] / 255
    assert openness[inner].max() < 0.15 < 0.9 < openness[~inner].min()
