"""A pool of particles. Each one's place follows from its age alone, so no frame rate changes the picture."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from mozu.client.effects import particle_kernels
from mozu.client.effects.atlas import CELLS, UVS
from mozu.client.effects.particle_kinds import WHITE, ParticleKind
from mozu.client.effects.quads import Quads
from mozu.client.effects.shading import glowing, light_in_air, lit
from mozu.client.effects.smoke import SmokeSheets
from mozu.client.effects.vertex_layout import PARTICLE_WIDTH
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64, Vec
from mozu.geometry.vectors import ZERO
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead
from mozu.sim.simulation import Simulation

CAPACITY = 2048  # beyond that, those nearest their end give way
_SCRAMBLE = 0x9E3779B97F4A7C15F39CC0605CEDC835  # odd: 2^128 over the golden ratio


class Particles:
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self.smoke, self._sim = SmokeSheets(scene), sim
        self._scene, self._time, self._slot, self._last_death = scene, 0.0, 0, -1e9
        rows = np.zeros(CAPACITY, particle_kernels.PARTICLE)
        deaths, are_new = np.full(CAPACITY, -1e9), np.zeros(CAPACITY, np.bool_)
        self._pool = particle_kernels.Pool(rows, deaths, are_new, np.zeros((CAPACITY, 4)))
        self._seed: tuple[int, ...] | None = (0,)  # until the generator is set by it
        self._random = np.random.Generator(np.random.PCG64(0))
        self._mixed, self._added = Quads(scene, scene.root, "MIXED"), Quads(scene, scene.root, "ADDED")
        self._vertices, self._order = np.empty((CAPACITY, 4, PARTICLE_WIDTH), np.float32), np.empty(CAPACITY)
        self._has_new = True
        self._face_eye(0.0)  # these load the kernels, which must not wait for the first shot
        nothing = np.empty((2, 0, 3))
        particle_kernels.emit_particles(
            self._pool, 0, rows, nothing[0], nothing[0], nothing, ((0.0,) * 5, *(ZERO,) * 5)
        )

    @property
    def random(self) -> np.random.Generator:
        """One generator is set to each moment's seed: making one takes longer than emitting does."""
        if self._seed is not None:
            state = {"state": hash(self._seed) * _SCRAMBLE % 2**128, "inc": _SCRAMBLE}
            self._random.bit_generator.state = {
                "bit_generator": "PCG64", "state": state, "has_uint32": 0, "uinteger": 0
            }  # fmt: skip
            self._seed = None
        return self._random

    def at_moment(self, time: float, *seed: int) -> None:
        """What is emitted next is born at this time, with chances that follow from the seed."""
        self._time, self._seed = float(time), seed

    def emit(
        self,
        particle_kinds: tuple[ParticleKind, ...],
        place: Iterable[float],
        way: Iterable[float],
        color: Iterable[float] = WHITE,
        scale: float = 1.0,
        surface: Iterable[float] = ZERO,
        light: Vec | None = None,
        lasting: float = 1.0,
        origin: Vec | None = None,
    ) -> None:
        """`surface` is the normal of the wall or floor at `place`, if they rise from one.

        `light` is what falls on them, if that is not what there is at `place`. `lasting` multiplies lives.
        They start on `origin`'s side of any wall, for a `place` that may have been pushed through one.
        """
        place, way, color, surface = _vec(place), _vec(way), _vec(color), _vec(surface)
        if light is None:
            is_lit = not all(kind.glow for kind in particle_kinds)
            light = light_in_air(self._scene, ahead(place, way, 0.1)) if is_lit else WHITE
        random, self._has_new = self.random, True
        for kind in particle_kinds:
            own = kind.color or _vec(each + (1 - each) * kind.pallor for each in color)
            shown = glowing(self._scene, own, kind.glow) if kind.glow else lit(self._scene, own, light)
            numbers = self._time, float(scale), float(lasting), float(kind.scatter), float(kind.spread)
            chances = random.random((kind.count, len(particle_kernels.RANGES)))
            strays, source = (
                random.standard_normal((2, kind.count, 3)),
                (numbers, place, way, shown, surface, _vec(origin or place)),
            )
            self._slot = particle_kernels.emit_particles(
                self._pool, self._slot, *_mould(kind), chances, strays, source
            )
            self._last_death = max(self._last_death, self._time + kind.life[1] * lasting)

    def draw(self, time: float) -> None:
        count, mixed = self._face_eye(time) if time < self._last_death else (0, 0)
        vertices = self._vertices.take(self._order[:count].argsort(), axis=0)
        covering = vertices[:mixed]
        if self.smoke:
            sheets, order = self.smoke.quads(self._scene.viewpoint.cone)
            order = np.concatenate([np.sort(self._order[:count])[:mixed], order])
            covering = np.concatenate([covering, sheets]).take(order.argsort(kind="stable"), axis=0)
        self.smoke.dim(vertices[mixed:])
        self._mixed.draw(self._scene.viewpoint.eye, covering)
        self._added.draw(self._scene.viewpoint.eye, vertices[mixed:])

    def _face_eye(self, time: float) -> tuple[int, int]:
        walls = self._sim.level.collision.bvh, int(CollisionMask.BULLETS)
        if self._has_new:
            self._has_new = False
            particle_kernels.confine(self._pool, *walls)
        return particle_kernels.build_billboards(
            self._pool, float(time), self._scene.viewpoint.cone, *walls, UVS, self._vertices, self._order
        )


def _vec(numbers: Iterable[float]) -> Vec:
    x, y, z = numbers
    return float(x), float(y), float(z)


@lru_cache(128)
def _mould(kind: ParticleKind) -> tuple[particle_kernels.Rows, F64]:
    """What all of its particles share; and for each of `flight.RANGES`, the least and how much more."""
    mould, cells = np.zeros(1, particle_kernels.PARTICLE), CELLS[kind.picture]
    for name in particle_kernels.SHARED:
        mould[name] = getattr(kind, name)
    mould["frames"] = len(cells) * kind.is_film
    roll = 0.4 if kind.picture == "billow" else np.pi  # the light from above is painted into a billow
    picked = cells.start, cells.start if kind.is_film else cells.stop
    shade = (1.0, 1.0) if kind.glow else (0.7, 1.2)
    ranges = kind.life, kind.radius, kind.speed, (-roll, roll), (-kind.spin, kind.spin), picked, shade
    least, most = np.array(ranges, np.float64).T
    return mould, np.array([least, most - least])
