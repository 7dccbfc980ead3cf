"""The light round a point in the air, for whatever is not part of the lightmap."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.formats.transforms import unit
from mozu.geometry.vectors import ZERO, add, put, row
from mozu.level.scenery.light_tracing import (
    GLOOM,
    SKY,
    SKY_FACES,
    SUNLIGHT,
    SURFACES,
    TOWARDS_SUN,
    LightScene,
    lamplight,
    look,
    skylight,
    spiral,
)

_WAYS = spiral(48)
_WORTH_THREADS = 5000  # points
_MASK = SURFACES | SKY_FACES  # a prop's own probe is inside it


class LightProbes(NamedTuple):
    ambient: F32  # (points, 4, 4): a normal, with a fourth 1, times this is red, green, blue and sky seen
    lamps: F32  # (points, 4): their light, and 1 if the sun is seen
    source: F32  # (points, 3): towards where most of the lamps' light is from

    def total(self, light_scene: LightScene) -> F32:
        """(points, 3): all the light on a speck, such as dust, that has no side."""
        direct = self.lamps[:, :3] + self.lamps[:, 3:] * light_scene.sky[SUNLIGHT].astype(np.float32)
        return self.ambient[:, 3, :3] + direct * np.float32(0.5)

    def with_lamps(self) -> F32:
        """`ambient` where no shader works out the lamps. Its last column is the sun seen, not the sky."""
        light = self.ambient.copy()
        add_source(light, self.lamps[:, :3], unit(self.source))
        light[:, :3, 3], light[:, 3, 3] = 0.0, self.lamps[:, 3]
        return light


def add_source(light: F32, color: F32 | F64, towards: F32 | F64) -> None:
    """Spreads light (points, 3) from one way (points, 3) into probes (points, 4, 4)."""
    light[:, 3, :3] += 0.3 * color
    light[:, :3, :3] += 0.55 * towards[:, :, None] * color[:, None]


def probe_light(light_scene: LightScene, radiance: F32, points: F64) -> LightProbes:
    probes = LightProbes(*(np.zeros((len(points), *shape), np.float32) for shape in ((4, 4), (4,), (3,))))
    places = np.ascontiguousarray(points, np.float64)

    def probe(start: int, end: int) -> None:
        _probe(
            light_scene,
            radiance,
            places[start:end],
            _WAYS,
            LightProbes(*(each[start:end] for each in probes)),
        )

    parallel_for(len(points), probe) if len(points) > _WORTH_THREADS else probe(0, len(points))
    return probes


@kernel
def _probe(light_scene: LightScene, radiance: F32, points: F64, ways: F64, probes: LightProbes) -> None:
    for index in range(len(points)):
        point = row(points, index)
        for ray in range(len(ways)):
            way = row(ways, ray)
            seen = look(light_scene, point, way, _MASK)[0]
            light = skylight(light_scene, way) if seen == SKY else row(radiance, seen) if seen >= 0 else ZERO
            red, green, blue = add(light, row(light_scene.sky, GLOOM))
            for channel, value in enumerate((red, green, blue, 1.0 if seen == SKY else 0.0)):
                probes.ambient[index, 3, channel] += value / len(ways)
                for axis in range(3):  # first-order spherical harmonics, already spread by the cosine
                    probes.ambient[index, axis, channel] += 1.7 * value * way[axis] / len(ways)
        light, source = lamplight(light_scene, point, ZERO, _MASK)
        put(probes.lamps, index, light)
        probes.lamps[index, 3] = look(light_scene, point, row(light_scene.sky, TOWARDS_SUN), _MASK)[0] == SKY
        put(probes.source, index, source)
