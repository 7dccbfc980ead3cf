"""Arrays as Panda3D textures."""

from typing import Any

import numpy as np
from panda3d.core import GeomEnums, SamplerState, Texture
from PIL import Image

from mozu.core.arrays import F32, U8


def byte_texture(pixels: U8, name: str = "") -> Texture:
    """From RGBA (height, width, 4), the top row first."""
    texture = Texture(name)
    texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(Image.fromarray(pixels).tobytes("raw", "BGRA", 0, -1))
    return texture


def light_texture(light: F32) -> Texture:
    """From (height, width, 4), the bottom row first."""
    texture = Texture("light")
    texture.setup_2d_texture(light.shape[1], light.shape[0], Texture.T_float, Texture.F_rgba16)
    set_light(texture, light)
    return clamped(texture)


def set_light(texture: Texture, light: F32) -> None:
    """Of one that `light_texture` made."""
    texels = np.frombuffer(texture.modify_ram_image(), np.float32).reshape(light.shape)
    for ours, its in enumerate((2, 1, 0, 3)):
        texels[..., its] = light[..., ours]


def buffer_texture(values: Any) -> Texture:
    """For a samplerBuffer, from float32 (count, 4); or an isamplerBuffer, from int32 (count,)."""
    texture = Texture("buffer")
    kind = (
        (Texture.T_int, Texture.F_r32i) if values.dtype == np.int32 else (Texture.T_float, Texture.F_rgba32)
    )
    texture.setup_buffer_texture(len(values), *kind, GeomEnums.UH_static)
    texture.set_ram_image(np.ascontiguousarray(values))
    return texture


def clamped(texture: Texture, filtering: int = SamplerState.FT_linear) -> Texture:
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = filtering
    return texture


def mipmapped(texture: Texture) -> Texture:
    """Clamped, and a little sharpened, for a flat picture that is shown at any size."""
    sampler = SamplerState(clamped(texture).default_sampler)
    sampler.minfilter, sampler.lod_bias = SamplerState.FT_linear_mipmap_linear, -0.6
    texture.default_sampler = sampler
    return texture
