from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from forge.surfaces import SURFACES, paint
from forge.surfaces.canvas import Canvas
from forge.surfaces.surface import Surface

TEXTURES = Path(__file__).resolve().parents[2] / "textures"
SINGLE_PICTURES = {"wood_target"}  # fitted once to a face, and never repeated


def color_map(name):
    (path,) = TEXTURES.glob(f"{name}.*")
    return Image.open(path)


def steps_between_rows(image):
    """From each row to the next, the last being the step over the edge to the first."""
    return np.abs(np.roll(image, -1, axis=0) - image).mean(axis=(1, 2))


@pytest.mark.parametrize("name", SURFACES)
def test_a_surface_has_its_three_maps(name):
    side = SURFACES[name][0] * 256
    color, normal = color_map(name), Image.open(TEXTURES / f"{name}_normal.jpg")
    assert color.size == normal.size == (side, side)
    assert Image.open(TEXTURES / f"{name}_orm.jpg").size == (side // 2, side // 2)


@pytest.mark.parametrize("name", [name for name in SURFACES if name not in SINGLE_PICTURES])
def test_a_surface_tiles_without_a_seam(name):
    for picture in (color_map(name), Image.open(TEXTURES / f"{name}_normal.jpg")):
        image = np.asarray(picture, np.float32)
        for steps in (steps_between_rows(image), steps_between_rows(image.swapaxes(0, 1))):
            assert steps[-1] <= steps[:-1].max() * 1.25 + 1


def test_a_slope_that_faces_up_the_picture_is_green():
    canvas = Canvas("slope", 16)
    surface = Surface(canvas, (128, 128, 128), roughness=0.5)
    surface.height = canvas.y.copy()
    assert surface.normals()[8, 8] == pytest.approx((0, 0.5**0.5, 0.5**0.5))


def test_a_surface_comes_out_the_same_each_time():
    assert np.array_equal(paint("tile").color, paint("tile").color)
