"""A batch of quads that is written anew for each frame, and drawn in one call. It writes no depth."""

from functools import cache
from typing import Literal

import numpy as np
from panda3d.core import (
    ColorAttrib,
    ColorBlendAttrib,
    Geom,
    GeomEnums,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    NodePath,
    OmniBoundingVolume,
    TextureStage,
    TransparencyAttrib,
)

from mozu.client.effects.atlas import load_atlas
from mozu.client.effects.vertex_layout import COLOR, MARK_COLUMNS, PARTICLE_COLUMNS
from mozu.client.render.cascades import CASTS
from mozu.client.render.fixed_function import with_emulation_inputs
from mozu.client.render.material_states import OVERBRIGHT
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32, F64, I32

Blending = Literal["MARK", "MIXED", "ADDED"]

# Marks lie under glass and water, whose bin this is; particles go over them.
_BINS = {"MARK": ("transparent", 0), "MIXED": ("fixed", 10), "ADDED": ("fixed", 11)}
_ADDING = ColorBlendAttrib.M_add, ColorBlendAttrib.O_incoming_alpha, ColorBlendAttrib.O_one
_CONTENTS = {
    "vertex": GeomEnums.C_point,
    "texcoord": GeomEnums.C_texcoord,
    "color": GeomEnums.C_color,
    "normal": GeomEnums.C_normal,
}


class Quads:
    def __init__(self, scene: Scene, parent: NodePath, blending: Blending) -> None:
        self._is_fixed, self._node = scene.is_fixed, GeomNode(blending.lower())
        self._node.add_geom(_empty_geom(MARK_COLUMNS if blending == "MARK" else PARTICLE_COLUMNS))
        self._count, self._eye = 0, [0.0, 0.0, 0.0]
        self._node.set_bounds(OmniBoundingVolume())
        self._node.set_final(True)
        self.path = path = parent.attach_new_node(self._node)
        if not scene.is_fixed:
            path.set_state(scene.materials.shader("effect", [blending]))
        path.hide(CASTS)
        path.set_texture(
            _overbright() if scene.is_fixed else TextureStage.get_default(), load_atlas(scene.lease)
        )
        if scene.is_fixed:
            path.set_state(with_emulation_inputs(path.get_state()))
        path.set_attrib(ColorAttrib.make_vertex())
        path.set_light_off(1)
        path.set_two_sided(True)
        path.set_depth_write(False)
        path.set_bin(*_BINS[blending])
        if blending != "ADDED":
            path.set_transparency(TransparencyAttrib.M_alpha)
            return
        path.set_attrib(ColorBlendAttrib.make(*_ADDING))
        if parent.has_fog():  # what is added must fade to nothing, not to the fog's colour
            fog = parent.get_fog().make_copy()
            fog.set_color(0, 0, 0)
            path.set_fog(fog)

    def __len__(self) -> int:
        return self._count

    def draw(self, eye: F64, vertices: F32) -> None:
        """(quads, 4, columns), as `vertex_layout` lays them out."""
        if not (len(vertices) or self._count):
            return
        if self._is_fixed:
            vertices[..., COLOR : COLOR + 4] = vertices[..., COLOR : COLOR + 4].clip(0.0, 1.0)
        geom = self._node.modify_geom(0)
        geom.modify_vertex_data().modify_array_handle(0).copy_data_from(vertices)
        if len(vertices) != self._count:
            self._count = count = len(vertices)
            triangles = _triangles(1 << count.bit_length())[:count]
            geom.modify_primitive(0).modify_vertices().modify_handle().copy_data_from(triangles)
        if (place := eye.tolist()) != self._eye:
            self._eye = place
            self.path.set_pos(*place)


def _empty_geom(columns: dict[str, int]) -> Geom:
    layout = GeomVertexArrayFormat()
    for name, width in columns.items():
        contents = _CONTENTS.get(name, GeomEnums.C_other)
        layout.add_column(InternalName.make(name), width, GeomEnums.NT_float32, contents)
    geom = Geom(GeomVertexData("quads", GeomVertexFormat.register_format(layout), GeomEnums.UH_stream))
    triangles = GeomTriangles(GeomEnums.UH_stream)
    triangles.set_index_type(GeomEnums.NT_uint32)
    geom.add_primitive(triangles)
    return geom


@cache
def _triangles(quads: int) -> I32:
    return np.add.outer(4 * np.arange(quads), (0, 1, 2, 0, 2, 3)).astype(np.int32)


def _overbright() -> TextureStage:
    """Lets fire be brighter than its picture, as it is with shaders."""
    stage = TextureStage("overbright")
    for combine, part in (
        (stage.set_combine_rgb, stage.CO_src_color),
        (stage.set_combine_alpha, stage.CO_src_alpha),
    ):
        combine(stage.CM_modulate, stage.CS_texture, part, stage.CS_primary_color, part)
    stage.rgb_scale = OVERBRIGHT
    return stage
