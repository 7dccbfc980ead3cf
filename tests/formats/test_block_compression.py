import numpy as np
import pytest

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.dds import encode_dds
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage


def errors(tmp_path, pixels, is_normal_map=False):
    """As Pillow decodes it."""
    (tmp_path / "a.dds").write_bytes(encode_dds(pixels, is_normal_map))
    return np.abs(read_image(TextureImage(File.on_disk(tmp_path / "a.dds"))) - pixels.astype(float))


@pytest.mark.parametrize(("name", "channels", "decibels"), [("brick", 3, 36), ("brick_normal", 2, 40)])
def test_a_texture_loses_little(tmp_path, name, channels, decibels):
    pixels = read_image(TextureImage(content(f"textures/{name}.jpg")))[:512, :512]
    wrong = errors(tmp_path, pixels, channels == 2)[..., :channels]
    assert 10 * np.log10(255**2 / np.square(wrong).mean()) > decibels


def test_flat_colours_stay_and_no_opaque_pixel_turns_clear(tmp_path):
    blocks = np.random.default_rng(0).integers(0, 256, (32, 32, 4), np.uint8)
    blocks[0, :2, :3] = [[0], [255]]
    pixels = blocks.repeat(4, axis=0).repeat(4, axis=1)
    wrong = errors(tmp_path, pixels)
    assert wrong[..., :3].max() <= 3 and wrong[..., 3].max() == 0 and wrong[:4, :8].max() == 0
    noise = np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    assert errors(tmp_path, noise)[..., 3].max() == 0
