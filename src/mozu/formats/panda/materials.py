"""Panda3D's render states as PBR materials."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import panda3d.core as p3d

from mozu.core.arrays import F32
from mozu.core.content.files import File
from mozu.formats.colors import glowing, to_linear
from mozu.formats.images import encode_png
from mozu.formats.model import PbrMaterial, Sampler, TextureImage
from mozu.formats.panda.writer import STAGES, WRAPS

_Stage, _Transparency = p3d.TextureStage, p3d.TransparencyAttrib
_COLOR_MODES = (_Stage.M_replace, _Stage.M_decal, _Stage.M_modulate_glow, _Stage.M_modulate_gloss)
_MAPS = {mode: name for name, mode in STAGES.items()} | dict.fromkeys(_COLOR_MODES, "color_map")
_MAPS |= dict.fromkeys((_Stage.M_normal_height, _Stage.M_normal_gloss), "normal_map")
_MAPS[_Stage.M_add] = "emission_map"
_WRAPS: dict[int, Any] = {mode: name for name, mode in WRAPS.items()}
_PARTLY_READ = (
    _Stage.M_modulate_glow,
    _Stage.M_modulate_gloss,
    _Stage.M_normal_height,
    _Stage.M_normal_gloss,
)
_KEEPS_ABOVE = (p3d.AlphaTestAttrib.M_greater, p3d.AlphaTestAttrib.M_greater_equal)
_UNREAD_ATTRIBS = {
    p3d.TexGenAttrib: "generated UVs",
    p3d.ColorBlendAttrib: "blend modes",
    p3d.ShaderAttrib: "shaders",
    p3d.RenderModeAttrib: "render modes",
    p3d.ClipPlaneAttrib: "clip planes",
}


def material_of_state(state: p3d.RenderState) -> PbrMaterial:
    """A picture's file is whatever the texture was loaded from."""
    looks = p3d.NodePath("")
    looks.set_state(state)
    material = looks.get_material() or p3d.Material()
    color, glow = glowing(_color(looks, material), to_linear(material.get_emission()))
    pictures = {name: _sampled(looks, stage) for name, stage in _stages(state).items()}
    emission: Any = (0.0, 0.0, 0.0)
    if pictures.get("emission_map"):  # the material's emission is its factor
        emission = to_linear(material.get_emission())[:3] if material.has_emission() else np.ones(3)
        (color, glow), emission = glowing(_color(looks, material), np.zeros(3)), tuple(emission.tolist())
    test, lights = looks.get_attrib(p3d.AlphaTestAttrib), looks.get_attrib(p3d.LightAttrib)
    cutoff = max(test.reference_alpha, 1 / 255) if test and test.mode in _KEEPS_ABOVE else None
    transparency = looks.get_transparency()
    cut_out = transparency in (_Transparency.M_binary, _Transparency.M_dual) or looks.has_attrib(
        p3d.AlphaTestAttrib
    )
    return PbrMaterial(
        name=material.name,
        color=color,
        roughness=material.roughness
        if material.has_roughness() or material.shininess
        else PbrMaterial().roughness,
        metallic=material.get_metallic(),
        glow=glow,
        color_map=pictures.get("color_map"),
        normal_map=pictures.get("normal_map"),
        orm_map=pictures.get("orm_map"),
        alpha="cutout" if cut_out else "blend" if transparency else "opaque",
        two_sided=looks.get_two_sided(),
        cutoff=cutoff,
        emission=emission,
        emission_map=pictures.get("emission_map"),
        unlit=bool(lights and lights.has_all_off() and not lights.get_num_on_lights()),
    )


def losses_in(state: p3d.RenderState) -> Iterator[str]:
    """What `material_of_state` leaves out."""
    yield from (what for kind, what in _UNREAD_ATTRIBS.items() if state.has_attrib(kind))
    textures = state.get_attrib_def(p3d.TextureAttrib.get_class_slot())
    if textures.get_num_on_stages() > len(_stages(state)):
        yield "further texture layers (detail, gloss, glow and height maps, or maps with other UVs)"
    for stage in _stages(state).values():
        texture = textures.get_on_texture(stage)
        if stage.mode in _PARTLY_READ:
            yield "gloss, glow and height in a texture's alpha"
        if not {texture.wrap_u, texture.wrap_v} <= _WRAPS.keys():
            yield "border colours and mirroring once"
        if _picture(texture) is None:
            yield "embedded textures that are not flat and 8 bits deep"
    if (test := state.get_attrib(p3d.AlphaTestAttrib)) and test.mode not in _KEEPS_ABOVE:
        yield "alpha tests other than 'greater'"


def color_uv_set(state: p3d.RenderState) -> tuple[str, F32]:
    """The name of the column that places the colour map, and its (3, 3) matrix for row vectors."""
    return _layout(state, next(iter(_stages(state).values()), _Stage.get_default()))


def _layout(state: p3d.RenderState, stage: p3d.TextureStage) -> tuple[str, F32]:
    transform = state.get_attrib_def(p3d.TexMatrixAttrib.get_class_slot()).get_transform(stage)
    return stage.texcoord_name.name, np.array(transform.get_mat(), np.float32)[[0, 1, 3]]


def _stages(state: p3d.RenderState) -> dict[str, p3d.TextureStage]:
    """The first stage for each of a material's maps, of those that lie as the colour map does."""
    stages = state.get_attrib_def(p3d.TextureAttrib.get_class_slot()).get_on_stages()
    firsts = {_MAPS[stage.mode]: stage for stage in reversed(stages) if stage.mode in _MAPS}
    layouts = {name: _layout(state, firsts[name]) for name in STAGES if name in firsts}
    column, matrix = next(iter(layouts.values()), (None, None))
    return {
        name: firsts[name] for name, own in layouts.items() if own[0] == column and (own[1] == matrix).all()
    }


def _sampled(looks: p3d.NodePath, stage: p3d.TextureStage) -> TextureImage | None:
    given = looks.get_texture_sampler(stage)
    wrap_u, wrap_v = (_WRAPS.get(mode, "clamp") for mode in (given.wrap_u, given.wrap_v))
    sampler = Sampler(wrap_u, wrap_v, given.magfilter == given.FT_nearest)
    picture = _picture(looks.get_texture(stage))
    return picture and replace(picture, sampler=sampler)


def _color(looks: p3d.NodePath, material: p3d.Material) -> list[float]:
    if material.has_base_color():
        return list(material.base_color)
    flat = looks.get_attrib(p3d.ColorAttrib)
    own = flat.color if flat and flat.color_type == flat.T_flat else (1, 1, 1, 1)
    shown = np.multiply(material.diffuse if material.has_diffuse() else own, looks.get_color_scale())
    return [*to_linear(shown[:3]), shown[3]]


@lru_cache(maxsize=64)  # many meshes share a texture
def _picture(texture: p3d.Texture) -> TextureImage | None:
    if texture.has_filename():
        return TextureImage(File(texture.fullpath.get_fullpath()))
    if not texture.has_ram_image() or texture.component_width != 1 or texture.z_size != 1:
        return None
    pixels = np.array(texture.get_ram_image_as("RGBA")).reshape(texture.y_size, texture.x_size, 4)
    if texture.num_components in (1, 3):  # Panda3D would give it no alpha, or its grey
        pixels[..., 3] = 255
    return TextureImage(File(""), encode_png(pixels[::-1]))
