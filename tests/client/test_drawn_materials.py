"""A board of swatches looks as its file says, however it is placed and in both pipelines."""

import json

import numpy as np
import pytest

from formats.samples import saved
from formats.test_gltf import SQUARE, Gltf, data_uri
from formats.test_materials import UVS, pbr
from mozu.formats.images import encode_png
from scenes import box, entity
from terrains import blank_cells, terrain

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
IMAGES = [[[RED, BLUE]], [[(255, 0, 0, alpha) for alpha in range(0, 256, 5)]]]
NEAREST, CLAMPED, MIRRORED = {"magFilter": 9728}, {"wrapS": 33071}, {"wrapS": 33648}
TEXTURES = [(0, NEAREST), (0, CLAMPED), (0, MIRRORED), (1, CLAMPED)]


def use(texture, across=1):
    return {"index": texture, "extensions": {"KHR_texture_transform": {"scale": [across, 1]}}}


BLACK = pbr(baseColorFactor=[0, 0, 0, 1])
SWATCHES = {
    "nearest": pbr(baseColorTexture=use(0)),
    "clamped": pbr(baseColorTexture=use(1, 2)),
    "mirrored": pbr(baseColorTexture=use(2, 2)),
    "masked": pbr(baseColorTexture=use(3)) | {"alphaMode": "MASK", "alphaCutoff": 0.8},
    "faded": pbr(baseColorTexture=use(3), baseColorFactor=[1, 1, 1, 0.5])
    | {"alphaMode": "MASK", "alphaCutoff": 0.1},
    "emissive": BLACK | {"emissiveTexture": use(0), "emissiveFactor": [1, 1, 0]},
    "unlit": pbr(baseColorFactor=[0.6, 0.2, 0.05, 1]) | {"extensions": {"KHR_materials_unlit": {}}},
    "glass": pbr() | {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}},
    "behind": BLACK | {"emissiveFactor": [0, 1, 0]},
}


def board(path, behind=True):
    """Two rows of four 1 m squares that face -Y, from the origin up and right, before a green light."""
    gltf = Gltf(materials=list(SWATCHES.values()), samplers=[sampler for _, sampler in TEXTURES])
    gltf["images"] = [{"uri": data_uri(encode_png(np.uint8(image)))} for image in IMAGES]
    gltf["textures"] = [{"source": image, "sampler": i} for i, (image, _) in enumerate(TEXTURES)]
    squares = [np.add(SQUARE, (i % 4, i // 4, 0)) for i in range(8)]
    squares += [np.multiply(SQUARE, (4, 2, 0)) - (0, 0, 0.05)] * behind
    uvs = gltf.accessor(UVS)
    gltf["meshes"][0]["primitives"] = [
        {"attributes": {"POSITION": gltf.accessor(square), "TEXCOORD_0": uvs}, "mode": 5, "material": i}
        for i, square in enumerate(squares)
    ]
    return saved(path, json.dumps(gltf))


def assert_swatches(watcher, origin):
    x, y, z = origin
    picture = watcher.picture(f"noclip; setpos {x + 2} {y - 2.2} {z - 0.6}; setang 0 0; wait 1")

    def color(name, across):
        row, column = divmod(list(SWATCHES).index(name), 4)
        return watcher.color_at(picture, (x + column + across, y, z + row + 0.5), radius=0)

    def hues(name, *places):
        colors = [color(name, across) for across in places]
        return "".join("rgb"[c.argmax()] if c.max() > 1.6 * np.median(c) + 10 else "-" for c in colors)

    assert hues("nearest", 0.06, 0.46, 0.54, 0.94) == "rrbb"
    assert hues("clamped", 0.12, 0.38, 0.62, 0.88) == "rbbb"
    assert hues("mirrored", 0.12, 0.38, 0.62, 0.88) == "rbbr"
    assert hues("masked", 0.1, 0.72, 0.88) == "ggr"
    assert hues("faded", 0.1, 0.3) == "gr"
    assert color("emissive", 0.25)[0] > 190 and hues("emissive", 0.25) == "r"
    assert color("emissive", 0.75).max() < 90
    assert color("unlit", 0.5) == pytest.approx([203, 124, 63], abs=5)
    assert color("glass", 0.5)[1] > color("glass", 0.5)[0] + 60


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
@pytest.mark.parametrize("way", ["prop", "merged", "level", "object"])
def test_every_swatch_looks_as_its_material_says(watch, tmp_path, pipeline, way):
    settings, origin = [f"r_pipeline={pipeline}"], (0, 4, 1)
    board(tmp_path / "mod/models/board.gltf")
    if way == "level":
        watcher, origin = watch(level=tmp_path / "mod/models/board.gltf", settings=settings), (0, 0, 0)
    elif way == "object":
        saved(
            tmp_path / "mod/config/terrain.toml",
            '[objects.99]\nname = "board"\nmodel = "models/board.gltf"\nscattered = false',
        )
        objects = blank_cells(8, 8)
        objects[4, 4, 0] = 99
        ground = terrain(tmp_path, "a", np.zeros((9, 9)), at=(-4, -4, 0), objects=objects)
        watcher = watch(entities=[ground], floor="", settings=settings, mods=[tmp_path / "mod"])
        origin = watcher.sim.level.landscape.stands[0].placings[0, :3]
    else:
        keys = {"model": "mod/models/board.gltf", "merge": int(way == "merged")}
        watcher = watch(entities=[entity("misc_model", at=origin, angle=90, **keys)], settings=settings)
    assert_swatches(watcher, origin)


def test_a_cutouts_shadow_has_the_holes_that_its_cutoff_makes(watch, tmp_path):
    board(tmp_path / "board.gltf", behind=False)
    prop = entity("misc_model", at=(0, 4, 1), angle=90, model="board.gltf")
    watcher = watch(entities=[prop], floor=box((-14, -14, -1), (14, 14, 0), "plaster"), sun="270 45")
    picture = watcher.picture("noclip; setpos 3.5 7 0.5; lookat 3.5 5.5 0; wait 1")
    lit, hole, solid = (watcher.color_at(picture, (x, 5.5, 0), 1).mean() for x in (4.4, 3.65, 3.9))
    assert hole > 0.95 * lit and solid < 0.8 * lit
