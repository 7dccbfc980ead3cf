"""The geometry of a person's body, which for anybody else's humanoid is not quite what its file has."""

from mozu.anim.humanoid.loading import read_person
from mozu.client.render.instances import Instance
from mozu.client.render.models import Models
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.level.simplify import LodModel, coarser_levels
from mozu.sim.definitions.characters import CharacterModel


def add_body(models: Models, person: CharacterModel) -> Instance | None:
    """None if it cannot be loaded, which has been reported."""
    file = content(person.file_name)
    shape = models.shape(file, load_rebuilt) if person.build.is_rebuilt else models.shape(file)
    return models.add(shape, is_posed=True) if shape else None


def load_rebuilt(file: File) -> LodModel:
    """Raises ContentError."""
    return cached_on_disk(LodModel, file, _rebuilt)


def _rebuilt(file: File) -> LodModel:
    model = read_person(file).model
    return LodModel(model, coarser_levels(model))
