"""The geometry of a person and his weapon. Anybody else's humanoid is not quite what its file has."""

from mozu.anim.humanoid.loading import read_person
from mozu.client.render.far_levels import load_with_far_levels, with_far_levels
from mozu.client.render.model_geometry import ModelGeometry
from mozu.client.render.models import Models
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.level.simplify import LodModel
from mozu.sim.definitions.characters import CharacterModel
from mozu.sim.definitions.weapons import WeaponKind


def body_shape(models: Models, person: CharacterModel) -> ModelGeometry | None:
    """None if it cannot be loaded, which has been reported."""
    file = content(person.file_name)
    return models.shape(file, load_rebuilt if person.build.is_rebuilt else load_with_far_levels)


def weapon_shape(models: Models, kind: WeaponKind) -> ModelGeometry | None:
    """The same in a hand, in one's own and on the floor."""
    return models.shape(content(kind.model), load_with_far_levels)


def load_rebuilt(file: File) -> LodModel:
    """Raises ContentError."""
    return cached_on_disk(LodModel, file, _rebuilt)


def _rebuilt(file: File) -> LodModel:
    return with_far_levels(read_person(file).model)
