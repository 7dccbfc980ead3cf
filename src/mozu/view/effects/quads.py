"""A batch of quads that is written anew for each frame, and drawn in one call. It writes no depth."""

from functools import cache
from typing import Literal

import numpy as np
from panda3d.core import (
    ColorAttrib,
    ColorBlendAttrib,
    GeomEnums,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    TextureStage,
    TransparencyAttrib,
)

from mozu.core.arrays import F64, I32
from mozu.formats.colors import to_bytes
from mozu.view.effects.atlas import cell_uvs, load_atlas
from mozu.view.render.cascades import CASTS
from mozu.view.render.geoms import make_geom
from mozu.view.render.looks import OVERBRIGHT
from mozu.view.render.scene import Scene

Blending = Literal["MARK", "MIXED", "ADDED"]

# Marks lie under glass and water, whose bin this is; particles go over them.
_BINS = {"MARK": ("transparent", 0), "MIXED": ("fixed", 10), "ADDED": ("fixed", 11)}
_ADDING = ColorBlendAttrib.M_add, ColorBlendAttrib.O_incoming_alpha, ColorBlendAttrib.O_one


class Quads:
    def __init__(self, scene: Scene, parent: NodePath, blending: Blending) -> None:
        self._is_fixed, self._node = scene.is_fixed, GeomNode(blending.lower())
        self._node.set_bounds(OmniBoundingVolume())
        self._node.set_final(True)
        self.path = path = parent.attach_new_node(self._node)
        if not scene.is_fixed:
            path.set_state(scene.looks.shader("effect", [blending]))
        path.hide(CASTS)
        path.set_texture(
            _overbright() if scene.is_fixed else TextureStage.get_default(), load_atlas(scene.lease)
        )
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

    def draw(self, eye: F64, corners: F64, cells: I32, colors: F64, **more: F64) -> None:
        """corners: (quads, 4, 3), from the eye. colors: (quads, 4). `more`: (quads × 4, n), for the shader.

        A colour is light for the shaders, and for fixed function as shown, over OVERBRIGHT.
        """
        self.clear()
        if not len(cells):
            return
        columns = {
            "vertex": corners.reshape(-1, 3),
            "texcoord": cell_uvs(cells).reshape(-1, 2),
            "color": np.repeat(to_bytes(colors) if self._is_fixed else colors, 4, axis=0),
        }
        triangles = _triangles(1 << len(cells).bit_length())[: len(cells)]
        self._node.add_geom(
            make_geom(columns | ({} if self._is_fixed else more), triangles, GeomEnums.UH_stream)
        )
        self.path.set_pos(*eye)

    def clear(self) -> None:
        self._node.remove_all_geoms()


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
