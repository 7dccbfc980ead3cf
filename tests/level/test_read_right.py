"""Ordinary files that a level uses mean here what they mean in the programs that made them."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from mozu.core.content.files import File
from mozu.formats.images import read_grey, read_image, read_texels
from mozu.formats.model import TextureImage
from scenes import box, entity

FLOOR = box((-5, -2, -1), (5, 9, 0))
RED = np.tile(np.array([200, 20, 20], np.uint8), (4, 4, 1))
ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
GREYS = np.random.default_rng(1).integers(0, 65536, (9, 11))


def trace(player, start, end):
    return player.run(f"trace {' '.join(map(str, (*start, *end)))}")[0]


def write_pole(folder):
    """4 m high on its origin, and 0.2 m thick."""
    corners = [f"v {x} {y} {z}" for x in (-0.1, 0.1) for y in (0, 4) for z in (-0.1, 0.1)]
    sides = "1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"
    (folder / "pole.obj").write_text("\n".join([*corners, *(f"f {side}" for side in sides)]))


@pytest.mark.parametrize(
    ("keys", "top"),
    [
        ({"angles": "0 30 0"}, (0, 0, 1)),
        ({"angles": "90 0 0"}, (1, 0, 0)),
        ({"mangle": "90 90 0"}, (0, 1, 0)),
        ({"angles": "0 0 90"}, (0, -1, 0)),
        ({"angles": "0 90 90"}, (1, 0, 0)),
        ({"angles": "-45 180 0", "merge": 1}, (0.5**0.5, 0, 0.5**0.5)),
        ({"angles": "60 0 45"}, (0.75**0.5 * 0.5**0.5, -(0.5**0.5), 0.5 * 0.5**0.5)),
    ],
)
def test_a_model_is_rolled_then_pitched_then_turned_as_in_the_editor(play, tmp_path, keys, top):
    write_pole(tmp_path)
    foot = np.array([0, 6, 1])
    player = play(entities=[entity("misc_model", at=foot, model="pole.obj", **keys)], floor=FLOOR)
    assert trace(player, foot + np.multiply(top, 5), foot)["distance"] == pytest.approx(1, abs=1e-5)


def test_a_script_can_spawn_a_tilted_model(play):
    player = play(floor=FLOOR)
    player.run("""lua game.spawn("misc_barrel", 0, 4, 1, { angles = "90 0 0" })""")
    player.run("save a; load a")
    assert trace(player, (0.8, 4, 3), (0.8, 4, 0))["pos"][2] == pytest.approx(0.6, abs=0.04)  # on its side


def test_a_soldier_cannot_be_tilted_and_the_level_says_so(play, caplog):
    play(entities=[entity("npc_soldier", at=(0, 9, 0), angles="40 90 0")], floor=FLOOR)
    assert ["cannot be tilted" in each for each in caplog.messages] == [True]


def test_a_spotlights_mangle_is_yaw_then_pitch_upward(play):
    player = play(entities=[entity("light_spot", at=(0, 0, 3), mangle="90 -30 0")], floor=FLOOR)
    assert player.sim.level.lamps[0].direction == pytest.approx((0, 0.75**0.5, -0.5))


@pytest.mark.parametrize("classname", ["misc_model", "misc_machine"])
def test_a_tilted_model_is_drawn_tilted(watch, classname):
    def view(angles):
        post = entity(classname, at=(-2, 6, 1.5), model="models/props/lamp_post.bam", angles=angles)
        watcher = watch(entities=[post], floor=FLOOR)
        picture = watcher.picture("wait 1")
        return [watcher.color_at(picture, point, 1) for point in ((-2, 6, 3.5), (0.5, 6, 1.5))]

    assert np.abs(np.subtract(view("0 0 0"), view("90 0 0"))).max(axis=1).min() > 10


def png16(values, color_type, is_interlaced):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    passes = [values[y::down, x::across] for x, y, across, down in ADAM7] if is_interlaced else [values]
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for each in passes for row in each if row.size)
    head = struct.pack(">IIBBBBB", values.shape[1], len(values), 16, color_type, 0, 0, is_interlaced)
    chunks = (b"IHDR", head), (b"gAMA", struct.pack(">I", 100000)), (b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in (*chunks, (b"IEND", b"")))


def channels(colors, has_alpha):
    return np.dstack([GREYS] * colors + [GREYS[::-1]] * has_alpha).astype(np.uint16)


def picture_of(folder, name, data=None):
    if data is not None:
        (folder / name).write_bytes(data)
    return TextureImage(File.on_disk(folder / name))


@pytest.mark.parametrize("is_interlaced", [False, True])
@pytest.mark.parametrize("color_type", [0, 2, 4, 6])
def test_a_heightmap_keeps_16_bits_in_every_png_colour_type(play, tmp_path, color_type, is_interlaced):
    data = png16(channels(3 if color_type & 2 else 1, color_type >> 2), color_type, is_interlaced)
    assert (read_grey(picture_of(tmp_path, "h.png", data)) == GREYS / 65535).all()
    player = play(
        entities=[entity("misc_terrain", at=(20, 0, 0), heightmap="h.png", height=8192)], floor=FLOOR
    )
    height = trace(player, (23, 2, 300), (23, 2, -1))["pos"][2]
    assert height == pytest.approx(GREYS[-3, 3] / 65535 * 256, abs=1e-3)


def tiff(values, order):
    """Uncompressed, from (rows, columns, channels)."""
    rows, columns, count = values.shape
    body = values.astype(values.dtype.newbyteorder(order)).tobytes()
    tags = {256: columns, 257: rows, 258: values.itemsize * 8, 259: 1, 262: 2 if count > 2 else 1, 273: 8}
    tags |= {277: count, 278: rows, 279: len(body), **({338: 2} if count == 4 else {})}
    tags |= {339: {"u": 1, "i": 2, "f": 3}[values.dtype.kind]}
    entries = [struct.pack(f"{order}HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items()]
    head = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(body))
    return b"".join([head, body, struct.pack(f"{order}H", len(tags)), *entries, bytes(4)])


@pytest.mark.parametrize(
    ("values", "order"),
    [
        *((channels(*layout), order) for layout in ((1, 0), (3, 0), (3, 1)) for order in "<>"),
        ((channels(1, 0) / 65535).astype(np.float32), "<"),
        (channels(1, 0).astype(np.uint32) * 65537, "<"),
    ],
)
def test_a_deep_tiff_keeps_its_heights(tmp_path, values, order):
    picture = picture_of(tmp_path, "h.tif", tiff(values, order))
    assert read_grey(picture) == pytest.approx(GREYS / 65535, abs=1e-7)
    assert read_image(picture)[..., 0] == pytest.approx(GREYS / 257, abs=1.01)


def tga(alpha, alpha_bits, depth=32, is_rle=False, attributes=None):
    pixel = bytes([20, 20, 200, alpha]) if depth == 32 else struct.pack("<H", 25 << 10 | (alpha > 0) << 15)
    data = struct.pack("<3B5x4H2B", 0, 0, 10 if is_rle else 2, 0, 0, 4, 4, depth, alpha_bits)
    data += (b"\x83" + pixel) * 4 if is_rle else pixel * 16
    if attributes is not None:
        footer = struct.pack("<2I", len(data), 0) + b"TRUEVISION-XFILE.\0"
        data += struct.pack("<H492xB", 495, attributes) + footer
    return data


def bmp(alpha):
    head = struct.pack(
        "<3I2H6I4I52x", 108, 4, 4, 1, 32, 3, 64, 0, 0, 0, 0, 0xFF0000, 0xFF00, 0xFF, 0xFF << 24
    )
    return b"BM" + struct.pack("<3I", 186, 0, 122) + head + bytes([20, 20, 200, alpha]) * 16


def dds(alpha, flags):
    sizes = struct.pack("<7I44x", 124, 0x100F, 4, 4, 16, 0, 0)
    layout = struct.pack("<8II16x", 32, flags, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF << 24, 0x1000)
    return b"DDS " + sizes + layout + bytes([20, 20, 200, alpha]) * 16


ALPHAS = [
    ("tga", tga(0, 0), 255),
    ("tga", tga(77, 0, is_rle=True), 255),
    ("tga", tga(0, 0, 16), 255),
    ("tga", tga(1, 0, 16), 255),
    ("tga", tga(0, 8, attributes=1), 255),
    ("tga", tga(77, 8), 77),
    ("tga", tga(0, 8, attributes=3), 0),
    ("bmp", bmp(0), 255),
    ("bmp", bmp(77), 77),
    ("dds", dds(0, 0x40), 255),
    ("dds", dds(77, 0x41), 77),
]


@pytest.mark.parametrize(("suffix", "data", "alpha"), ALPHAS, ids=range(len(ALPHAS)))
def test_a_fourth_channel_is_alpha_only_if_the_file_says_so(play, tmp_path, suffix, data, alpha):
    picture = picture_of(tmp_path, f"red.{suffix}", data)
    assert set(read_image(picture)[..., 3].flat) == set(read_texels(picture).data[3::4]) == {alpha}
    player = play(box((-2, 4, 0), (2, 5, 3), "red"), floor=FLOOR)
    assert trace(player, (0, 0, 1), (0, 9, 1))["hit"] == (alpha == 255)


@pytest.mark.parametrize(("suffix", "data"), [("tga", tga(0, 0)), ("dds", dds(0, 0x40))], ids=["tga", "dds"])
def test_a_wall_whose_image_has_no_alpha_is_seen(watch, tmp_path, suffix, data):
    picture_of(tmp_path, f"red.{suffix}", data)
    watcher = watch(box((-2, 4, 0), (2, 5, 3), "red"), floor=FLOOR)
    red, green, blue = watcher.color_at(watcher.picture("wait 1"), (0, 4, 2))
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize(
    ("name", "has_image", "role", "is_doubted"),
    [
        *((name, True, "wall", False) for name in ("skyscraper", "town/Skylight_2", "waterfall_rock")),
        *((name, True, "wall", False) for name in ("lighthouse", "stainless", "glasswort", "clipboard")),
        *((name, True, "wall", False) for name in ("lava_rock", "trigger_guard", "skipping", "ladder")),
        *((name, has_image, "sky", False) for name in ("sky", "sky1") for has_image in (False, True)),
        *((name, False, "sky", False) for name in ("sky_void", "skybox")),
        *((name, False, "liquid", False) for name in ("water_muddy", "waterfall")),
        *((name, True, "liquid", False) for name in ("water2", "!waterfall", "#water_tank")),
        ("water_tank", True, "liquid", True),
        ("sky_bridge", True, "sky", True),
        ("glass_door", True, "glass", False),
        ("light2", True, "lamp", False),
    ],
)
def test_an_image_outweighs_the_first_letters_of_its_name(play, tmp_path, name, has_image, role, is_doubted):
    if has_image:
        (tmp_path / "town").mkdir()
        Image.fromarray(RED).save(tmp_path / f"{name}.png")
    player = play(box((-2, 4, 0), (2, 5, 3), name), box((-2, 7, 0), (2, 8, 3), name), floor=FLOOR)
    level = player.sim.level
    surface = level.brush_surfaces.surfaces[level.brush_surfaces.face_surfaces[-1]]
    drawn_as = "lamp" if any(surface.pbr.glow) else "wall" if surface.is_opaque else "glass"
    assert (drawn_as if surface.role == "drawn" else surface.role) == role
    assert sum("rename it" in each for each in level.warnings) == is_doubted
    assert role != "wall" or trace(player, (0, 0, 1), (0, 9, 1))["material"] == "concrete"
