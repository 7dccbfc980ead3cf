"""All the models in a scene."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import numpy as np
from panda3d.core import NodePath

from mozu.client.render.batches import Batches, can_be_batched
from mozu.client.render.cascades import CASTS
from mozu.client.render.instance_table import CULLED, LEVELLED, MOVED, InstanceRow, InstanceTable
from mozu.client.render.instances import Instance
from mozu.client.render.joined_shadows import Caster, JoinedShadows
from mozu.client.render.lod import LodView, StaticLods, allowed_error, error_row, level_within
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.model_geometry import Level, ModelGeometry, load_geometry
from mozu.client.render.model_lights import ModelLights
from mozu.client.render.model_shadows import StillShadows, casters_of
from mozu.client.render.sight import BY_EYE, BY_SUN, BY_WATER, Sight
from mozu.core.arrays import F64, I64, U8
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.geometry.vectors import fetch
from mozu.level.scenery.scenery import Scenery
from mozu.level.simplify import MOST_LEVELS, LodModel, load_lods

_COARSEST_HELD = 0.004  # metres, which a pixel of what is in hand covers at 50 lines


class Models:
    def __init__(
        self,
        root: NodePath,
        scenery: Scenery,
        materials: MaterialStates,
        lease: Lease,
        settings: Settings,
        has_shadows: bool,
        is_for_card: bool,
    ) -> None:
        self._root, self._materials, self._lease = root, materials, lease
        self._has_shadows = has_shadows and not materials.is_fixed
        self._joins_shadows = is_for_card and self._has_shadows
        self._shadowless = root.attach_new_node("shadowless")  # which the sun's cameras need not search
        self._shadowless.hide(CASTS)
        self._can_batch = materials.can_batch
        self._levels = MOST_LEVELS if settings[options.LOD] else 1
        self.table, self._settled = InstanceTable(), StaticLods()
        self._moving: dict[int, InstanceRow] = {}  # by their spots
        self._casters: dict[object, tuple[ModelGeometry, list[Level]]] = {}
        self._still_shadows = StillShadows()
        self.lights = ModelLights(scenery, self.table, settings[options.BAKED], materials.is_fixed)
        self.batches = Batches(root, materials, self.table, self._has_shadows)
        # Layers that leave their work until it is known what shows. They are called in every frame.
        self.on_sight: list[Callable[[Sight], None]] = []

    def shape(self, file: File, load: Callable[[File], LodModel] = load_lods) -> ModelGeometry | None:
        """Loads a model ahead of need. None if it cannot be loaded, which has been reported."""
        return load_geometry(self._lease, file, self._materials.has_bumps, load)

    def add(
        self,
        model: File | ModelGeometry,
        parent: NodePath | None = None,
        *,
        is_posed: bool = False,
        casts: bool = True,
        without: Collection[str] = (),
    ) -> Instance | None:
        """A model that may move. `without` names meshes to leave out. None if it cannot be loaded."""
        shape = model if isinstance(model, ModelGeometry) else self.shape(model)
        if shape is None:
            return None
        parent = parent or self._root
        is_in_world, joints = parent.get_top() == self._root.get_top(), len(shape.model.joints) * is_posed
        levels = min(self._levels, sum(is_in_world or error < _COARSEST_HELD for error in shape.errors))
        casts = casts and is_in_world and self._has_shadows
        casters = self._casters_of(shape, frozenset(without)) if casts else []
        instance = Instance(shape, parent, self._materials, self.table, casters, levels, joints, without)
        self._keep(instance, casts)["is_cullable"] = parent == self._root
        return instance

    def add_batched(
        self, model: File | ModelGeometry, *, is_posed: bool = False, casts: bool = True
    ) -> InstanceRow | None:
        """As `add`, for one of which there may be many. Where that can be done, they share draw calls."""
        shape = model if isinstance(model, ModelGeometry) else self.shape(model)
        if not (shape and self._is_batched(shape)):
            return self.add(shape, is_posed=is_posed, casts=casts) if shape else None
        joints = len(shape.model.joints) * is_posed
        first = self.batches.first_of(shape, joints)
        instance = InstanceRow(shape, self.table, joints, error_row(shape.errors[: self._levels]))
        spot = self._keep(instance, casts and self._has_shadows)
        spot["is_cullable"], spot["is_batched"], spot["first_batch"] = True, True, first
        return instance

    def prepare(self, shape: ModelGeometry) -> None:
        """Leaves with the driver the textures and shaders of a posed one from `add_batched`.

        Not by Panda3D's `prepare_scene`, which makes and sends a copy of the vertices that is never drawn.
        """
        if self._is_batched(shape):
            self.batches.first_of(shape, len(shape.model.joints))
        elif instance := self.add(shape, is_posed=True):
            self.remove(instance)

    def join_shadows(self, casters: Iterable[Caster]) -> JoinedShadows:
        """Of none in software, which gains more by leaving out each that is unseen. Raises ShaderError."""
        return JoinedShadows(self._root, self._materials, casters if self._joins_shadows else ())

    def cast_own_shadow(self, instance: Instance, casts: bool) -> None:
        """Not while it is in `JoinedShadows`. For one in the world that may move."""
        self.table.rows["casts"][instance.spot] = casts
        instance.node.reparent_to(self._root if casts else self._shadowless)

    def settle(self, instance: Instance) -> F64:
        """One that will never move is lit now, and again only as lamps change. Gives its box, (1, 2, 3)."""
        box = self.table.fit()[[instance.spot]]
        spot = self.table.rows[instance.spot].copy()
        instance.follow_row(MOVED | LEVELLED)
        self.lights.add_still(instance.light, spot["sphere"][:3])
        self._forget(instance)
        self._settled.add(spot["sphere"], spot["errors"] * spot["scale"], instance.use_level)
        if spot["casts"]:
            self._still_shadows.add(box[0], instance.cast)
        else:
            instance.node.reparent_to(self._shadowless)
        return box

    def remove(self, instance: InstanceRow) -> None:
        self._forget(instance)
        instance.remove()

    def remove_unsettled(self) -> None:
        self.on_sight.clear()
        self._casters.clear()
        for instance in list(self._moving.values()):
            self.remove(instance)

    def update(self, sight: Sight, held_error: float, seconds: float) -> None:
        """held_error: the metres by which one that is not in the world's own space may be off."""
        for draw in self.on_sight:
            draw(sight)
        self._settled.choose(sight.view)
        self._still_shadows.cull(sight)
        spots = self.table.rows
        passes = sight.passes(self.table.fit(), spots["casts"] & self.table.are_shown)
        _choose(spots, passes, sight.view, held_error)
        self.lights.update(sight.view.eye, seconds)
        self.batches.draw()
        changes = np.empty((len(spots), 2), np.int64)
        for spot, changed in changes[: _take_changes(spots, changes)].tolist():
            if isinstance(instance := self._moving[spot], Instance):
                instance.follow_row(changed)

    def _casters_of(self, shape: ModelGeometry, without: frozenset[str]) -> list[Level]:
        if (key := (id(shape), without)) not in self._casters:
            levels = ([each for each in level if each[0].name not in without] for level in shape.levels)
            self._casters[key] = shape, list(map(casters_of, levels))
        return self._casters[key][1]

    def _is_batched(self, shape: ModelGeometry) -> bool:
        return self._can_batch and can_be_batched(shape)

    def _keep(self, instance: InstanceRow, casts: bool) -> Any:
        """Gives its row."""
        self._moving[instance.spot], spot = instance, self.table.rows[instance.spot]
        spot["casts"], spot["passes"] = casts, BY_EYE | BY_SUN | BY_WATER
        return spot

    def _forget(self, instance: InstanceRow) -> None:
        if self._moving.get(instance.spot) is instance:
            del self._moving[instance.spot]
            self.table.give_back(instance.spot)


@kernel(keep_gil=True)
def _choose(spots: Any, passes: U8, view: LodView, held_error: float) -> None:
    """Gives each row its passes and, if it has any, its level."""
    for index in range(len(spots)):
        spot = spots[index]
        own = spot["is_shown"] * (passes[index] if spot["is_cullable"] else BY_EYE | BY_SUN | BY_WATER)
        if own != spot["passes"]:
            spot["passes"], spot["is_occluded"] = own, not own & BY_EYE
            spot["changes"] |= CULLED
        if own:
            allowed = allowed_error(fetch(spot["sphere"]), spot["sphere"][3], view)
            allowed = (allowed if spot["is_cullable"] else held_error) / spot["scale"]
            level = level_within(spot["errors"], allowed, spot["level"] + 0)
            if level != spot["level"]:
                spot["level"] = level
                spot["changes"] |= LEVELLED


@kernel(keep_gil=True)
def _take_changes(spots: Any, listed: I64) -> int:
    """Lists and counts the rows that have nodes, each with its changes. What no camera draws can wait."""
    count = 0
    for index in range(len(spots)):
        spot = spots[index]
        due = spot["changes"] if spot["passes"] else spot["changes"] & CULLED
        spot["changes"] ^= due
        if due and not spot["is_batched"]:
            listed[count, 0], listed[count, 1], count = index, due, count + 1
    return count
