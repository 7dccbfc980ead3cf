import time

import numpy as np
import pytest
from panda3d.core import CardMaker, RenderState, Texture
from PIL import Image

from mozu.client.render.state_cache import sweep_all
from mozu.client.render.texture_compression import TextureCompression
from mozu.client.render.texture_loading import load_texture, load_texture_array
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.content.files import File
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats import compressed_textures
from mozu.formats.compressed_textures import Recipe
from mozu.formats.dds import encode_dds
from mozu.formats.images import encode_png
from mozu.formats.model import Sampler, TextureImage
from offscreen import SIZE, screen


def slopes(width=200, height=136, alpha=255):
    """Red grows to the right and green downward. Neither side is a power of two."""
    rows, columns = np.indices((height, width))
    return np.dstack([columns, rows, np.full_like(rows, 90), np.full_like(rows, alpha)]).astype(np.uint8)


class Loader:
    def __init__(self, folder):
        self.folder, self.settings, self.entries = folder, Settings(), []
        self.compression = TextureCompression(screen().win.get_gsg(), self.settings)
        self.use("wait")

    def use(self, mode):
        self.settings.set(options.COMPRESSION, mode, "the test")

    def picture(self, pixels, name="wall.png", **sampler):
        """Its bytes are this test's alone, and so is its entry in the cache."""
        (path := self.folder / name).write_bytes(encode_png(pixels) + bytes(self.folder))
        return TextureImage(File.on_disk(path), sampler=Sampler(**sampler))

    def load(self, picture, use="color"):
        """As a new game would."""
        self.entries.append(Recipe((picture,), use).embedded().cache_path())
        self.lease = ResourceCache(self.settings).lease()
        return load_texture(self.lease, picture, use, compression=self.compression)


@pytest.fixture
def loader(tmp_path):
    yield (loader := Loader(tmp_path))
    loader.compression.close()
    for entry in loader.entries:
        entry.unlink(missing_ok=True)


def drawn(texture, scale=1.0):
    (card := CardMaker("card")).set_frame(-scale, scale, -scale, scale)
    (node := screen().render2d.attach_new_node(card.generate())).set_texture(texture)
    screen().win.set_size(*SIZE)
    for _ in range(2):  # a new size takes a frame
        screen().draw()
    node.remove_node()
    return np.asarray(screen().picture(), float)


@pytest.mark.parametrize(
    ("alpha", "use", "kind"),
    [(255, "color", Texture.CM_dxt1), (254, "color", Texture.CM_dxt5), (255, "normal", Texture.CM_rgtc)],
)
def test_a_compressed_texture_looks_as_the_plain_one_does_near_and_far(loader, alpha, use, kind):
    picture = loader.picture(slopes(alpha=alpha))
    small = loader.load(picture, use)
    loader.use("off")
    plain = loader.load(picture, use)
    assert (small.get_ram_image_compression(), plain.get_ram_image_compression()) == (kind, Texture.CM_off)
    for scale in (1.0, 0.1):
        assert np.abs(drawn(small, scale) - (wanted := drawn(plain, scale))).max() < 14 and wanted.max() > 150


def test_the_next_load_decodes_nothing_unless_the_image_or_its_entry_has_changed(loader, monkeypatch):
    first = bytes(loader.load(picture := loader.picture(slopes())).get_ram_image())
    entry = bytearray(whole := loader.entries[0].read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(compressed_textures, "read_texels", None)
        assert bytes(loader.load(picture).get_ram_image()) == first
    entry[5000] ^= 1
    for damaged in (entry, whole[:900], b""):
        loader.entries[0].write_bytes(damaged)
        assert bytes(loader.load(picture).get_ram_image()) == first
        assert loader.entries[0].read_bytes() == whole
    assert bytes(loader.load(loader.picture(slopes()[::-1])).get_ram_image()) != first


def test_what_compression_would_harm_stays_plain(loader):
    confetti = np.random.default_rng(0).integers(0, 256, (136, 200, 4), np.uint8)
    for pixels, is_nearest in (
        (confetti, False),
        (slopes(), True),
        (slopes(64, 64), False),
        (slopes(201), False),
    ):
        texture = loader.load(loader.picture(pixels, is_nearest=is_nearest))
        assert bytes(texture.get_ram_image()) == Image.fromarray(pixels).tobytes("raw", "BGRA", 0, -1)


def test_a_driver_without_block_compression_is_given_pixels_even_of_a_dds(loader):
    loader.load(picture := loader.picture(slopes()))
    (loader.folder / "other.dds").write_bytes(encode_dds(slopes(64, 64), False))
    dds = TextureImage(File.on_disk(loader.folder / "other.dds"))
    assert loader.load(dds).get_ram_image_compression() == Texture.CM_dxt1
    loader.compression.is_supported = False
    assert {loader.load(each).get_ram_image_compression() for each in (picture, dds)} == {Texture.CM_off}


def test_the_layers_of_an_array_are_stretched_and_compressed_together(loader):
    recipe = Recipe((loader.picture(slopes()), None), side=256)
    loader.entries.append(recipe.embedded().cache_path())
    texture = load_texture_array(ResourceCache(loader.settings).lease(), recipe, loader.compression)
    assert (texture.x_size, texture.z_size, texture.get_ram_image_size()) == (256, 2, 256 * 256)
    assert texture.has_all_ram_mipmap_images()


def test_a_first_load_does_not_wait_and_the_texture_is_swapped_behind_play(loader):
    loader.use("background")
    texture = loader.load(loader.picture(slopes()))
    before, prepared = drawn(texture), screen().win.get_gsg().prepared_objects
    assert not loader.entries[0].exists() and texture.get_data_size_bytes(prepared) > 100_000
    while loader.compression.is_busy:
        loader.compression.work()
        time.sleep(0.01)
    assert 0 < np.abs(drawn(texture) - before).max() < 14
    assert loader.entries[0].exists() and texture.get_data_size_bytes(prepared) < 20_000


def test_quitting_in_the_middle_ends_the_other_process(loader):
    loader.use("background")
    loader.load(loader.picture(slopes()))
    while not (process := loader.compression._process):
        loader.compression.work()
    loader.compression.close()
    assert process.poll() is not None and not loader.compression.is_busy


def test_a_texture_leaves_the_driver_with_the_last_state_that_had_it(loader):
    gsg, texture = screen().win.get_gsg(), loader.load(loader.picture(slopes(), "passing.png"))
    drawn(texture)
    assert "passing.png" in [each.name for each in gsg.get_prepared_textures()]
    del texture
    loader.lease.release()
    loader.lease.resources.forget_unused()
    drawn(Texture())
    RenderState.clear_cache()
    sweep_all()
    assert "passing.png" not in [each.name for each in gsg.get_prepared_textures()]
