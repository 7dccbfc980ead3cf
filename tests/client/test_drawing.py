"""Culling, levels of detail, the two pipelines, and what stays loaded."""

import gc
import itertools

import numpy as np
import pytest
from panda3d.core import GraphicsEngine
from PIL import Image

from mozu.app.tools.convert import run_convert
from mozu.client.render.texture_loading import background_decoding, load_texture
from mozu.client.ui.canvas import Box, Label
from mozu.client.ui.lettering import font
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.gc_control import collect_and_freeze
from mozu.core.settings.store import Settings
from mozu.formats.images import read_texels
from mozu.formats.model import TextureImage
from offscreen import screen
from scenes import box, entity, write_level

GROUND = box((-8, -8, -1), (8, 8, 0))


def edges(picture):
    """How abruptly it changes from one pixel to the next, at the most."""
    return np.sort(np.abs(np.diff(picture.mean(axis=2), axis=1)).ravel())[-60:].mean()


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_culling_draws_less_and_changes_no_pixel(watch, pipeline):
    places = [(x, y) for x, y in itertools.product(range(-42, 43, 12), repeat=2)]
    towers = [box((x, y, 0), (x + 2, y + 2, 3 + x % 5), "brick") for x, y in places]
    props = [
        entity("misc_model", at=(x / 4, y / 4, 0), model="models/props/barrel.bam") for x, y in places[::9]
    ]
    player = watch(*towers, entities=props, floor=GROUND, settings=[f"r_pipeline={pipeline}"])
    for view in ("setang 133 -20", "setang 250 40", "setang 0 0"):
        picture, (drawn,) = player.picture(f"r_cull on; {view}"), player.run("dump render")
        assert np.array_equal(player.picture("r_cull off"), picture)
        whole = player.run("dump render")[0]
        assert 0 < drawn["triangles"] < 0.7 * whole["triangles"] and drawn["draw_calls"] < whole["draw_calls"]


def test_a_model_loses_triangles_exponentially_with_distance_and_hardly_changes(watch):
    player = watch(floor=GROUND)
    player.resize(1280, 720)
    empty = player.run("ignoreall; noclip; dump render")[0]["triangles"]
    player.run("spawn npc_soldier 0 0 0 180; wait 1")
    counts = [player.run(f"setpos 0 {-far} 0; dump render")[0]["triangles"] - empty for far in (1.2, 7, 40)]
    assert counts[0] > 5000
    assert all(far < 0.5 * near for near, far in itertools.pairwise(counts))
    coarse = player.picture("setpos 0 -12 0")
    assert (np.abs(coarse - player.picture("r_lod off")).max(axis=2) > 60).sum() < 200
    assert player.run("dump render")[0]["triangles"] - empty > counts[0]


def test_the_pipelines_can_be_switched_in_play_and_draw_the_same_game(watch):
    player = watch(box((-3, 5, 0), (0, 6, 3), "brick"), floor=GROUND)
    shaded = player.picture("ignoreall; spawn npc_soldier 1 4 0 180; wait 30")
    fixed = player.picture("r_pipeline fixed")
    assert player.scene.is_fixed
    assert np.corrcoef(shaded.ravel(), fixed.ravel())[0, 1] > 0.85
    assert np.abs(player.picture("r_pipeline shader") - shaded).mean() < 0.2


@pytest.mark.parametrize("broken", ["lamps.glsl", "sky.frag", "effect.frag"])
def test_a_shader_that_does_not_compile_falls_back_to_fixed_function(watch, tmp_path, caplog, broken):
    (tmp_path / "mod" / "shaders").mkdir(parents=True)
    (tmp_path / "mod" / "shaders" / broken).write_text("#version 330\nthis is not GLSL")
    player = watch(floor=GROUND, mods=[tmp_path / "mod"])
    assert player.scene.is_fixed and "does not compile" in caplog.text
    assert player.picture("setang 0 -30").mean() > 60


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_anti_aliasing_and_r_scale_soften_an_edge(watch, tmp_path, pipeline):
    Image.new("RGB", (4, 4)).save(tmp_path / "soot.png")
    player = watch(box((-1, 3, 0), (1, 4, 9), "soot"), floor=GROUND, settings=[f"r_pipeline={pipeline}"])
    sharp = player.picture("setang 0 35")
    smooth, coarse = player.picture("r_antialias 4"), player.picture("r_antialias 0; r_scale 0.5")
    assert (np.abs(smooth - sharp).max(axis=2) > 20).sum() > 100
    assert coarse.shape == sharp.shape and edges(coarse) < 0.7 * edges(sharp)


def test_a_wider_picture_shows_more_at_the_same_size(watch):
    player = watch(box((-1, 5, 0), (1, 6, 3), "brick"), floor=GROUND, settings=["fov=90"])
    player.resize(240, 180)
    narrow = player.picture()
    assert player.pixel_of((0.999 * 5, 5, 1.62))[1] == 239
    player.resize(400, 180)
    assert np.abs(player.picture()[:, 80:320] - narrow).mean() < 0.5


def test_a_dds_beside_an_image_is_drawn_instead(watch, tmp_path):
    pixels = np.zeros((64, 64, 3), np.uint8)
    pixels[:32, :, 0] = pixels[32:, :, 1] = 200
    Image.fromarray(pixels).save(tmp_path / "flag.png")
    wall = box((-2, 3, 0), (2, 4, 2), "flag", scale=1)
    from_png = watch(wall, floor=GROUND).picture()
    assert run_convert(str(tmp_path / "flag.png"), str(tmp_path / "flag.dds"), None) == 0
    Image.new("RGB", (64, 64), "blue").save(tmp_path / "flag.png")
    player = watch(wall, floor=GROUND)
    assert np.abs(player.picture() - from_png).mean() < 1
    assert [player.color_at(from_png, (0, 3, z)).argmax() for z in (1.5, 0.7)] == [0, 1]


def test_a_level_from_the_cache_gives_the_same_picture(watch, tmp_path, monkeypatch):
    level = write_level(
        tmp_path, box((-3, 5, 0), (0, 6, 3), "brick"), entities=[entity("light", at=(0, 4, 1))], floor=GROUND
    )
    built = watch(level=level).picture()
    monkeypatch.setattr("mozu.level.scenery.scenery.bake", None)
    assert np.array_equal(watch(level=level).picture(), built)


def test_nothing_piles_up_over_level_changes(watch, tmp_path, monkeypatch):
    monkeypatch.setattr("mozu.app.frontend.scene_host.collect_and_freeze", collect_and_freeze)  # no shortcut
    levels = [
        write_level(tmp_path, box((1, 1, 0), (2, 2, 2), name), name=name, floor=GROUND)
        for name in ("brick", "rock")
    ]
    player = watch(level=levels[0], settings=["cfg_gc_textures=0", "cfg_gc_meshes=0"])

    def after_changes(count):
        for change in range(count):
            player.picture(f"map {levels[change % 2]}")
        gc.collect()
        prepared = player.scene.screen.win.get_gsg().prepared_objects
        outputs = GraphicsEngine.get_global_ptr().get_num_windows()
        return (
            player.run("dump resources"),
            outputs,
            prepared.get_num_prepared_textures(),
            prepared.get_num_prepared_vertex_buffers(),
        )

    assert after_changes(2) == after_changes(4)
    kept = player.run(
        f"cfg_gc_textures 50; map {levels[0]}; dump resources; cfg_gc_textures 0; dump resources"
    )
    assert kept[0]["textures"] == kept[1]["textures"] + 3


@pytest.mark.parametrize("size", [(641, 361), (1280, 720)])
def test_text_lies_texel_on_pixel_wherever_it_is_put(watch, size):
    player = watch(floor=GROUND)
    player.resize(*size)
    canvas = player.game.frontend.ui.canvas
    sheet = canvas.sheet("test", 99)
    Box(sheet).show(0, 0, *size, (0, 0, 0, 1))
    label, pictures = Label(canvas, sheet, 20, "centre"), []
    for x, y in ((200, 50), (313, 171)):
        label.show("Il i 倉庫 l", x, y, (1, 1, 1, 1))
        pictures.append(player.picture()[y - 30 : y + 10, x - 80 : x + 80, 0])
    assert np.array_equal(*pictures)
    page = font(label.pixels).get_page(0)
    assert (
        set(np.unique(pictures[0]).astype(int)) <= set(bytes(page.get_ram_image()))
        and pictures[0].max() > 200
    )


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_large_texture_is_halved_on_request_and_a_normal_map_keeps_two_channels(tmp_path, suffix):
    pixels = np.full((512, 1024, 3), (200, 100, 50), np.uint8)
    pixels[256:] = 20, 40, 60
    Image.fromarray(pixels).save(path := tmp_path / f"wall.{suffix}")
    picture = TextureImage(File.on_disk(path))
    whole, half = read_texels(picture), read_texels(picture, is_normal_map=True, is_halved=True)
    assert (whole[:2], half[:2], len(half.data)) == ((1024, 512), (512, 256), 512 * 256 * 2)
    assert list(whole.data[:4] + half.data[-2:]) == pytest.approx([60, 40, 20, 255, 200, 100], abs=3)


def test_a_texture_that_is_cut_short_is_reported_once_and_drawn_grey(tmp_path, caplog):
    path = tmp_path / "wall.jpg"
    path.write_bytes(content("textures/brick.jpg").read()[:5000])
    lease, picture = ResourceCache(Settings()).lease(), TextureImage(File.on_disk(path))
    with background_decoding(screen().win.get_gsg(), screen().draw):
        texture, again = load_texture(lease, picture), load_texture(lease, picture)
    assert texture is again and bytes(texture.get_ram_image()) == bytes([160, 160, 160, 255])
    assert len(caplog.messages) == 1 and "cut short" in caplog.text
