"""A pool of particles. Each one's place follows from its age alone, so no frame rate changes the picture."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mozu.core.arrays import F64
from mozu.formats.transforms import unit
from mozu.view.effects.atlas import CELLS, CORNERS
from mozu.view.effects.quads import Quads
from mozu.view.effects.shading import glowing, light_in_air, lit
from mozu.view.effects.sprays import WHITE, Spray
from mozu.view.render.scene import Scene

CAPACITY = 2048  # beyond that, those nearest their end give way
_THINNEST = 0.0011  # radians; a thinner streak would fall between pixels
_NO_SURFACE = (0.0, 0.0, 0.0, 1e3)
_SHARED = ("growth", "drag", "fall", "streak", "opacity", "fade", "onset", "is_added")  # by all of one spray
_PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("born", "life", "radius", "roll", "spin", *_SHARED)),
        *((name, "f8", 3) for name in ("start", "velocity", "color")),
        ("surface", "f8", 4),  # the plane that it fades into
        ("cell", "i4"),
        ("frames", "i4"),
    ]
)
Rows = NDArray[np.void]


class Particles:
    def __init__(self, scene: Scene) -> None:
        self.random = np.random.default_rng(0)
        self._scene, self._pool, self._time = scene, np.zeros(CAPACITY, _PARTICLE), 0.0
        self._pool["born"] = self._last_death = -1.0
        self._mixed, self._added = Quads(scene, scene.root, "MIXED"), Quads(scene, scene.root, "ADDED")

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
            rows = self._thrown(spray, place, way, scale)
            own = spray.color or np.add(color, np.subtract(1, color) * spray.pallor)
            if spray.glow:
                rows["color"] = glowing(self._scene, own, spray.glow)
            else:
                shades = self.random.uniform(0.7, 1.2, (len(rows), 1))
                rows["color"] = lit(self._scene, own, shades * np.asarray(light))
            if surface is not None:
                rows["surface"] = *np.asarray(surface), -place @ np.asarray(surface)
            self._add(rows)

    def draw(self, time: float) -> None:
        if time >= self._last_death:
            self._mixed.clear()
            self._added.clear()
            return
        ages = time - self._pool["born"]
        rows, eye = self._pool[(ages >= 0) & (ages < self._pool["life"])], self._scene.eye
        corners, distances = _corners(rows, time, eye)
        aged = (time - rows["born"]) / rows["life"]
        radii = _radii(rows, aged)
        opacity = rows["opacity"] * np.clip((1 - aged) / rows["fade"], 0, 1) ** 1.5
        opacity *= np.minimum(aged / rows["onset"], 1)
        opacity *= np.clip(
            distances / (2.5 * radii) - 0.4, 0, 1
        )  # near the eye, it would only fill the screen
        colors, cells = (
            np.column_stack([rows["color"], opacity]),
            rows["cell"] + (aged * rows["frames"]).astype(np.int32),
        )
        heights = np.einsum("nck,nk->nc", corners + eye, rows["surface"][:, :3]) + rows["surface"][:, 3:]
        clearance = heights / (0.4 * radii[:, None]) + 0.1
        far_to_near = np.argsort(-distances, kind="stable")
        for quads, is_added in ((self._mixed, False), (self._added, True)):
            own = far_to_near[((rows["is_added"] == is_added) & (opacity > 0))[far_to_near]]
            quads.draw(eye, corners[own], cells[own], colors[own], clearance=clearance[own].reshape(-1, 1))

    def _thrown(self, spray: Spray, place: F64, way: F64, scale: float) -> Rows:
        random, count, cells = self.random, spray.count, CELLS[spray.picture]
        rows = np.zeros(count, _PARTICLE)
        for name in _SHARED:
            rows[name] = getattr(spray, name)
        rows["born"], rows["life"], rows["surface"] = (
            self._time,
            random.uniform(*spray.life, count),
            _NO_SURFACE,
        )
        rows["radius"] = random.uniform(*spray.radius, count) * scale
        rows["start"] = place + random.normal(0, spray.scatter * scale, (count, 3))
        ways = unit(way + random.normal(0, spray.spread, (count, 3)))
        rows["velocity"] = ways * random.uniform(*spray.speed, (count, 1)) * scale
        # A billow has the light from above painted in, so it must start upright.
        rows["roll"] = random.uniform(-1, 1, count) * (0.4 if spray.picture == "billow" else np.pi)
        rows["spin"] = random.uniform(-spray.spin, spray.spin, count)
        rows["cell"] = cells.start if spray.is_film else random.choice(cells, count)
        rows["frames"] = len(cells) * spray.is_film
        return rows

    def _add(self, rows: Rows) -> None:
        deaths = self._pool["born"] + self._pool["life"]
        self._pool[np.argpartition(deaths, len(rows))[: len(rows)]] = rows
        self._last_death = max(self._last_death, self._time + rows["life"].max())


def _radii(rows: Rows, aged: F64) -> F64:
    return rows["radius"] * (1 + (rows["growth"] - 1) * (1 - (1 - aged) ** 3))


def _places(rows: Rows, ages: F64) -> F64:
    """Under gravity and a drag in proportion to speed."""
    coasted = -np.expm1(-rows["drag"] * ages) / rows["drag"]
    places = rows["start"] + rows["velocity"] * coasted[:, None]
    places[:, 2] -= rows["fall"] * (ages - coasted) / rows["drag"]
    return places


def _corners(rows: Rows, time: float, eye: F64) -> tuple[F64, F64]:
    """(particles, 4, 3) from the eye, each facing it; and how far away each is."""
    ages = time - rows["born"]
    heads, tails = _places(rows, ages) - eye, _places(rows, np.maximum(ages - rows["streak"], 0)) - eye
    centres, is_streak = (heads + tails) / 2, rows["streak"][:, None] > 0
    distances, sight = np.linalg.norm(centres, axis=1), unit(centres)
    radii = _radii(rows, ages / rows["life"])[:, None]
    radii = np.where(rows["is_added"][:, None], np.maximum(radii, _THINNEST * distances[:, None]), radii)

    level, roll = unit(np.cross(sight, (0.0, 1e-3, 1.0))), (rows["roll"] + rows["spin"] * ages)[:, None]
    right = np.where(
        is_streak, unit(heads - tails), level * np.cos(roll) + np.cross(level, sight) * np.sin(roll)
    )
    along, across = right * radii + (heads - tails) / 2, unit(np.cross(right, sight)) * radii
    return centres[:, None] + CORNERS @ np.stack([along, across], axis=1), distances
