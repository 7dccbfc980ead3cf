"""Pictures and arrays as Panda3D textures."""

from typing import Any

import numpy as np
from panda3d.core import GeomEnums, SamplerState, StringStream, Texture
from PIL import Image

from mozu.core.arrays import F32, U8
from mozu.core.caching.bank import Lease
from mozu.core.content.mounts import CONTENT, content
from mozu.formats.images import find_image, read_image
from mozu.formats.model import Picture


def load_texture(lease: Lease, picture: Picture | None) -> Texture | None:
    """Mipmapped and repeating. None for no picture, or for one that cannot be read."""
    if picture is None:
        return None
    if not picture.data:  # a model names its .jpg, but a .dds or a mod's image beside that is preferred
        picture = Picture(find_image(picture.file.folder, picture.file.name) or picture.file)
    return lease.take("textures", picture, lambda _: _read(picture))


def game_texture(lease: Lease, name: str) -> Texture:
    """One of textures/, such as `sky/clouds`. If it is broken that is reported, and this is plain grey."""
    file = find_image(CONTENT, f"textures/{name}") or content(f"textures/{name}")
    return load_texture(lease, Picture(file)) or byte_texture(np.full((1, 1, 4), 128, np.uint8))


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
    texture.set_ram_image(np.ascontiguousarray(light[..., [2, 1, 0, 3]]))
    return clamped(texture)


def depth_texture(depths: F32) -> Texture:
    """For a sampler2DShadow, from (height, width)."""
    texture = Texture("depths")
    texture.setup_2d_texture(depths.shape[1], depths.shape[0], Texture.T_float, Texture.F_depth_component32)
    texture.set_ram_image(np.ascontiguousarray(depths))
    return clamped(texture, SamplerState.FT_shadow)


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


def _read(picture: Picture) -> Texture:
    pixels = read_image(picture)  # for a .dds, this is what finds damage: Panda3D would crash on some
    texture = Texture(picture.file.name)
    is_compressed = picture.file.suffix == ".dds" and not picture.data
    if not (is_compressed and texture.read_dds(StringStream(picture.file.read()), picture.file.name)):
        texture = byte_texture(pixels, picture.file.name)
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture
