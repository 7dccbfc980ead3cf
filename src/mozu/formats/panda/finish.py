"""Panda3D's render states as finishes."""

from functools import lru_cache

import numpy as np
import panda3d.core as p3d

from mozu.core.arrays import F32
from mozu.core.content.files import File
from mozu.formats.colors import glowing, to_linear
from mozu.formats.images import encode_png
from mozu.formats.model import Finish, Picture
from mozu.formats.panda.writer import STAGES

_Stage, _Transparency = p3d.TextureStage, p3d.TransparencyAttrib
_COLOR_MODES = (_Stage.M_replace, _Stage.M_decal, _Stage.M_modulate_glow, _Stage.M_modulate_gloss)
_MAPS = {mode: name for name, mode in STAGES.items()} | dict.fromkeys(_COLOR_MODES, "color_map")
_MAPS |= dict.fromkeys((_Stage.M_normal_height, _Stage.M_normal_gloss), "normal_map")


def finish_of(state: p3d.RenderState) -> Finish:
    """A picture's file is whatever the texture was loaded from."""
    looks = p3d.NodePath("")
    looks.set_state(state)
    material = looks.get_material() or p3d.Material()
    color, glow = glowing(_color(looks, material), to_linear(material.get_emission()))
    pictures = {name: _picture(looks.get_texture(stage)) for name, stage in _stages(state).items()}
    transparency = looks.get_transparency()
    cut_out = transparency in (_Transparency.M_binary, _Transparency.M_dual) or looks.has_attrib(
        p3d.AlphaTestAttrib
    )
    return Finish(
        name=material.name,
        color=color,
        roughness=material.roughness
        if material.has_roughness() or material.shininess
        else Finish().roughness,
        metallic=material.get_metallic(),
        glow=glow,
        color_map=pictures.get("color_map"),
        normal_map=pictures.get("normal_map"),
        orm_map=pictures.get("orm_map"),
        alpha="cutout" if cut_out else "blend" if transparency else "opaque",
        two_sided=looks.get_two_sided(),
    )


def color_uv_set(state: p3d.RenderState) -> tuple[str, F32]:
    """The name of the column that places the colour map, and its (3, 3) matrix for row vectors."""
    stage = _stages(state).get("color_map", _Stage.get_default())
    transform = state.get_attrib_def(p3d.TexMatrixAttrib.get_class_slot()).get_transform(stage)
    return stage.texcoord_name.name, np.array(transform.get_mat(), np.float32)[[0, 1, 3]]


def _stages(state: p3d.RenderState) -> dict[str, p3d.TextureStage]:
    """The first stage for each of a finish's maps."""
    stages = state.get_attrib_def(p3d.TextureAttrib.get_class_slot()).get_on_stages()
    return {_MAPS[stage.mode]: stage for stage in reversed(stages) if stage.mode in _MAPS}


def _color(looks: p3d.NodePath, material: p3d.Material) -> list[float]:
    if material.has_base_color():
        return list(material.base_color)
    flat = looks.get_attrib(p3d.ColorAttrib)
    own = flat.color if flat and flat.color_type == flat.T_flat else (1, 1, 1, 1)
    shown = np.multiply(material.diffuse if material.has_diffuse() else own, looks.get_color_scale())
    return [*to_linear(shown[:3]), shown[3]]


@lru_cache(maxsize=64)  # many meshes share a texture
def _picture(texture: p3d.Texture) -> Picture | None:
    if texture.has_filename():
        return Picture(File(texture.fullpath.get_fullpath()))
    if not texture.has_ram_image() or texture.component_width != 1 or texture.z_size != 1:
        return None
    pixels = np.array(texture.get_ram_image_as("RGBA")).reshape(texture.y_size, texture.x_size, 4)
    return Picture(File(""), encode_png(pixels[::-1]))
