"""What a figure is made of: pieces, each a union of layers, which have panels sewn on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from forge.modelling.paint import Paint
from forge.people.fields import Field
from forge.people.weights import Skin
from mozu.core.arrays import F32, Vec

Move = Callable[[Field], Field]


@dataclass(frozen=True, slots=True)
class Panel:
    """The area of a layer that lies in `region`. It shows in the maps only, edged by a seam."""

    region: Field
    paint: Paint | None = None
    relief: float = 0.0  # metres above the layer
    stitched: bool = True


@dataclass(frozen=True, slots=True)
class Layer:
    field: Field
    paint: Paint
    panels: Sequence[Panel] = ()
    skin: Skin | None = None  # where it does not move as the rest of its piece does
    meshed: bool = True  # laces and the like are worth no triangles, and show in the maps only

    def moved(self, move: Move) -> "Layer":
        panels = [replace(panel, region=move(panel.region)) for panel in self.panels]
        return replace(self, field=move(self.field), panels=panels)


@dataclass(frozen=True, slots=True)
class Piece:
    """Layers that become one closed mesh, so that none can poke through another in any pose."""

    layers: Sequence[Layer]
    skin: Skin
    triangles: int
    grain: float  # metres between the samples that are meshed
    detail: float = 1.0  # texels to a metre, relative to other pieces
    paired: bool = False  # made for the right side, and mirrored with its texels
    is_trimming: bool = False  # it gets no hit box, so that a tall pack does not shelter the head


def trimming(layers: Sequence[Layer], skin: Skin, triangles: int, grain: float = 0.004) -> Piece:
    return Piece(layers, skin, triangles, grain, is_trimming=True)


def placed(layers: Iterable[Layer], place: ArrayLike, turn_deg: Vec = (0, 0, 0)) -> list[Layer]:
    return [layer.moved(lambda field: field.at(place, turn_deg)) for layer in layers]


def both_sides(layers: Iterable[Layer]) -> list[Layer]:
    return [one for layer in layers for one in (layer, layer.moved(Field.flipped))]


def following(skin: Skin, layers: Iterable[Layer]) -> list[Layer]:
    return [replace(layer, skin=skin) for layer in layers]


def distance_to(layers: Iterable[Layer], points: F32, reach: float) -> F32:
    return reduce(np.minimum, (layer.field.nearby(points, reach) for layer in layers))


def nearest_layers(layers: Sequence[Layer], points: F32) -> list[tuple[Layer, np.ndarray]]:
    """Each layer that is the nearest to any of the points, with the indices of those."""
    nearest = np.argmin([layer.field.nearby(points, 0.02) for layer in layers], 0)
    return [(layers[index], np.flatnonzero(nearest == index)) for index in np.unique(nearest)]
