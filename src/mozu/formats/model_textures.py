"""The pictures that a model's finishes use, taken together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mozu.formats.model import Model, Picture

_MAPS = ("color_map", "normal_map", "orm_map", "emission_map")


def pictures_of(model: Model) -> list[Picture]:
    """Each once."""
    used = (getattr(mesh.finish, name) for mesh in model.meshes for name in _MAPS)
    return list(dict.fromkeys(filter(None, used)))


def with_pictures(model: Model, swap: Callable[[Picture], Picture | None]) -> Model:
    swapped = {picture: swap(picture) for picture in pictures_of(model)}
    meshes = []
    for mesh in model.meshes:
        maps: dict[str, Any] = {name: swapped.get(getattr(mesh.finish, name)) for name in _MAPS}
        meshes.append(replace(mesh, finish=replace(mesh.finish, **maps)))
    return replace(model, meshes=meshes)


@dataclass(slots=True)
class FoldedModel:
    """A model ready for packing, which would otherwise copy an embedded image for every mesh that uses it."""

    model: Model  # whose pictures hold only their number
    pictures: list[Picture]

    @classmethod
    def of(cls, model: Model) -> "FoldedModel":
        numbers = {picture: b"%d" % number for number, picture in enumerate(pictures_of(model))}
        return cls(
            with_pictures(model, lambda picture: Picture(picture.file, numbers[picture])), list(numbers)
        )

    def unfolded(self) -> Model:
        return with_pictures(self.model, lambda picture: self.pictures[int(picture.data)])
