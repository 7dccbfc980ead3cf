"""Draws the simulation's own puffs of smoke, so that the picture hides just what soldiers cannot see.

A puff dims a line of sight where that passes nearest its centre. From one eye those points make a curved
sheet, which is drawn as a web of quads. Its picture is lumpy, but ring by ring it covers what `cover` says.
"""

import math
from typing import Any

import numpy as np

from mozu.client.effects.atlas import CELLS, UVS
from mozu.client.effects.particle_kernels import View
from mozu.client.effects.shading import lit
from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, PARTICLE_WIDTH, UV
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import UP, add, along, cross, dot, length, put, row, scale, sub, unit
from mozu.level.scenery.light_probes import probe_light
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.physics.smoke import SOFT_EDGE, clearance, cover, puff_at, share, transmittance_of
from mozu.sim.state.smoke import MAX_PUFFS, Puffs, no_puffs

_SPOKES, _RINGS = 12, 4
_NEAREST = 0.13  # metres from the eye at which a sheet ends, short of the near plane
_BURIED = 0.004  # a quad is left out if the smoke before it lets less than this through
_IN_ITS_SHADOW = 0.4  # the share of the light that reaches the foot of a thick cloud
_CHURN = 0.45  # radians to and fro, by which each ring of a puff's picture turns
_CLOUD_UVS = UVS[CELLS["cloud"].start : CELLS["cloud"].stop]


class SmokeSheets:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._puffs, self._tick = scene, no_puffs(), 0.0
        self._colors = np.zeros((0, 3))
        self._known: dict[bytes, Vec] = {}  # colours, by puff
        self._quads = np.empty((MAX_PUFFS * _SPOKES * _RINGS, 4, PARTICLE_WIDTH), np.float32)
        self._order = np.empty(len(self._quads))
        # These load the kernels, which must not wait for the first blast.
        _build_sheets(
            self._puffs, self._colors, 0.0, (UP, UP, (0.0, 0.0)), _CLOUD_UVS, self._quads, self._order
        )
        _dim(self._puffs, 0.0, UP, self._quads[:0])

    def __bool__(self) -> bool:
        return len(self._puffs) > 0

    def follow(self, puffs: Puffs, tick: float) -> None:
        """Before a frame. The simulation makes a new array whenever it adds or drops any."""
        self._tick = float(tick)
        if puffs is not self._puffs:
            self._puffs, keys = puffs, [puff.tobytes() for puff in puffs]
            new = [index for index, key in enumerate(keys) if key not in self._known]
            known = self._known | dict(zip((keys[each] for each in new), self._lit(puffs[new]), strict=True))
            self._known = {key: known[key] for key in keys}
            self._colors = np.array([known[key] for key in keys]).reshape(-1, 3)

    def quads(self, view: View) -> tuple[F32, F64]:
        """(quads, 4, columns), and what sorts each from far to near."""
        count = _build_sheets(
            self._puffs, self._colors, self._tick, view, _CLOUD_UVS, self._quads, self._order
        )
        return self._quads[:count], self._order[:count]

    def dim(self, quads: F32) -> None:
        """What adds light is drawn last, so it has to lose here what the smoke before it would take."""
        if len(self._puffs) and len(quads):
            _dim(self._puffs, self._tick, self._scene.viewpoint.place, quads)

    def _lit(self, puffs: Puffs) -> list[Vec]:
        """Each once, where it will stand, in the shade of those above it."""
        if not len(puffs):
            return []
        scenery, grown = self._scene.scenery, float((puffs["born"] + puffs["swelling"]).max())
        lights = probe_light(scenery.light_scene, scenery.radiance, puffs["end"]).total(scenery.light_scene)
        lights = (lights + lights.mean(axis=0)) / 2  # smoke passes light on
        colors = []
        for puff, light in zip(puffs, lights, strict=True):
            place = tuple(puff["end"].tolist())
            unshaded = math.sqrt(transmittance_of(puffs, grown, place, ahead(place, UP, 10.0)))
            shade = (_IN_ITS_SHADOW + (1 - _IN_ITS_SHADOW) * unshaded) * (0.9 + 0.2 * puff["temper"])
            colors.append(lit(self._scene, tuple(puff["color"].tolist()), tuple((light * shade).tolist())))
        return colors


@kernel
def _dim(puffs: Puffs, tick: float, eye: Vec, quads: F32) -> None:
    for quad in quads:
        middle = along(along(eye, row(quad, 0), 0.5), row(quad, 2), 0.5)
        through = transmittance_of(puffs, tick, eye, middle)
        for corner in range(4):
            quad[corner, COLOR + 3] *= through


@kernel(inline=True)
def _on_sheet(centre: Vec, outward: Vec, distance: float, sine: float) -> Vec:
    """From the eye. `sine` is of the angle from the centre."""
    return along(scale(centre, 1.0 - sine * sine), outward, distance * sine * math.sqrt(1.0 - sine * sine))


@kernel(inline=True)
def _room(puff: Any, eye: Vec, point: Vec) -> float:
    return min(clearance(puff, add(eye, point)), length(point))


@kernel(internal=True)
def _reach(puff: Any, eye: Vec, centre: Vec, outward: Vec, most: float, room: float) -> float:
    """How far a spoke goes, as a sine, while it has so much room. `most` if it always has, or never."""
    distance, low, high = length(centre), 0.0, most
    if (
        _room(puff, eye, centre) <= room
        or _room(puff, eye, _on_sheet(centre, outward, distance, most)) > room
    ):
        return most
    for _ in range(9):
        middle = (low + high) / 2
        is_clear = _room(puff, eye, _on_sheet(centre, outward, distance, middle)) > room
        low, high = middle if is_clear else low, high if is_clear else middle
    return low


@kernel(internal=True)
def _weave(puff: Any, eye: Vec, shape: F64, tick: float, uvs: F32, web: F64) -> None:
    """One puff's vertices, into (spokes, rings + 1, columns). `shape` is a row of `_shapes`."""
    centre, radius, opacity, distance = (shape[0], shape[1], shape[2]), shape[3], shape[4], shape[5]
    sight = scale(centre, 1.0 / distance)
    right = unit(cross(sight, (1e-4, 1e-3, 1.0)))
    up, temper = cross(right, sight), puff["temper"] * 97.0
    most = min(radius / distance, math.sqrt(1.0 - (_NEAREST / distance) ** 2))
    cell = uvs[int(temper) % len(uvs)]
    half_u, half_v = (cell[2, 0] - cell[0, 0]) / 2, (cell[2, 1] - cell[0, 1]) / 2
    for spoke in range(_SPOKES):
        angle = 2.0 * math.pi * spoke / _SPOKES
        outward = along(scale(right, math.cos(angle)), up, math.sin(angle))
        end = _reach(puff, eye, centre, outward, most, 0.0)
        soft = _reach(puff, eye, centre, outward, end, SOFT_EDGE)
        soft = soft if soft < end else math.sin(0.8 * math.asin(end))
        for ring in range(_RINGS + 1):
            sine = end if ring == _RINGS else math.sin(math.asin(soft) * ring / (_RINGS - 1))
            point, miss = _on_sheet(centre, outward, distance, sine), sine * distance / radius
            turned = angle + _CHURN * math.sin(
                tick * TICK * (0.3 + 0.2 * (temper % 1.0)) + temper - 1.5 * miss
            )
            put(web[spoke], ring, point)
            vertex = web[spoke, ring]
            vertex[UV] = cell[0, 0] + half_u * (1.0 + miss * math.cos(turned))
            vertex[UV + 1] = cell[0, 1] + half_v * (1.0 + miss * math.sin(turned))
            vertex[COLOR + 3] = opacity * share(_room(puff, eye, point) / SOFT_EDGE)
            vertex[CLEARANCE] = 1.0
            if ring == _RINGS and distance * end < 0.999 * radius:
                vertex[COLOR + 3] = 0.0


@kernel
def _shapes(puffs: Puffs, tick: float, view: View) -> F64:
    """(puffs, 6): the centre from the eye, radius, opacity and distance, which is infinite if unseen."""
    (eye, forward, (sine, cosine)), shapes = view, np.empty((len(puffs), 6))
    for index in range(len(puffs)):
        place, radius, opacity = puff_at(puffs[index], tick)
        centre = sub(place, eye)
        depth, distance = dot(centre, forward), length(centre)
        is_aside = length(along(centre, forward, -depth)) * cosine - depth * sine > radius
        put(shapes, index, centre)
        shapes[index, 3], shapes[index, 4] = radius, opacity
        shapes[index, 5] = math.inf if is_aside or opacity <= 0.0 or distance <= _NEAREST else distance
    return shapes


@kernel(internal=True)
def _is_buried(puffs: Puffs, shapes: F64, nearer: Any, eye: Vec, point: Vec) -> bool:
    way, reach, through = unit(point), length(point), 1.0
    for index in nearer:
        depth = dot(row(shapes, index), way)
        nearest = scale(way, depth)
        miss = length(sub(nearest, row(shapes, index))) / shapes[index, 3]
        if miss < 1.0 and 0.0 < depth < reach:
            through *= 1.0 - shapes[index, 4] * cover(miss) * share(
                _room(puffs[index], eye, nearest) / SOFT_EDGE
            )
            if through < _BURIED:
                return True
    return False


@kernel
def _build_sheets(
    puffs: Puffs, colors: F64, tick: float, view: View, uvs: F32, quads: F32, order: F64
) -> int:
    """Counts the quads. Leaving out those that others bury keeps a deep cloud as cheap as a shallow one."""
    shapes, eye, count = _shapes(puffs, tick, view), view[0], 0
    web, is_buried = (
        np.zeros((_SPOKES, _RINGS + 1, PARTICLE_WIDTH)),
        np.zeros((_SPOKES, _RINGS + 1), np.bool_),
    )
    nearer = np.empty(len(puffs), np.int64)
    for index in range(len(puffs)):
        distance, overlaps = shapes[index, 5], 0
        if distance == math.inf:
            continue
        for other in range(len(puffs)):
            if shapes[other, 5] < distance:
                shrink = shapes[other, 5] / distance
                apart = length(sub(row(shapes, other), scale(row(shapes, index), shrink)))
                if apart < shapes[other, 3] + shapes[index, 3] * shrink:
                    nearer[overlaps], overlaps = other, overlaps + 1
        _weave(puffs[index], eye, shapes[index], tick, uvs, web)
        for spoke in range(_SPOKES):
            for ring in range(_RINGS + 1):
                is_buried[spoke, ring] = _is_buried(
                    puffs, shapes, nearer[:overlaps], eye, row(web[spoke], ring)
                )
                for channel in range(3):
                    web[spoke, ring, COLOR + channel] = colors[index, channel]
        for spoke in range(_SPOKES):
            beside = (spoke + 1) % _SPOKES
            for ring in range(_RINGS):
                corners, shows = ((spoke, ring), (spoke, ring + 1), (beside, ring + 1), (beside, ring)), False
                for corner, (across, out) in enumerate(corners):
                    shows |= not is_buried[across, out]
                    for column in range(PARTICLE_WIDTH):
                        quads[count, corner, column] = web[across, out, column]
                order[count] = -distance
                count += shows
    return count
