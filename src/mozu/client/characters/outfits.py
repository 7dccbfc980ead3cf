"""Other colour maps for one body, such as `civilian_color@2.jpg`. Those who share it wear them in turn."""

from dataclasses import replace
from itertools import count

from mozu.client.render.model_geometry import ModelGeometry
from mozu.formats.model import Mesh, TextureImage


class Outfits:
    def __init__(self) -> None:
        self._of_shapes: dict[int, list[ModelGeometry]] = {}  # by the id of the first, which the list keeps

    def of(self, shape: ModelGeometry) -> list[ModelGeometry]:
        """Itself, and then itself in each other outfit. They share their vertices."""
        if id(shape) not in self._of_shapes:
            self._of_shapes[id(shape)] = outfits = [shape]
            maps = {mesh.pbr.color_map for mesh in shape.model.meshes if not mesh.morphs}
            for number in count(2):
                others = {each: other for each in maps if each and (other := _other_map(each, number))}
                if not others:
                    break
                outfits.append(_dressed(shape, others))
        return self._of_shapes[id(shape)]


def _other_map(image: TextureImage, number: int) -> TextureImage | None:
    """One that was painted for a map which a mod has since replaced would not fit."""
    file = image.file
    other = None if image.data else file.folder.find(f"{file.stem}@{number}{file.suffix}")
    return replace(image, file=other) if other and file.exists and other.layer >= file.layer else None


def _dressed(shape: ModelGeometry, others: dict[TextureImage, TextureImage]) -> ModelGeometry:
    """Without the far levels, whose vertices have the first outfit's colours."""

    def dress(mesh: Mesh) -> Mesh:
        other = mesh.pbr.color_map and not mesh.morphs and others.get(mesh.pbr.color_map)
        return replace(mesh, pbr=replace(mesh.pbr, color_map=other)) if other else mesh

    near = [level for level in shape.levels if any(mesh.pbr.color_map in others for mesh, _ in level)]
    levels = [[(dress(mesh), geom) for mesh, geom in level] for level in near]
    return replace(shape, levels=levels, errors=shape.errors[: len(levels)])
