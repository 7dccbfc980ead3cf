"""Fixed function where OpenGL has none: in a core profile, a small shader of our own stands in for it.

No mod can replace this shader, since it is what a mod's broken shaders fall back to.
"""

from pathlib import Path

from panda3d.core import (
    AlphaTestAttrib,
    ClipPlaneAttrib,
    LPlane,
    NodePath,
    PlaneNode,
    RenderState,
    Shader,
    ShaderAttrib,
    TextureAttrib,
)

_FOG_POWERS = {"exp": 1.0, "exp2": 2.0}
_LEAVES_BEGIN = 1.2  # metres ahead of the eye: half way through their fading in shaders/leaves.glsl


def emulate_fixed_function(top: NodePath, fog_mode: str) -> None:
    """For all that is drawn below `top`."""
    sources = (Path(__file__).with_suffix(stage).read_text("utf-8") for stage in (".vert", ".frag"))
    top.set_shader(Shader.make(Shader.SL_GLSL, *sources))
    top.set_shader_inputs(
        rgb_scale=1.0,
        screens=0.0,
        alpha_cutoff=-1.0,
        leaves_begin=0.0,
        fog_power=_FOG_POWERS.get(fog_mode, 0.0),
    )


def without_near_leaves(camera: NodePath, is_emulated: bool) -> RenderState:
    """Fixed function cannot fade them, so they are cut off."""
    if is_emulated:
        return RenderState.make(ShaderAttrib.make().set_shader_input("leaves_begin", _LEAVES_BEGIN))
    plane = camera.attach_new_node(PlaneNode("leaves", LPlane(0, 1, 0, -_LEAVES_BEGIN)))
    return RenderState.make(ClipPlaneAttrib.make().add_on_plane(plane))


def with_emulation_inputs(state: RenderState) -> RenderState:
    """Repeats as inputs what Panda3D tells no shader: how textures combine, and the alpha test."""
    stages = state.get_attrib_def(TextureAttrib.get_class_slot()).on_stages
    test, cutoff = state.get_attrib(AlphaTestAttrib), -1.0
    if test:
        cutoff = 2.0 if test.mode == AlphaTestAttrib.M_never else test.reference_alpha
    inputs = ShaderAttrib.make().set_shader_inputs(
        rgb_scale=float(max((stage.rgb_scale for stage in stages), default=1)),
        screens=float(any(stage.mode == stage.M_blend for stage in stages)),
        alpha_cutoff=cutoff,
    )
    return state.compose(RenderState.make(inputs))
