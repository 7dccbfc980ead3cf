"""Ground in fixed function: lit at its corners, and drawn once more, through a mask, per splat layer."""

import numpy as np
from panda3d.core import DepthTestAttrib, GeomVertexData, NodePath, TextureStage, TransparencyAttrib
from PIL import Image

from mozu.client.render.cascades import CASTS, MIRRORED
from mozu.client.render.geoms import vertex_data
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.terrain.ground_mesh import GroundMesh
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, U8
from mozu.formats.colors import to_bytes, to_srgb
from mozu.level.scenery.light_tracing import LightScene, sunlight_on
from mozu.level.scenery.terrain_light import TerrainLight
from mozu.level.terrain.height_field import HIDDEN, QUAD, HeightField
from mozu.level.terrain.landscape import SplatLayer

_FIRST_ORDER = 10  # in the background bin, which keeps its order: after the sky, and before all else


def ground_corners(field: HeightField, colors: U8) -> GeomVertexData:
    points = field.points().reshape(-1, 3) - field.origin
    normals = field.facing_normals().reshape(-1, 3)
    return vertex_data({"vertex": points, "normal": normals, "texcoord": points[:, :2], "color": colors})


def ground_sheets(
    parent: NodePath,
    field: HeightField,
    corners: GeomVertexData,
    coats: list[SplatLayer],
    materials: MaterialStates,
) -> list[GroundMesh]:
    sheets = []
    for number, coat in enumerate(coats):
        is_blend = 0 < number <= field.blends.shape[2]
        mask = field.blends[..., number - 1] if is_blend else (field.tiles == number) * (255 - field.worn)
        if number and not mask.any():
            continue
        sheets.append(sheet := GroundMesh(parent, corners, materials.by_vertex(coat.pbr), number))
        stage = sheet.node.find_all_texture_stages()[0]
        sheet.node.set_tex_scale(stage, 1 / coat.size)
        sheet.node.set_tex_rotate(stage, -coat.turn)
        sheet.node.set_color_scale(*to_srgb(coat.pbr.color[:3]), 1.0)
        sheet.node.set_bin("background", _FIRST_ORDER + number)
        if number:
            add_mask(sheet.node, mask, (field.cell, field.cell), is_by_corner=is_blend)
    return sheets


def add_mapped_cells(
    parent: NodePath, field: HeightField, colors: U8, coats: list[SplatLayer], materials: MaterialStates
) -> None:
    """Over the sheets, whose corners are shared between cells and so have one texture coordinate each."""
    if not (mapped := field.mapped):
        return
    points, normals = field.points() - field.origin, field.facing_normals()
    for number in np.unique(mapped.tiles[mapped.tiles > 0]).tolist():
        own = (mapped.tiles == number) & (field.states[tuple(mapped.cells.T)] != HIDDEN)
        corners = tuple((mapped.cells[own, None] + QUAD).reshape(-1, 2).T)
        cover = np.pad((field.tiles == number) * (255.0 - field.worn), 1, mode="edge")
        tints = colors.reshape(*field.heights.shape, 4)[corners]
        around = cover[:-1, :-1] + cover[1:, :-1] + cover[:-1, 1:] + cover[1:, 1:]
        tints[:, 3] = np.minimum(around[corners] / 2, 255)
        columns = {"vertex": points[corners], "normal": normals[corners], "color": tints}
        data = vertex_data(columns | {"texcoord": mapped.uvs[own].reshape(-1, 2)})
        sheet = GroundMesh(parent, data, materials.by_vertex(coats[number].pbr))
        sheet.draw((4 * np.arange(own.sum())[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3))
        sheet.node.set_color_scale(*to_srgb(coats[number].pbr.color[:3]), 1.0)
        sheet.node.set_bin("background", _FIRST_ORDER + len(coats))
        sheet.node.set_transparency(TransparencyAttrib.M_alpha)
        sheet.node.set_two_sided(True)
        sheet.node.set_depth_write(False)
        sheet.node.set_depth_offset(1)
        sheet.node.hide(CASTS | MIRRORED)


def add_mask(node: NodePath, mask: U8, spacing: tuple[float, float], is_by_corner: bool) -> None:
    """The node shows as far as the mask is white. Its texture coordinates are in metres."""
    pixels = np.full((*mask.shape, 4), 255, np.uint8)
    pixels[..., 3] = mask[::-1]
    stage, (rows, columns) = TextureStage("mask"), mask.shape
    stage.sort = 1
    node.set_texture(stage, clamped(byte_texture(pixels)))
    node.set_tex_scale(stage, 1 / (columns * spacing[0]), 1 / (rows * spacing[1]))
    node.set_tex_offset(stage, is_by_corner / 2 / columns, is_by_corner / 2 / rows)
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    node.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))


def corner_colors(field: HeightField, light: TerrainLight, stage: LightScene, has_shadows: bool) -> U8:
    """(corners, 4)."""

    def at_corners(coarse: F32) -> F32:
        (rows, columns), start = field.heights.shape, 0.5 - 0.5 / light.stride
        box = start, start, start + columns / light.stride, start + rows / light.stride
        image = Image.fromarray(np.ascontiguousarray(coarse, np.float32))
        return np.asarray(image.resize((columns, rows), Image.Resampling.BILINEAR, box)).ravel()

    sunny = at_corners(light.sunny(has_shadows))
    around = np.column_stack([at_corners(light.ambient[..., c] + light.direct[..., c]) for c in range(3)])
    total = around + sunlight_on(stage, field.facing_normals().reshape(-1, 3), sunny)
    return to_bytes(np.column_stack([brightness(total), np.ones(len(total))]))
