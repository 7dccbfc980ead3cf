"""All the models in a scene."""

from collections.abc import Callable, Collection

import numpy as np
from panda3d.core import NodePath, PTA_LMatrix4f

from mozu.client.render.cascades import MIRRORED, SEEN
from mozu.client.render.geoms import shared_floats
from mozu.client.render.instance_table import InstanceTable, sphere_bounds
from mozu.client.render.instances import Instance
from mozu.client.render.lod import LodView, StaticLods, levels_for
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.model_geometry import ModelGeometry, load_geometry
from mozu.client.render.model_lights import ModelLights
from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F32, F64, Vec
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.scenery.scenery import Scenery
from mozu.level.simplify import LodModel, load_lods


class Models:
    def __init__(
        self,
        root: NodePath,
        scenery: Scenery,
        materials: MaterialStates,
        lease: Lease,
        settings: Settings,
        has_shadows: bool,
    ) -> None:
        self._root, self._materials, self._lease = root, materials, lease
        self._has_shadows, self._has_lod = has_shadows, settings[options.LOD]
        self._spots, self._settled = InstanceTable(), StaticLods()
        self._moving: dict[int, Instance] = {}  # by their spots
        self.lights = ModelLights(scenery, self._spots, settings[options.BAKED], materials.is_fixed)
        self._placements, self._placement_rows = _matrices(1)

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
        is_in_world = parent.get_top() == self._root.get_top()
        casts, has_lod = casts and is_in_world and self._has_shadows, self._has_lod
        instance = Instance(shape, parent, self._materials, self._spots, casts, has_lod, is_posed, without)
        self._moving[instance.spot] = instance
        self._spots.rows["is_cullable"][instance.spot] = parent == self._root
        return instance

    def place_all(self, instances: list[Instance], matrices: F64) -> None:
        """As `Instance.place`, for (instances, 4, 4)."""
        self._spots.move([instance.spot for instance in instances], matrices)
        if len(matrices) > len(self._placements):
            self._placements, self._placement_rows = _matrices(2 * len(matrices))
        self._placement_rows[: len(matrices)] = matrices
        for instance, placement in zip(instances, self._placements, strict=False):
            instance.node.set_mat(placement)

    def settle(self, instance: Instance) -> F64:
        """One that will never move is lit now, and again only as lamps change. Gives its box, (1, 2, 3)."""
        spot = self._spots.rows[[instance.spot]]
        self.lights.add_still(instance.light, spot["sphere"][0, :3])
        self._forget(instance)
        self._settled.add(spot["sphere"][0], spot["errors"][0] * spot["scale"][0], instance.use_level)
        return sphere_bounds(spot["sphere"])

    def remove(self, instance: Instance) -> None:
        self._forget(instance)
        instance.remove()

    def remove_unsettled(self) -> None:
        for instance in list(self._moving.values()):
            self.remove(instance)

    def light(self, eye: Vec, seconds: float) -> None:
        """After culling."""
        shown = self._spots.rows["shown"]
        for spot in self.lights.update(eye, seconds).tolist():
            self._moving[spot].light(shown[spot])

    def choose_levels(self, view: LodView, held_error: float) -> None:
        """held_error: the metres by which one that is not in the world's own space may be off."""
        self._settled.choose(view)
        spots = self._spots.rows
        errors = spots["errors"] * spots["scale"][:, None]
        in_hand = (errors[:, 1:] < held_error).sum(axis=1)
        levels = np.where(spots["is_cullable"], levels_for(self._spots.spheres, errors, view), in_hand)
        for spot in ((levels != spots["level"]) & spots["is_shown"]).nonzero()[0].tolist():
            self._moving[spot].use_level(int(levels[spot]))
            spots["level"][spot] = levels[spot]

    def cull(self, occlusion: OcclusionCuller, mirrored: OcclusionCuller | None) -> None:
        """Leaves out of the eye's view, and the water's, those that are hidden. They still cast shadows."""
        spots, boxes = self._spots.rows, sphere_bounds(self._spots.spheres)
        for culler, cameras, column in (
            (occlusion, SEEN, "is_occluded"),
            (mirrored, MIRRORED, "is_unmirrored"),
        ):
            if culler:
                are_hidden = culler.hides(boxes) & spots["is_cullable"]
                for spot in (are_hidden != spots[column]).nonzero()[0].tolist():
                    self._moving[spot].occlude(bool(are_hidden[spot]), cameras)
                spots[column] = are_hidden

    def _forget(self, instance: Instance) -> None:
        if self._moving.get(instance.spot) is instance:
            del self._moving[instance.spot]
            self._spots.give_back(instance.spot)


def _matrices(count: int) -> tuple[PTA_LMatrix4f, F32]:
    """Panda3D's, and the same as ours. Writing them all at once is far quicker than making each."""
    matrices = PTA_LMatrix4f.empty_array(count)
    return matrices, shared_floats(matrices).swapaxes(1, 2)
