"""A finish as a render state, in either pipeline."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from panda3d.core import (
    AlphaTestAttrib,
    ColorAttrib,
    ColorBlendAttrib,
    ColorScaleAttrib,
    ColorWriteAttrib,
    CullBinAttrib,
    CullFaceAttrib,
    DepthWriteAttrib,
    LightAttrib,
    RenderState,
    SamplerState,
    ShaderAttrib,
    ShaderInput,
    Texture,
    TextureAttrib,
    TextureStage,
    TransparencyAttrib,
)

from mozu.core.caching.bank import Lease
from mozu.core.settings import options
from mozu.core.settings.current import Settings
from mozu.formats.colors import to_srgb
from mozu.formats.model import Finish, Mesh, Picture
from mozu.view.render.decoding import load_texture
from mozu.view.render.shaders import Shaders
from mozu.view.render.textures import byte_texture

Lit = Literal["LIGHTMAP", "VERTEX_LIGHT", "MERGED", "PROBE"]
OVERBRIGHT = 2  # in fixed function, a vertex colour of 1 shows a texture this many times as bright

_BLENDED_MIPMAPS, _NEAREST_MIPMAP = (
    SamplerState.FT_linear_mipmap_linear,
    SamplerState.FT_linear_mipmap_nearest,
)
_TWO_SIDED = CullFaceAttrib.make(CullFaceAttrib.M_cull_none)
_NO_COLOR = ColorWriteAttrib.make(ColorWriteAttrib.C_off)
PREMULTIPLIED = ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha


def skin_size(joints: int) -> int:
    """Few sizes, so that few shaders are compiled."""
    return next(size for size in (8, 64, 256) if joints <= size)


class Looks:
    """`shaders` is None in fixed function. `defines` are those that hold for the whole scene."""

    def __init__(
        self,
        shaders: Shaders | None,
        defines: Iterable[str],
        lease: Lease,
        settings: Settings,
        anisotropy: int,
    ) -> None:
        self._shaders, self._defines, self._lease = shaders, tuple(defines), lease
        self._settings, self.anisotropy = settings, anisotropy
        self.has_bumps = shaders is not None and settings[options.BUMP]
        self._states: dict[tuple[Any, ...], RenderState] = {}
        self._textures: dict[tuple[Picture | None, bool], Texture | None] = {}
        self._doubling = TextureStage("doubling")
        self._doubling.set_combine_rgb(
            TextureStage.CM_modulate, TextureStage.CS_texture, TextureStage.CO_src_color,
            TextureStage.CS_primary_color, TextureStage.CO_src_color,
        )  # fmt: skip
        self._doubling.set_combine_alpha(
            TextureStage.CM_modulate, TextureStage.CS_texture, TextureStage.CO_src_alpha,
            TextureStage.CS_primary_color, TextureStage.CO_src_alpha,
        )  # fmt: skip
        self._doubling.rgb_scale = OVERBRIGHT
        self._white = byte_texture(np.full((1, 1, 4), 255, np.uint8))

    @property
    def is_fixed(self) -> bool:
        return self._shaders is None

    def shader(
        self, name: str, defines: Iterable[str] = (), fragment: str = "", **inputs: Any
    ) -> RenderState:
        """Any of shaders/, with the scene's definitions. Only with shaders. Raises ShaderError."""
        assert self._shaders
        attribute = ShaderAttrib.make(self._shaders.get(name, (*self._defines, *defines), fragment))
        return RenderState.make(attribute.set_shader_inputs(**inputs))

    def surface(self, mesh: Mesh, lit: Lit, joints: int = 0, vertex_shader: str = "surface") -> RenderState:
        """`joints` is how many the mesh is posed by, if any."""
        finish, has_colors = mesh.finish, mesh.colors is not None
        skinning = _skinning(mesh, joints)
        if (key := (finish, has_colors, lit, skinning, vertex_shader)) not in self._states:
            if self._shaders:
                lighting = [lit, *["VERTEX_LIGHT"] * (lit == "MERGED")]
                state = self._shaded(
                    finish, [*lighting, *skinning, *["VERTEX_COLOR"] * has_colors], vertex_shader
                )
            else:
                state = self._fixed(finish, lit)
            if finish.alpha == "blend":
                state = state.add_attrib(CullBinAttrib.make("transparent", 0))
                state = state.add_attrib(DepthWriteAttrib.make(DepthWriteAttrib.M_off))
            self._states[key] = state.add_attrib(_TWO_SIDED) if finish.two_sided else state
        return self._states[key]

    def by_vertex(self, finish: Finish) -> RenderState:
        """In fixed function, for an opaque surface that has its light in its vertices."""
        return self._fixed(replace(finish, alpha="opaque"), "VERTEX_LIGHT")

    def caster(self, mesh: Mesh | None = None, joints: int = 0) -> RenderState:
        """For the shadow pass. Both sides cast, as a wall may have had its far face trimmed away."""
        assert self._shaders
        holes = self._texture(mesh.finish.color_map) if mesh and mesh.finish.alpha == "cutout" else None
        defines = [*(_skinning(mesh, joints) if mesh else ()), *["CUTOUT"] * (holes is not None)]
        attribute = ShaderAttrib.make(self._shaders.get("caster", defines))
        return RenderState.make(
            attribute.set_shader_input(self._roughly("color_map", holes)) if holes else attribute,
            _TWO_SIDED,
            _NO_COLOR,
        )

    def _roughly(self, name: str, texture: Texture) -> ShaderInput:
        """From one mipmap where quality is not asked for, which in software is twice as quick as from two."""
        sampler = SamplerState(texture.default_sampler)
        if self.anisotropy == 1:
            sampler.minfilter = _NEAREST_MIPMAP
        return ShaderInput(name, texture, sampler)

    def _texture(self, picture: Picture | None, is_normal_map: bool = False) -> Texture | None:
        if (key := (picture, is_normal_map)) not in self._textures:
            is_halved = not self._settings[options.FINE_TEXTURES]
            self._textures[key] = texture = load_texture(self._lease, picture, is_normal_map, is_halved)
            if texture:
                texture.anisotropic_degree = self.anisotropy
                texture.minfilter = _BLENDED_MIPMAPS if self._settings[options.DETAIL] else _NEAREST_MIPMAP
        return self._textures[key]

    def _shaded(self, finish: Finish, defines: list[str], vertex_shader: str) -> RenderState:
        # Weapons and soldiers keep their shine on any preset: they are few pixels, and the ones looked at.
        shines = self._settings[options.DETAIL] or "PROBE" in defines or finish.alpha == "blend"
        wanted = {
            "color_map": finish.color_map,
            "normal_map": finish.normal_map if self.has_bumps else None,
            "orm_map": finish.orm_map if shines else None,
        }
        maps = {
            name: texture
            for name, picture in wanted.items()
            if (texture := self._texture(picture, name == "normal_map"))
        }
        switches = {
            "SHINE": shines,
            "TWO_SIDED": finish.two_sided,
            "CUTOUT": finish.alpha == "cutout" and "color_map" in maps,
            "BLEND": finish.alpha == "blend",
        }
        defines = [*defines, *map(str.upper, maps), *(name for name, is_on in switches.items() if is_on)]
        factors = {
            "tint": finish.color,
            "roughness_metalness": (finish.roughness, finish.metallic),
            "glow": finish.glow,
        }
        attribute = self.shader(vertex_shader, defines, "surface", **maps, **factors).get_attrib(ShaderAttrib)
        for name in maps.keys() - {"color_map"}:
            attribute = attribute.set_shader_input(self._roughly(name, maps[name]))
        state = RenderState.make(attribute, ColorAttrib.make_vertex())
        return state.add_attrib(ColorBlendAttrib.make(*PREMULTIPLIED)) if finish.alpha == "blend" else state

    def _fixed(self, finish: Finish, lit: Lit) -> RenderState:
        texture = self._texture(finish.color_map) or self._white
        state = RenderState.make(
            TextureAttrib.make().add_on_stage(self._doubling, texture), ColorAttrib.make_vertex()
        )
        if lit == "PROBE":  # the level's own faces have all this in their vertices already
            state = state.add_attrib(ColorScaleAttrib.make((*to_srgb(finish.color[:3]), finish.color[3])))
            if any(finish.glow):
                state = state.add_attrib(LightAttrib.make_all_off(), 1)
        if finish.alpha == "cutout":
            return state.add_attrib(AlphaTestAttrib.make(AlphaTestAttrib.M_greater, 0.4))
        return (
            state.add_attrib(TransparencyAttrib.make(TransparencyAttrib.M_alpha))
            if finish.alpha == "blend"
            else state
        )


def _skinning(mesh: Mesh, joints: int) -> tuple[str, ...]:
    if not joints or mesh.weights is None:
        return ()
    return f"JOINTS {skin_size(joints)}", *["RIGID"] * bool(mesh.weights[:, 0].min(initial=1.0) > 0.999)
