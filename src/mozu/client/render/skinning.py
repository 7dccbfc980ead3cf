"""A posed model's joint matrices, as shaders/skin.glsl takes them."""

from typing import Any

import numpy as np
from panda3d.core import PTA_LMatrix4f

from mozu.client.render.geoms import shared_floats
from mozu.client.render.textures import buffer_texture
from mozu.core.arrays import F32, F64
from mozu.formats.skinning import MAX_JOINTS

# Our people's skeleton. It takes 832 of the 1,024 uniform components that OpenGL promises a vertex shader.
_MOST_IN_UNIFORMS = 52


def skin_size(joints: int) -> int:
    """Few sizes, so that few shaders are compiled. The largest goes in a buffer texture."""
    return next(size for size in (8, _MOST_IN_UNIFORMS, MAX_JOINTS) if joints <= size)


class SkinPalette:
    def __init__(self, joints: int) -> None:
        matrices = PTA_LMatrix4f.empty_array(skin_size(joints))
        self._floats = shared_floats(matrices)
        self._floats[:] = np.eye(4)
        self._rows = self._floats[:joints].swapaxes(1, 2)
        self._texture = buffer_texture(self._floats.reshape(-1, 4)) if joints > _MOST_IN_UNIFORMS else None
        self.inputs: dict[str, Any] = {"skin": matrices} if joints else {}
        if self._texture:
            self._texture.keep_ram_image = True
            self.inputs["skin_columns"] = self._texture

    def write(self, skin: F32 | F64) -> None:
        """(joints, 4, 4)."""
        self._rows[...] = skin
        if self._texture:
            self._texture.set_ram_image(self._floats.ravel())
