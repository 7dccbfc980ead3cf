"""The sky and the fog: as inputs to the shaders, or as a painted dome and OpenGL's own fog."""

from typing import Any

import numpy as np
from panda3d.core import (
    CompassEffect,
    CullBinAttrib,
    Fog,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
    TransparencyAttrib,
)

from mozu.client.render.cascades import CASTS, MIRRORED
from mozu.client.render.geoms import make_geom, set_triangles
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.occlusion import SKY_TILES, OcclusionCuller
from mozu.client.render.texture_loading import game_texture
from mozu.client.render.textures import byte_texture
from mozu.core.arrays import F64, I32
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.mounts import CONTENT, content
from mozu.formats.colors import to_bytes
from mozu.formats.images import find_image, read_image
from mozu.formats.model import TextureImage
from mozu.level.lighting import Sky
from mozu.level.scenery.light_tracing import spiral
from mozu.level.tone_mapping import tone_map

_FOG_HEIGHT = 45.0  # as in shaders/sky.frag
_COVER = 0.56


def sky_defines(sky: Sky) -> list[str]:
    return [
        f"FOG_{sky.fog.mode.upper()}",
        *["NIGHT"] * sky.is_night,
        *[f"RAIN {sky.rain:.2f}"] * (sky.rain > 0),
    ]


def sky_inputs(sky: Sky, lease: Lease) -> dict[str, Any]:
    fog = sky.fog
    return {
        "towards_sun": sky.towards_sun,
        "sunlight": sky.sunlight,
        "zenith": sky.zenith,
        "horizon": sky.horizon,
        "fog_color": sky.fog_color,
        "fog_range": (fog.start, 1 / max(fog.end - fog.start, 1e-3), fog.density),
        "clouds": game_texture(lease, "sky/clouds"),
        "variation": game_texture(lease, "sky/variation"),
    }


class ShadedSky:
    """Tiles of the view, drawn after all that is opaque and only where no wall covers them."""

    def __init__(self, root: NodePath, materials: MaterialStates) -> None:
        lines, columns = SKY_TILES
        across, up = np.meshgrid(np.linspace(-1, 1, columns + 1), np.linspace(-1, 1, lines + 1))
        self._tiles, self._open = _squares(lines, columns).reshape(lines, columns, 6), b""
        corners = np.column_stack([across.ravel(), up.ravel(), np.zeros(across.size)])
        layer = _add_layer(root, {"vertex": corners}, self._tiles.reshape(-1, 3), 0)
        layer.set_state(materials.shader("sky", ["BACKDROP"]).add_attrib(CullBinAttrib.make("sky", 0)))
        self._node = layer.node()
        self._node.modify_geom(0).set_bounds(OmniBoundingVolume())

    @property
    def triangles(self) -> int:
        return self._node.get_geom(0).get_primitive(0).get_num_faces()

    def cull(self, occlusion: OcclusionCuller) -> None:
        if (are_open := occlusion.open_tiles()).tobytes() != self._open:
            self._open = are_open.tobytes()
            set_triangles(self._node, self._tiles[are_open])


def add_fixed_sky(root: NodePath, camera: NodePath, sky: Sky, lease: Lease) -> None:
    dome = root.attach_new_node("sky")
    dome.set_effect(CompassEffect.make(camera, CompassEffect.P_pos))
    dome.node().set_bounds(OmniBoundingVolume())
    dome.node().set_final(True)
    dome.set_scale(50)
    ways, triangles = _sphere(48, 48)
    height, sunward = np.maximum(ways[:, 2:], 0), np.maximum(ways @ sky.towards_sun, 0)[:, None]
    fog = _fog_share(sky, _FOG_HEIGHT / np.maximum(height, 1e-4))

    def colors(light: F64, alpha: F64) -> Any:
        return to_bytes(np.column_stack([tone_map(light * (1 - fog) + fog * sky.fog_color), alpha]))

    clear = np.add(sky.zenith, np.subtract(sky.horizon, sky.zenith) * (1 - height) ** 3)
    clear = (clear + (0.07 * sunward**5 + 0.22 * sunward**60) * sky.sunlight) * (
        1 + 0.6 * np.minimum(ways[:, 2:], 0)
    )
    _add_layer(dome, {"vertex": ways, "color": colors(clear, np.ones(len(ways)))}, triangles, 0)
    if not sky.rain:
        _add_lights_in_the_sky(dome, sky)
    lit = np.multiply(sky.horizon, 1.0 if sky.is_night else 0.45) + (0.42 + 0.5 * sunward**16) * sky.sunlight
    cloud = {
        "texcoord": ways[:, :2] / (height + 0.14) * 0.17,
        "color": colors(lit, np.minimum(height / 0.16, 1) * (1 - fog)),
    }
    if texture := lease.take("textures", "fixed clouds", _cloud_cover):
        _add_layer(dome, {"vertex": ways, **cloud}, triangles, 2).set_texture(texture)
    dome.set_transparency(TransparencyAttrib.M_alpha)
    dome.set_two_sided(True)
    dome.set_depth_write(False)
    dome.set_depth_test(False)
    dome.set_fog_off()
    dome.set_light_off()
    if sky.fog.mode != "off":
        root.set_fog(_fixed_fog(sky))


def _add_layer(parent: NodePath, columns: dict[str, Any], triangles: I32, order: int) -> NodePath:
    node = GeomNode("sky")
    node.add_geom(make_geom(columns, triangles))
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    layer = parent.attach_new_node(node)
    layer.set_bin("background", order)
    layer.hide(CASTS | MIRRORED)  # water works out the sky for itself
    return layer


def _add_lights_in_the_sky(dome: NodePath, sky: Sky) -> None:
    """The sun or the moon, and the stars, each a little fan that fades to its rim."""
    random = np.random.default_rng(0)
    stars = spiral(1200)[: 520 * sky.is_night] + random.normal(0, 0.04, (520 * sky.is_night, 3))
    centres = np.vstack([sky.towards_sun, stars])
    sizes = np.append(0.04, np.full(len(stars), 0.0022))[:, None, None]
    strength = np.append(2.5, random.uniform(0.5, 1, len(stars)) ** 4) * (
        1 - _fog_share(sky, _FOG_HEIGHT / np.maximum(centres[:, 2], 1e-4))
    )
    across = np.cross(centres, (0.01, 0, 1))
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)[:, None]
    rims = centres[:, None] + sizes * (
        np.cos(turns) * across[:, None] + np.sin(turns) * np.cross(centres, across)[:, None]
    )
    colors = np.tile([1.0, 0.98, 0.92, 0.0], (len(centres), 13, 1))
    colors[:, 0, 3] = strength
    fan = np.column_stack([np.zeros(12, int), np.arange(12) + 1, (np.arange(12) + 1) % 12 + 1])
    columns = {
        "vertex": np.concatenate([centres[:, None], rims], axis=1).reshape(-1, 3),
        "color": to_bytes(colors.reshape(-1, 4)),
    }
    _add_layer(dome, columns, (fan + 13 * np.arange(len(centres))[:, None, None]).reshape(-1, 3), 1)


def _cloud_cover(_needs: Lease) -> Texture:
    noise = (
        read_image(
            TextureImage(find_image(CONTENT, "textures/sky/clouds") or content("textures/sky/clouds"))
        )[::2, ::2]
        / 255
    )
    depth = noise[..., 0] + (noise[..., 2] - 0.5) * 0.35 - _COVER
    shade = 1 - 0.16 * np.clip(depth / 0.45, 0, 1)
    texture = byte_texture(to_bytes(np.dstack([shade, shade, shade**0.7, depth / 0.2])))
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture


def _sphere(rings: int, spokes: int) -> tuple[F64, I32]:
    """Its rings crowd at the horizon, where the colour changes fastest."""
    steps = np.linspace(-1, 1, rings + 1)[:, None]
    rise, turn = steps * np.abs(steps) * np.pi / 2, np.linspace(0, 2 * np.pi, spokes + 1)
    ways = np.stack(
        np.broadcast_arrays(np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)), axis=-1
    )
    return ways.reshape(-1, 3), _squares(rings, spokes)


def _squares(lines: int, columns: int) -> I32:
    """The triangles of a grid whose corners are numbered line after line."""
    corners = (np.arange(lines)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1)
    return np.add(corners, [0, 1, columns + 2, 0, columns + 2, columns + 1]).reshape(-1, 3).astype(np.int32)


def _fog_share(sky: Sky, distance: F64) -> F64:
    fog = sky.fog
    if fog.mode == "linear":
        return np.clip((distance - fog.start) / (fog.end - fog.start), 0, 1)
    return 1 - np.exp(-((distance * fog.density) ** (2 if fog.mode == "exp2" else 1)))


def _fixed_fog(sky: Sky) -> Fog:
    fog = Fog("fog")
    fog.set_color(*tone_map(sky.fog_color))
    if sky.fog.mode == "linear":
        fog.set_linear_range(sky.fog.start, sky.fog.end)
    else:
        fog.set_exp_density(min(sky.fog.density, 1.0))
        fog.set_mode(Fog.M_exponential_squared if sky.fog.mode == "exp2" else Fog.M_exponential)
    return fog
