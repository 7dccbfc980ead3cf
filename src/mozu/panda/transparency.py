"""Finds triangles on which a texture is wholly transparent.

`models/environment` has such a lid over its glade, too low for a man to stand under.
"""

from typing import Any

import numpy as np
from panda3d.core import (
    GeomVertexData,
    GeomVertexReader,
    RenderState,
    TexGenAttrib,
    TexMatrixAttrib,
    Texture,
    TextureAttrib,
    TextureStage,
    TransparencyAttrib,
)

from mozu.core.arrays import F64, Bools

_MOST = 20_000  # triangles of one Geom that are worth looking at


def are_clear(data: GeomVertexData, triangles: Any, state: RenderState) -> Bools:
    """triangles: (triangles, 3), of indices. It goes by each one's bounding box in the texture."""
    is_clear = np.zeros(len(triangles), np.bool_)
    transparency, textures = state.get_attrib(TransparencyAttrib), state.get_attrib(TextureAttrib)
    is_plain = not (state.has_attrib(TexMatrixAttrib) or state.has_attrib(TexGenAttrib))
    if not (transparency and transparency.mode and textures and is_plain and 0 < len(triangles) <= _MOST):
        return is_clear
    for stage in textures.on_stages:
        alpha = _alpha(textures.get_on_texture(stage)) if stage.mode == TextureStage.M_modulate else None
        if alpha is not None and data.has_column(stage.texcoord_name):
            texels = _coordinates(data, stage, triangles) * alpha.shape[::-1]
            for number, (low, high) in enumerate(zip(texels.min(axis=1), texels.max(axis=1), strict=True)):
                if (low >= 0).all() and (high <= alpha.shape[::-1]).all():
                    under = alpha[int(low[1]) : int(high[1]) + 1, int(low[0]) : int(high[0]) + 1]
                    is_clear[number] |= under.size > 0 and not under.any()
    return is_clear


def _alpha(texture: Texture) -> Any:
    """(rows, columns), or None if it has none."""
    is_simple = texture.texture_type == Texture.TT_2d_texture and texture.component_width == 1
    if not (is_simple and texture.num_components in (2, 4) and texture.might_have_ram_image()):
        return None
    texels = np.frombuffer(bytes(texture.get_ram_image_as("A")), np.uint8)
    return texels.reshape(texture.y_size, -1) if len(texels) == texture.x_size * texture.y_size else None


def _coordinates(data: GeomVertexData, stage: TextureStage, triangles: Any) -> F64:
    reader, found = GeomVertexReader(data, stage.texcoord_name), []
    for index in triangles.ravel().tolist():
        reader.set_row(index)
        found.append(tuple(reader.get_data2()))
    return np.reshape(found, (-1, 3, 2))
