"""Light for fixed function, which has it only at vertices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mozu.client.render.material_states import OVERBRIGHT
from mozu.core.arrays import F32, F64, U8
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.level.scenery.batches import Batch
from mozu.level.scenery.light_tracing import shine_on, sunlight_on
from mozu.level.scenery.lightmap import LIFT
from mozu.level.scenery.scenery import Scenery
from mozu.level.tone_mapping import tone_map

_USUAL_ALBEDO = 0.22


def brightness(light: ArrayLike) -> F64:
    """What to multiply a texture by so that it looks as it would through the shaders' tone map."""
    return tone_map(np.asarray(light) * _USUAL_ALBEDO) / to_srgb(_USUAL_ALBEDO) / OVERBRIGHT


def vertex_colors(batch: Batch, scenery: Scenery, sun_is_blocked: bool) -> U8:
    """The sun and lamps are traced to each vertex, so they stop at walls as OpenGL's own lights would not."""
    mesh, traced = batch.mesh, np.empty((len(batch.baked), 4), np.float32)
    if batch.merged is None:
        shine_on(
            scenery.light_scene, batch.drawn_in() + mesh.normals * LIFT, mesh.normals, traced, 0, len(traced)
        )
    else:
        traced[:, :3], traced[:, 3] = (batch.merged.lamplit - batch.baked)[:, :3], batch.merged.lamplit[:, 3]
    sunny: Any = _sampled(scenery.direct_map, batch.baked)[:, 3] if batch.has_lightmap else traced[:, 3]
    direct: Any = traced[:, :3] + sunlight_on(
        scenery.light_scene, mesh.normals, sunny if sun_is_blocked else np.ones_like(sunny)
    )
    ambient = _sampled(scenery.lightmap, batch.baked) if batch.has_lightmap else batch.baked
    own = np.ones((1, 4)) if mesh.colors is None else mesh.colors / 255
    light = (ambient[:, :3] + direct + mesh.pbr.glow) * mesh.pbr.color[:3]
    alpha = np.broadcast_to(own[:, 3] * mesh.pbr.color[3], len(light))
    colors = brightness(light * to_linear(own[:, :3]))
    if mesh.pbr.unlit:
        colors[:] = own[:, :3] * to_srgb(mesh.pbr.color[:3]) / OVERBRIGHT
    return to_bytes(np.column_stack([colors, alpha]))


def _sampled(lightmap: F32, uvs: F32) -> F64:
    last = np.array(lightmap.shape[1::-1]) - 1
    place = np.clip(uvs * (last + 1) - 0.5, 0, last)
    (left, low), (right, high) = np.floor(place).astype(int).T, np.ceil(place).astype(int).T
    across, up = (place % 1).T[..., None]
    lower, upper = (
        lightmap[line, left] * (1 - across) + lightmap[line, right] * across for line in (low, high)
    )
    return lower * (1 - up) + upper * up
