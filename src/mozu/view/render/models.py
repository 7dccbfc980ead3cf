"""All the models in a scene, and the light that each stands in."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from panda3d.core import NodePath

from mozu.core.arrays import F32, F64, Vec
from mozu.core.caching.bank import Lease
from mozu.core.content.files import File
from mozu.core.settings import options
from mozu.core.settings.current import Settings
from mozu.level.scenery.probes import Probes, add_source, probe_light
from mozu.level.scenery.scenery import Scenery
from mozu.level.scenery.stage import SUNLIGHT, TOWARDS_SUN
from mozu.view.render.cascades import SEEN
from mozu.view.render.instances import Instance
from mozu.view.render.looks import Looks
from mozu.view.render.occlusion import Occlusion
from mozu.view.render.shapes import Shape, load_shape

_PROBE_AGAIN = 0.25  # metres moved
_JUMP = 2.0  # metres; after more than this the new light is not faded to
_FADE = 0.12  # seconds


@dataclass(slots=True)
class _Lighting:
    probed_at: Vec | None = None
    wanted: F32 | None = None  # (4, 4), as `Instance.light` takes it
    shown: F32 | None = None


class Models:
    def __init__(
        self,
        root: NodePath,
        scenery: Scenery,
        looks: Looks,
        lease: Lease,
        settings: Settings,
        has_shadows: bool,
    ) -> None:
        self._root, self._scenery, self._looks, self._lease = root, scenery, looks, lease
        self._has_shadows, self._has_lod = has_shadows, settings[options.LOD]
        self._is_baked = settings[options.BAKED] or looks.is_fixed
        self._moving: dict[Instance, _Lighting] = {}
        self._cullable: dict[Instance, None] = {}  # those whose places are in the world's own space

    def shape(self, file: File) -> Shape | None:
        """Loads a model ahead of need. None if it cannot be loaded, which has been reported."""
        return load_shape(self._lease, file)

    def add(
        self,
        model: File | Shape,
        parent: NodePath | None = None,
        *,
        is_posed: bool = False,
        casts: bool = True,
        without: Collection[str] = (),
    ) -> Instance | None:
        """A model that may move. `without` names meshes to leave out. None if it cannot be loaded."""
        shape = model if isinstance(model, Shape) else self.shape(model)
        if shape is None:
            return None
        parent = parent or self._root
        is_in_world = parent.get_top() == self._root.get_top()
        casts, has_lod = casts and is_in_world and self._has_shadows, is_in_world and self._has_lod
        instance = Instance(shape, parent, self._looks, casts, has_lod, is_posed, without)
        self._moving[instance] = _Lighting()
        if parent == self._root:
            self._cullable[instance] = None
        return instance

    def settle(self, instance: Instance) -> None:
        """For one that will never move again: it is lit now, and costs nothing from then on."""
        self._probe([instance])
        self._show(instance, 1.0)
        del self._moving[instance]
        self._cullable.pop(instance, None)

    def remove(self, instance: Instance) -> None:
        self._moving.pop(instance, None)
        self._cullable.pop(instance, None)
        instance.remove()

    def update(self, eye: F64, lod_scale: float, seconds: float) -> None:
        shown = [
            instance
            for instance in self._moving
            if not (instance.is_occluded or instance.node.is_hidden(SEEN))
        ]
        self._probe([instance for instance in shown if self._moved(instance) > _PROBE_AGAIN])
        share, place = 1 - math.exp(-seconds / _FADE), eye.tolist()
        for instance in shown:
            instance.distance = math.dist(instance.light_point, place) / lod_scale
            if self._moving[instance].wanted is not None:
                self._show(instance, share)

    def cull(self, occlusion: Occlusion) -> None:
        """Leaves out of the eye's view those that are hidden. They still cast their shadows."""
        if self._cullable:
            middles = np.array([instance.light_point for instance in self._cullable])[:, None]
            reaches = np.array([instance.reach for instance in self._cullable])[:, None, None]
            hidden = occlusion.hides(middles + reaches * np.array([[-1.0], [1.0]]))
            for instance, is_hidden in zip(self._cullable, hidden.tolist(), strict=True):
                instance.occlude(is_hidden)

    def _moved(self, instance: Instance) -> float:
        probed_at = self._moving[instance].probed_at
        return math.inf if probed_at is None else math.dist(probed_at, instance.light_point)

    def _probe(self, instances: list[Instance]) -> None:
        if not instances:
            return
        probes = probe_light(
            self._scenery.stage, self._scenery.radiance, np.array([each.light_point for each in instances])
        )
        rows = self._with_direct_light(probes) if self._is_baked else probes.ambient
        for instance, row in zip(instances, rows, strict=True):
            lighting = self._moving[instance]
            lighting.shown = None if self._moved(instance) > _JUMP else lighting.shown
            lighting.probed_at, lighting.wanted = instance.light_point, row

    def _show(self, instance: Instance, share: float) -> None:
        lighting = self._moving[instance]
        assert lighting.wanted is not None
        if lighting.shown is None or np.abs(lighting.wanted - lighting.shown).max() < 1e-3:
            lighting.shown, lighting.wanted = lighting.wanted, None
        else:
            lighting.shown = lighting.shown + (lighting.wanted - lighting.shown) * np.float32(share)
        instance.light(lighting.shown)

    def _with_direct_light(self, probes: Probes) -> F32:
        """Where the shader works out no lamps, or there is no shader, they are spread into the probe."""
        light, sky = probes.with_lamps(), self._scenery.stage.sky
        if self._looks.is_fixed:
            add_source(light, probes.lamps[:, 3:] * sky[SUNLIGHT], sky[None, TOWARDS_SUN])
        return light
