import gzip

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foreign_files import BLUE, FULLBRIGHT_RED, GREY, RED, wad
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.formats.images import read_image
from mozu.level.bundle import Bundle
from mozu.level.level import load_level
from scenes import box, entity, write_level

GREENS = bytes(channel for number in range(256) for channel in (0, number, 0))
SMALL = wad({"wall": RED, "{bars": 255})


def load(folder, *textures, names="a.wad", **keys):
    walls = (box((2 * number, 4, 0), (2 * number + 1, 5, 2), name, 1) for number, name in enumerate(textures))
    return load_level(File.on_disk(write_level(folder, *walls, wad=names, **keys)))


def surface(level, brush=1):
    work = level.brush_surfaces
    return work.surfaces[work.face_surfaces[work.brushes.starts[brush]]]


def color(level, brush=1):
    return read_image(surface(level, brush).pbr.color_map)[0, 0, :3].tolist()


def test_a_texture_has_quakes_colours_crisp_and_repeats_by_its_own_size(tmp_path):
    (tmp_path / "a.wad").write_bytes(wad({"Wall": np.full((16, 64), RED)}))
    level = load(tmp_path, "WALL")
    assert color(level) == [127, 0, 0] and surface(level).pbr.color_map.sampler.is_nearest
    repeats_a_metre = np.abs(level.brush_surfaces.face_uvs[6, :, :3]).sum(axis=1)
    assert repeats_a_metre.tolist() == [0.5, 2.0] and not level.warnings


@pytest.mark.parametrize(
    ("place", "names"),
    [
        ("Base.WAD", r"C:\Quake\id1\gfx\base.wad"),
        ("gfx/base.wad", r"lost.wad; \quake\GFX\base.wad;"),
        ("textures/base.wad.gz", "../../../wads/base.wad"),
        ("renamed.wad", "/home/someone/base"),
    ],
)
def test_a_wad_is_found_however_its_author_named_it(tmp_path, place, names):
    (tmp_path / place).parent.mkdir(exist_ok=True)
    (tmp_path / place).write_bytes(gzip.compress(SMALL) if place.endswith(".gz") else SMALL)
    level = load(tmp_path, "wall", names=names)
    assert color(level) == [127, 0, 0] and len(level.warnings) == (place == "renamed.wad")


def test_a_wad_is_not_read_from_outside_the_levels_folders(tmp_path):
    (tmp_path / "private").mkdir(), (tmp_path / "level").mkdir()
    (tmp_path / "private/a.wad").write_bytes(SMALL)
    level = load(tmp_path / "level", "wall", names=f"../private/a.wad;{tmp_path}/private/a.wad")
    assert surface(level).is_stand_in and "there is no a.wad" in level.warnings[-1]


@pytest.mark.parametrize("source", ["lump", "palette.lmp", "WAD3"])
def test_a_palette_that_is_given_is_used(tmp_path, source):
    own, kind = b"" if source == "palette.lmp" else GREENS, b"WAD3" if source == "WAD3" else b"WAD2"
    (tmp_path / "a.wad").write_bytes(wad({"wall": 240}, own, kind))
    if not own:
        (tmp_path / source).write_bytes(GREENS)
    level = load(tmp_path, "wall")
    assert color(level) == [0, 240, 0] and (surface(level).pbr.emission_map is None) == (source == "WAD3")


def test_names_say_what_is_a_fence_a_liquid_or_sky_and_which_frames_follow(tmp_path):
    striped = np.tile([255, GREY], (16, 8))
    textures = {"{bars": striped, "*lava1": RED, "!pool": BLUE, "skyline": BLUE, "water_tank": striped}
    frames = {"+0b": RED, "+1b": FULLBRIGHT_RED, "+ab": BLUE}
    (tmp_path / "a.wad").write_bytes(wad(textures | frames))
    level = load(
        tmp_path, *textures, "+1b", entities=[entity("func_button", box((0, 8, 0), (1, 9, 1), "+0b"))]
    )
    bars, _, _, sky, tank, wall, button = (surface(level, brush) for brush in range(1, 8))
    assert read_image(bars.pbr.color_map)[0, :2].tolist() == [[123, 123, 123, 0], [123, 123, 123, 255]]
    assert level.brush_surfaces.liquid_kinds == ["lava", "water"] and sky.role == "sky" and tank.is_opaque
    assert [read_image(glow)[0, 0, 0] for _, glow in wall.frames] == [0, 255]
    assert (len(wall.pressed), len(button.pressed)) == (0, 1)


def test_a_wad_comes_before_the_games_textures_but_not_under_mozus_rules(tmp_path):
    (tmp_path / "a.wad").write_bytes(wad({"brick": RED}))
    sources = [
        surface(load(tmp_path, "brick", rules=each)).pbr.color_map.file.name for each in ("quake", "mozu")
    ]
    assert sources == ["a.wad", "brick.jpg"]


def test_the_cache_notices_a_wad_that_is_added_or_changed_and_a_save_keeps_what_it_uses(tmp_path):
    assert surface(load(tmp_path, "wall")).is_stand_in
    (tmp_path / "b.wad").write_bytes(wad({"wall": RED, "unused": np.zeros((256, 256))}))
    bundle = Bundle.of(level := load(tmp_path, "wall"))
    assert len(bundle.files[File.on_disk(tmp_path / "b.wad").path]) < 1000 and bundle.mount() == level.file
    (tmp_path / "b.wad").write_bytes(wad({"wall": BLUE}))
    assert color(load_level(level.file)) == [19, 19, 223] and color(load_level(bundle.mount())) == [127, 0, 0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "this is no WAD"),
        (b"IWAD" + bytes(8), "Doom's"),
        (SMALL[:-8], "cut short"),
        (SMALL[:28] + b"\xff" * 4 + SMALL[32:], "the texture 'wall' in a.wad is 4294967295 by 16"),
    ],
)
def test_a_damaged_wad_is_an_error_of_check_and_a_warning_of_its_level(tmp_path, data, cause):
    (tmp_path / "a.wad").write_bytes(data)
    assert cause in inspect(File.on_disk(tmp_path / "a.wad")).errors[0]
    level = load(tmp_path, "wall")
    assert surface(level).is_stand_in and any(cause in each for each in level.warnings)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*range(52), *range(-64, 0)]), st.integers(0, 255), st.booleans())
def test_a_garbled_wad_is_read_or_refused(tmp_path, at, byte, is_half_lifes):
    data = bytearray(wad({"wall": RED, "{bars": 255}, GREENS, b"WAD3") if is_half_lifes else SMALL)
    data[at] = byte
    (tmp_path / "a.wad").write_bytes(data)
    findings = inspect(File.on_disk(tmp_path / "a.wad"))
    assert findings.errors or findings.facts["textures"] <= 2
