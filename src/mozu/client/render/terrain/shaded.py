"""Ground and water with shaders, which look up each pixel's normal, splat layers and light by its place."""

import math
from typing import Any

import numpy as np
from panda3d.core import LVecBase4f, RenderState, Texture

from mozu.client.render.material_states import MAP_USES, MaterialStates
from mozu.client.render.texture_loading import load_texture_array, sent_once
from mozu.client.render.textures import buffer_texture, byte_texture, clamped
from mozu.core.caching.resource_cache import Lease
from mozu.formats.colors import to_bytes, to_srgb
from mozu.formats.compressed_textures import Recipe
from mozu.level.scenery.terrain_light import TerrainLight
from mozu.level.terrain.height_field import FLIPPED, HeightField
from mozu.level.terrain.landscape import SplatLayer

_SIDE = 1024  # pixels; every layer of a texture array is of one size


def splat_inputs(
    coats: list[SplatLayer], lease: Lease, has_bumps: bool, materials: MaterialStates
) -> dict[str, Any]:
    inputs: dict[str, Any] = {"coats": [_coat_row(coat) for coat in coats]}
    for name in ("color_map", "normal_map")[: 1 + has_bumps]:
        pictures = tuple(getattr(coat.pbr, name) for coat in coats)
        inputs[f"{name}s"] = load_texture_array(
            lease, Recipe(pictures, MAP_USES[name], side=_SIDE), materials.compression
        )
        inputs[f"{name}s"].anisotropic_degree = materials.anisotropy
    return inputs


def ground_state(
    field: HeightField,
    light: TerrainLight,
    light_map: Texture,
    materials: MaterialStates,
    coats: dict[str, Any],
) -> RenderState:
    """`coats` are from `splat_inputs`."""
    normals, blends = np.zeros((2, *field.heights.shape, 4), np.uint8)
    normals[..., :3] = to_bytes(field.normals() / 2 + 0.5)
    blends[..., : field.blends.shape[2]] = field.blends
    cells = np.zeros((*field.states.shape, 4), np.uint8)
    cells[..., 0], cells[..., 1] = field.tiles, (field.states == FLIPPED) * 128
    cells[..., 2] = (255 - field.worn) * (field.tiles > 0)
    defines = [f"COATS {len(coats['coats'])}", f"BLENDS {field.blends.shape[2]}"]
    if mapped := field.mapped:
        numbers, (rows, columns) = np.arange(1, len(mapped.cells) + 1), mapped.cells.T
        cells[rows, columns, 1] += (numbers >> 8).astype(np.uint8)
        cells[rows, columns, 3] = numbers & 255
        uvs = mapped.uvs - np.floor(mapped.uvs[:, :1])  # far along a road, a float would be too coarse
        uvs[:, 0, 0] += 2 * mapped.tiles.astype(int)
        coats = coats | {"mapping": buffer_texture(uvs.reshape(-1, 4).astype(np.float32))}
        defines.append("MAPPED")
    defines += ["SHINE"] * materials.has_wet_shine
    return materials.shader(
        "terrain",
        [*defines, "GROUND", *["NORMAL_MAP"] * ("normal_maps" in coats)],
        "ground",
        field=(field.cell, float(light.stride)),
        normals=sent_once(clamped(byte_texture(normals[::-1]))),
        blends=sent_once(clamped(byte_texture(blends[::-1]))),
        cells=sent_once(byte_texture(cells[::-1])),
        ground_light=light_map,
        **coats,
    )


def _coat_row(coat: SplatLayer) -> LVecBase4f:
    turn, shade = math.radians(coat.turn), to_srgb(coat.pbr.color[0])
    return LVecBase4f(math.cos(turn) / coat.size, math.sin(turn) / coat.size, float(shade), 0)
