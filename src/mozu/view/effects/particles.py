"""A pool of particles. Each one's place follows from its age alone, so no frame rate changes the picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.view.effects import flight
from mozu.view.effects.atlas import CELLS
from mozu.view.effects.quads import Quads
from mozu.view.effects.shading import glowing, light_in_air, lit
from mozu.view.effects.sprays import WHITE, Spray
from mozu.view.render.scene import Scene

CAPACITY = 2048  # beyond that, those nearest their end give way
_NO_SURFACE = (0.0, 0.0, 0.0, 1e3)


class Particles:
    def __init__(self, scene: Scene) -> None:
        self.random = np.random.default_rng(0)
        self._scene, self._pool, self._time, self._slot = scene, np.zeros(CAPACITY, flight.PARTICLE), 0.0, 0
        self._pool["born"] = self._last_death = -1e9
        self._mixed, self._added = Quads(scene, scene.root, "MIXED"), Quads(scene, scene.root, "ADDED")
        self._corners, self._shading = np.empty((CAPACITY, 4, 3)), np.empty((CAPACITY, 8))
        self._cells, self._are_added = np.empty(CAPACITY, np.int32), np.empty(CAPACITY, np.bool_)
        self._distances = np.empty(CAPACITY)
        self._face_eye(0.0)  # these two load the kernels, which must not wait for the first shot
        flight.throw(self._pool, 0, self._pool, *np.empty((3, 0, 3)))

    def at_moment(self, time: float, *seed: int) -> None:
        """What is emitted next is born at this time, with chances that follow from the seed."""
        self._time, self.random = time, np.random.default_rng([number % 2**32 for number in seed])

    def emit(
        self,
        sprays: tuple[Spray, ...],
        place: ArrayLike,
        way: ArrayLike,
        color: ArrayLike = WHITE,
        scale: float = 1.0,
        surface: ArrayLike | None = None,
        light: ArrayLike | None = None,
    ) -> None:
        """`surface` is the normal of the wall or floor at `place`, if they rise from one.

        `light` is what falls on them, if that is not what there is at `place`.
        """
        place, way = np.asarray(place, np.float64), np.asarray(way, np.float64)
        if light is None:
            is_lit = not all(spray.glow for spray in sprays)
            light = light_in_air(self._scene, place + 0.1 * way) if is_lit else WHITE
        for spray in sprays:
            mould, least, spans = _mould(spray)
            own = spray.color or np.add(color, np.subtract(1, color) * spray.pallor)
            mould["born"], mould["start"] = self._time, place
            mould["color"] = (
                glowing(self._scene, own, spray.glow) if spray.glow else lit(self._scene, own, light)
            )
            mould["surface"] = _NO_SURFACE if surface is None else np.append(surface, -np.dot(place, surface))
            drawn = least + spans * self.random.random((spray.count, len(flight.RANGES)))
            drawn[:, flight.RADIUS : flight.SPEED + 1] *= scale
            scatters, strays = self.random.standard_normal((2, spray.count, 3))
            scatters, ways = scatters * (spray.scatter * scale), way + strays * spray.spread
            self._slot = flight.throw(self._pool, self._slot, mould, drawn, scatters, ways)
            self._last_death = max(self._last_death, self._time + spray.life[1])

    def draw(self, time: float) -> None:
        count = self._face_eye(time) if time < self._last_death else 0
        far_to_near = np.argsort(-self._distances[:count])
        are_added = self._are_added[far_to_near]
        for quads, own in ((self._mixed, far_to_near[~are_added]), (self._added, far_to_near[are_added])):
            corners, shading = self._corners.take(own, axis=0), self._shading.take(own, axis=0)
            clearance = shading[:, 4:].reshape(-1, 1)
            quads.draw(self._scene.eye, corners, self._cells[own], shading[:, :4], clearance=clearance)

    def _face_eye(self, time: float) -> int:
        x, y, z = map(float, self._scene.eye)
        found = self._corners, self._shading, self._cells, self._are_added, self._distances
        return flight.face_eye(self._pool, float(time), (x, y, z), *found)


@lru_cache(128)
def _mould(spray: Spray) -> tuple[flight.Rows, F64, F64]:
    """What all of its particles share; and for each of `flight.RANGES`, the least and how much more."""
    mould, cells = np.zeros(1, flight.PARTICLE), CELLS[spray.picture]
    for name in flight.SHARED:
        mould[name] = getattr(spray, name)
    mould["frames"] = len(cells) * spray.is_film
    roll = 0.4 if spray.picture == "billow" else np.pi  # the light from above is painted into a billow
    picked = cells.start, cells.start if spray.is_film else cells.stop
    shade = (1.0, 1.0) if spray.glow else (0.7, 1.2)
    ranges = spray.life, spray.radius, spray.speed, (-roll, roll), (-spray.spin, spray.spin), picked, shade
    least, most = np.array(ranges, np.float64).T
    return mould, least, most - least
