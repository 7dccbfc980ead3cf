"""The textures that a model's materials use, taken together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mozu.formats.model import Model, TextureImage

_MAPS = ("color_map", "normal_map", "orm_map", "emission_map")


def textures_of(model: Model) -> list[TextureImage]:
    """Each once."""
    used = (getattr(mesh.pbr, name) for mesh in model.meshes for name in _MAPS)
    return list(dict.fromkeys(filter(None, used)))


def with_textures(model: Model, swap: Callable[[TextureImage], TextureImage | None]) -> Model:
    swapped = {picture: swap(picture) for picture in textures_of(model)}
    meshes = []
    for mesh in model.meshes:
        maps: dict[str, Any] = {name: swapped.get(getattr(mesh.pbr, name)) for name in _MAPS}
        meshes.append(replace(mesh, pbr=replace(mesh.pbr, **maps)))
    return replace(model, meshes=meshes)


@dataclass(slots=True)
class FoldedModel:
    """A model ready for packing, which would otherwise copy an embedded image for every mesh that uses it."""

    model: Model  # whose pictures hold only their number
    pictures: list[TextureImage]

    @classmethod
    def of(cls, model: Model) -> "FoldedModel":
        numbers = {picture: b"%d" % number for number, picture in enumerate(textures_of(model))}
        return cls(
            with_textures(model, lambda picture: TextureImage(picture.file, numbers[picture])), list(numbers)
        )

    def unfolded(self) -> Model:
        return with_textures(self.model, lambda picture: self.pictures[int(picture.data)])
