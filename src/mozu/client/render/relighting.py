"""Lamps going out and coming back: a scene's own copy of the baked light, and what follows it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from panda3d.core import GeomNode, GeomVertexData, RenderState

from mozu.client.render.geoms import column_of
from mozu.core.arrays import F32, F64, I64, U8
from mozu.formats.model import Mesh
from mozu.level.scenery.dimming import Blame, Dimming, blame_at, losing_rows, without_lamps
from mozu.level.scenery.scenery import Scenery

_BOUNCES_REACH = 1.2  # times a lamp's own, within which its bounced light shows
_BULB_GLOWS = 0.3  # of its lamp's light, from which on
Listener = Callable[
    [F32], None
]  # is told what each lamp has gained: 1 if it has come on, and -1 if it is out


class Bulb(NamedTuple):
    """A Geom that glows while its lamp is on."""

    node: GeomNode
    geom: int
    lit: RenderState
    dark: RenderState


class Relighting:
    """`scenery` has the probes' and terrain's light as it is now. The rest changes where it is drawn."""

    def __init__(self, built: Scenery, is_baked: bool) -> None:
        """is_baked: whether the lamps' direct light is. If not, flickering leaves what is baked alone."""
        self._is_baked, self._watchers = is_baked, list[Callable[[], None]]()
        self._built, self._listeners = built, list[Listener]()
        self._is_on = np.ones(len(built.lamp_shadows), np.float32)
        self._shining = self._is_on.copy()
        self._asked: tuple[set[int], dict[int, float]] = set(), {}
        self.scenery = _own_copy(built) if built.outage else built
        self._dim(self.scenery, self._is_on * 0)  # so that the kernel is ready

    def listen(self, listener: Listener) -> None:
        self._listeners += [listener] * bool(self._built.outage)

    def watch(self, watcher: Callable[[], None]) -> None:
        """It is called whenever a lamp is brighter or dimmer, whatever that does to the baked light."""
        self._watchers += [watcher] * bool(self._built.outage)

    def within_reach(self, points: F64, change: F32 | None = None) -> I64:
        """Those of the points that may be lit by a lamp that has changed, or else by any that can."""
        outage, is_near = self._built.outage, np.zeros(len(points), np.bool_)
        if outage:
            lamps = outage.lamps if change is None else np.flatnonzero(change)
            for *place, reach in self._built.light_scene.lamps.lamps[3 * lamps]:
                is_near |= np.linalg.norm(points - place, axis=1) < _BOUNCES_REACH * reach
        return np.flatnonzero(is_near)

    def add_bulbs(self, lamp: int, bulbs: list[Bulb]) -> None:
        is_lit = True

        def show() -> None:
            nonlocal is_lit
            if is_lit != (self._shining[lamp] > _BULB_GLOWS):
                is_lit = not is_lit
                for bulb in bulbs:
                    bulb.node.set_geom_state(bulb.geom, bulb.lit if is_lit else bulb.dark)

        self.watch(show)

    def add_light(
        self,
        data: Callable[[], GeomVertexData],
        light: F32,
        rows: I64 | slice,
        order: I64 | slice,
        dimming: Dimming,
    ) -> None:
        """For vertices whose `baked[rows]` is `light[order]`."""
        own = cache(light.copy)  # made when a lamp first changes it

        def show(change: F32) -> None:
            if len(dimming.changed_by(change)):
                dimming.apply(own(), change)
                column_of(data(), "baked").view(np.float32)[rows] = own()[order]

        self.listen(show)

    def add_colors(
        self, data: Callable[[], GeomVertexData], lit: U8, dark: U8, points: F64, normals: F32, lamp: int = -1
    ) -> None:
        """For fixed function's, which are `dark` with all out. A fitting's go by its `lamp` alone."""
        # Squared, colours as shown add up much as light does.
        light, least = (np.square(each / np.float32(255)) for each in (lit, dark))
        if not (outage := self._built.outage) or not len(rows := losing_rows(light, least)):
            return
        if lamp < 0:
            blame = blame_at(self._built.light_scene, outage.lamps, self._blame, points[rows], normals[rows])[
                1
            ]
        else:
            blame = Blame.none(len(rows))
            blame.lamps[:, 0], blame.amounts[:, 0] = lamp, 1.0
        now = light[rows]
        dimming = Dimming.of(np.arange(len(rows), dtype=np.int32), now, least[rows], blame)

        def show(change: F32) -> None:
            if len(own := dimming.changed_by(change)):
                dimming.apply(now, change)
                shown = (np.sqrt(np.abs(now.take(own, axis=0)).clip(max=1.0)) * 255.0 + 0.5).astype(np.uint8)
                column_of(data(), "color").view(np.uint32)[rows[own], 0] = shown.view(np.uint32)[:, 0]

        self.listen(show)

    @cached_property
    def darkest(self) -> Scenery | None:
        """With every lamp out that can be; None if none can. It is for building a scene."""
        built = self._built
        if not (outage := built.outage):
            return None
        change = -np.isin(np.arange(len(self._is_on)), outage.lamps).astype(np.float32)
        dark = replace(_own_copy(built), batches=list(built.batches), lightmap=built.lightmap.copy())
        dark.light_scene = without_lamps(built.light_scene, outage.lamps)
        self._dim(dark, change)
        outage.lightmap.apply(dark.lightmap, change)
        for number, baked, lamplit in outage.merged:
            batch = dark.batches[number]
            assert batch.merged
            own = batch.merged._replace(lamplit=batch.merged.lamplit.copy())
            dark.batches[number] = batch = replace(batch, baked=batch.baked.copy(), merged=own)
            baked.apply(batch.baked, change)
            lamplit.apply(own.lamplit, change)
        return dark

    def finish(self) -> None:
        """The scene has been built."""
        for name in ("darkest", "_blame"):
            self.__dict__.pop(name, None)

    def close(self) -> None:
        self._listeners.clear()
        self._watchers.clear()

    def show(self, out: set[int], flickering: dict[int, float]) -> None:
        """By places in Level.lamps: those that are out, and shares of their light. None was spawned."""
        if (out, flickering) == self._asked or not self._built.outage:
            return
        self._asked, is_out = (out, flickering), np.isin(np.arange(len(self._is_on)), list(out))
        self._shining = (~is_out).astype(np.float32)
        self._shining[list(flickering)] *= list(flickering.values())
        self.scenery.light_scene = without_lamps(self._built.light_scene, np.flatnonzero(self._shining == 0))
        self.scenery.light_scene.lamps.lamps[1::3, :3] *= self._shining[:, None]
        baked = self._shining if self._is_baked else (~is_out).astype(np.float32)
        if (change := baked - self._is_on).any():
            self._is_on = baked
            self._dim(self.scenery, change)
            for listener in self._listeners:
                listener(change)
        for watcher in self._watchers:
            watcher()

    @cached_property
    def _blame(self) -> Blame:
        assert self._built.outage
        return self._built.outage.radiance.blame(len(self._built.radiance))

    def _dim(self, scenery: Scenery, change: F32) -> None:
        if outage := self._built.outage:
            outage.radiance.apply(scenery.radiance, change)
            for ground, (ambient, direct) in zip(scenery.ground_lights, outage.grounds, strict=True):
                ambient.apply(ground.ambient, change)
                direct.apply(ground.direct, change)


def unlit(mesh: Mesh) -> Mesh:
    """A bulb that is out is grey glass."""
    red, green, blue, alpha = mesh.pbr.color
    color = 0.4 * red, 0.4 * green, 0.4 * blue, alpha
    # A trace of any emission is left, so that the shader stays the one that is compiled.
    emission = (1e-6 * any(mesh.pbr.emission),) * 3
    return replace(mesh, pbr=replace(mesh.pbr, color=color, glow=(0.0, 0.0, 0.0), emission=emission))


def _own_copy(built: Scenery) -> Scenery:
    return replace(
        built,
        radiance=built.radiance.copy(),
        ground_lights=[
            replace(
                each, ambient=each.ambient.astype(np.float32, "C"), direct=each.direct.astype(np.float32, "C")
            )
            for each in built.ground_lights
        ],
    )
