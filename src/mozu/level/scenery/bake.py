"""Sky light, occlusion and bounced light, worked out at load. The sun and lamps themselves stay per pixel."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.vectors import ZERO, add, along, cross, put, row, scale, unit
from mozu.level.scenery.light_tracing import (
    BACK,
    EVERYTHING,
    GLOOM,
    PROP,
    SKY,
    LightScene,
    look,
    shine_on,
    skylight,
    spiral,
    sunlight_on,
)
from mozu.level.scenery.lightmap import PATTERNS, Samples

RAY_BUDGET = 4_000_000
BOUNCES = 3
CORNER_REACH = 1.4  # metres within which a wall darkens what is beside it
_PROP_ALBEDO = 0.25


class Baked(NamedTuple):
    ambient: F32  # (samples, 4): the light that arrives, direct light aside, and the share of sky seen
    direct: F32  # (samples, 4): the lamps' light, and whether the sun is seen
    trust: F32  # (samples,): nearly 0 for one that is buried in something
    radiance: F32  # (samples, 3): the light that leaves


class Survey(NamedTuple):
    """What each sample sees, whichever lamps are on."""

    seen: I32  # (samples, rays): as `look` gives it
    from_sky: F32  # (samples, 4)
    openness: F32  # (samples,)
    trust: F32


def survey(light_scene: LightScene, samples: Samples) -> Survey:
    count = len(samples.points)
    rays = int(np.clip(RAY_BUDGET // max(count, 1), 8, 32))
    found = Survey(
        np.empty((count, rays), np.int32),
        *(np.empty(shape, np.float32) for shape in ((count, 4), count, count)),
    )
    ways = _ways(rays)
    parallel_for(count, lambda start, end: _survey(light_scene, samples, ways, *found, start, end))
    return found


def bake(light_scene: LightScene, samples: Samples, surveyed: Survey, albedo: F32, glow: F32) -> Baked:
    """albedo, glow: (samples, 3)."""
    (seen, from_sky, openness, trust), direct = surveyed, np.empty((len(samples.points), 4), np.float32)
    parallel_for(
        len(direct),
        lambda start, end: shine_on(light_scene, samples.points, samples.normals, direct, start, end),
    )
    ambient, lit = from_sky.copy(), direct[:, :3] + sunlight_on(light_scene, samples.normals, direct[:, 3])
    for _ in range(BOUNCES):
        _gather(seen, albedo * (lit + ambient[:, :3]), from_sky, ambient)
    ambient[:, :3] += light_scene.sky[GLOOM].astype(np.float32)
    # Bounced light fills corners in again, more than looks right at this coarseness.
    ambient[:, :3] *= openness[:, None]
    return Baked(ambient, direct, trust, (albedo * (lit + ambient[:, :3] + glow)).astype(np.float32))


def _ways(rays: int) -> F64:
    """(PATTERNS + 1, rays, 3) about +Z, denser where light counts for more. The first nine make one set."""

    def by_cosine(count: int) -> F64:
        ways = spiral(2 * count)[:count]
        across = np.sqrt((np.arange(count) + 0.5) / count)
        ways[:, :2] *= (across / np.linalg.norm(ways[:, :2], axis=1))[:, None]
        ways[:, 2] = np.sqrt(1 - across**2)
        return ways

    shared = by_cosine(rays * PATTERNS).reshape(rays, PATTERNS, 3).swapaxes(0, 1)
    return np.ascontiguousarray(np.concatenate([shared, by_cosine(rays)[None]]))


@kernel
def _survey(
    light_scene: LightScene,
    samples: Samples,
    ways: F64,
    seen: I32,
    from_sky: F32,
    openness: F32,
    trust: F32,
    start: int,
    end: int,
) -> None:
    rays = seen.shape[1]
    for sample in range(start, end):
        point, normal, pattern = (
            row(samples.points, sample),
            row(samples.normals, sample),
            ways[samples.patterns[sample]],
        )
        across = unit(cross((0.0, 1.0, 0.0) if abs(normal[2]) > 0.999 else (0.0, 0.0, 1.0), normal))
        up, light, open_sky, room, buried = cross(normal, across), ZERO, 0, 0.0, 0
        for ray in range(rays):
            way = along(along(scale(normal, pattern[ray, 2]), across, pattern[ray, 0]), up, pattern[ray, 1])
            seen[sample, ray], distance = look(light_scene, point, way, EVERYTHING)
            room += min(distance / CORNER_REACH, 1.0) ** 0.5
            buried += seen[sample, ray] == BACK
            if seen[sample, ray] == SKY:
                light, open_sky = add(light, skylight(light_scene, way)), open_sky + 1
        put(from_sky, sample, scale(light, 1.0 / rays))
        from_sky[sample, 3], openness[sample] = open_sky / rays, (room / rays) ** 1.5
        trust[sample] = 1e-4 if buried > rays // 2 else 1.0


@kernel
def _gather(seen: I32, radiance: F32, from_sky: F32, ambient: F32) -> None:
    for sample in range(len(seen)):
        light = ZERO
        for ray in range(seen.shape[1]):
            if seen[sample, ray] >= 0:
                light = add(light, row(radiance, seen[sample, ray]))
            elif seen[sample, ray] == PROP:  # it has no samples, and is taken to be lit as this place is
                light = along(light, row(ambient, sample), _PROP_ALBEDO)
        put(ambient, sample, along(row(from_sky, sample), light, 1.0 / seen.shape[1]))
