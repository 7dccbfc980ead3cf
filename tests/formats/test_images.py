import gzip
import io
import struct
import zlib

import numpy as np
import panda3d.core as p3d
import pytest
from PIL import Image

from formats.samples import gradient, saved
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, mount_content
from mozu.core.errors import ContentError
from mozu.formats.dds import encode_dds
from mozu.formats.images import encode_png, find_image, image_size, read_image
from mozu.formats.model import TextureImage


def embedded(data):
    return TextureImage(File("/model.glb"), data)


def test_a_gzipped_image_reads_top_row_first(tmp_path):
    picture = TextureImage(saved(tmp_path / "wall.png.gz", gzip.compress(encode_png(gradient(4, 8)))))
    assert image_size(picture) == (8, 4)
    assert (read_image(picture) == gradient(4, 8)).all()


def test_sixteen_bit_grey_is_scaled():
    Image.fromarray(np.uint16([[0, 32896, 65535]])).save(stream := io.BytesIO(), "PNG")
    assert read_image(embedded(stream.getvalue()))[0, :, 0].tolist() == [0, 128, 255]


def test_a_dds_is_preferred_then_the_suffix_asked_for_then_a_png(tmp_path):
    folder = File.on_disk(tmp_path)
    jpg, png = saved(tmp_path / "wall.1.jpg", ""), saved(tmp_path / "Wall.1.PNG", "")
    assert [find_image(folder, name) for name in ("wall.1", "wall.1.jpg", "wall")] == [png, jpg, None]
    dds = saved(tmp_path / "wall.1.dds", "")
    assert find_image(folder, "wall.1.jpg") == dds


def test_a_later_mods_image_wins_whatever_its_format(tmp_path):
    saved(tmp_path / "first/textures/wall.dds", "")
    saved(tmp_path / "second/textures/wall.tga", "")
    mount_content([tmp_path / "first", tmp_path / "second"])
    assert find_image(CONTENT, "textures/wall").name == "wall.tga"


@pytest.mark.parametrize(
    "data", [encode_png(gradient(64, 64)), encode_dds(gradient(64, 64), False)], ids=["png", "dds"]
)
def test_a_cut_image_is_named(tmp_path, data):
    with pytest.raises(ContentError, match=r"wall\.png: this image is cut short"):
        read_image(TextureImage(saved(tmp_path / "wall.png", data[: len(data) // 2])))


@pytest.mark.parametrize("side", [9000, 2_000_000])
def test_an_absurdly_large_image_is_refused_unread(side):
    png = encode_png(gradient())
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(ContentError, match="larger than the limit"):
        read_image(embedded(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]))


@pytest.mark.parametrize(
    ("alpha", "is_normal_map", "code"), [(255, False, b"DXT1"), (99, False, b"DXT5"), (255, True, b"ATI2")]
)
def test_panda3d_loads_our_dds_the_right_way_up_with_all_its_mipmaps(tmp_path, alpha, is_normal_map, code):
    pixels = gradient(64, 128)
    pixels[..., 3] = alpha
    file = saved(tmp_path / "wall.dds", encode_dds(pixels, is_normal_map))
    texture = p3d.Texture()
    assert texture.read(file.filename)
    assert (file.read()[84:88], texture.get_num_ram_mipmap_images()) == (code, 8)
    texture.uncompress_ram_image()
    pandas_red = np.array(texture.get_ram_image()).reshape(64, 128, -1)[::-1, :, 0 if is_normal_map else 2]
    assert np.abs(pandas_red - pixels[..., 0].astype(int)).max() < 10
    assert np.abs(read_image(TextureImage(file)) - pixels.astype(int))[..., [0, 1, 3]].max() < 10


def test_a_flat_normal_map_of_an_odd_size_comes_back_flat():
    flat = np.full((5, 30, 4), (128, 128, 255, 255), np.uint8)
    pixels = read_image(embedded(encode_dds(flat, is_normal_map=True)))
    assert pixels.shape == (8, 32, 4)
    assert (pixels == flat[0, 0]).all()
