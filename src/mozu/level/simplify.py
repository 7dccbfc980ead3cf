"""Levels of detail, made from any model with no hand work. `lod/collapse.py` says what their error means."""

from dataclasses import dataclass

import numpy as np

from mozu.core.caching.disk_cache import cached_on_disk, seems_cached
from mozu.core.content.files import File
from mozu.formats.model import Mesh, Model
from mozu.formats.model_loader import load_model
from mozu.level.lod.collapse import Collapser
from mozu.level.lod.surface import Welded

_TOLERANCES = 2.0 ** np.arange(-12, -2.9, 0.5)  # only drawn; of the model's size
MOST_LEVELS = 1 + len(_TOLERANCES)  # with the model itself
_KEPT = 0.75  # of the triangles, at most, from one level to the next
_FEWEST = 24  # triangles that a level must save
_ROUGH_ERROR = 0.05  # metres


@dataclass(slots=True)
class LodLevel:
    meshes: list[Mesh]
    error: float  # metres by which it may be off, at its worst


@dataclass(slots=True)
class LodModel:
    model: Model
    coarser: list[LodLevel]


def load_lods(file: File) -> LodModel:
    """Raises ContentError."""
    return cached_on_disk(LodModel, file, _with_details)


def has_cached_lods(file: File) -> bool:
    return seems_cached(file, _with_details)


def load_rough(file: File) -> list[Mesh]:
    """Its shape alone, to within 5 cm: for what is walked into, and baked shade. Raises ContentError."""
    return cached_on_disk(LodLevel, file, _rough).meshes


def coarser_levels(model: Model) -> list[LodLevel]:
    """Rising by small steps does the least harmful collapses first."""
    levels: list[LodLevel] = []
    if welded := _welded(model, keeps_looks=True):
        collapser, count = Collapser(welded.surface, welded.samples()), model.triangle_count
        for error in (_TOLERANCES * welded.size).tolist():
            left = collapser.collapse_within(error)
            if len(left[0]) <= min(_KEPT * count, count - _FEWEST):
                levels.append(LodLevel(welded.rebuilt(*left), error))
                count = len(left[0])
    return levels


def _with_details(file: File) -> LodModel:
    model = load_model(file)
    return LodModel(model, coarser_levels(model))


def _rough(file: File) -> LodLevel:
    model = load_model(file)
    if not (welded := _welded(model, keeps_looks=False)):
        return LodLevel(model.meshes, 0.0)
    collapser = Collapser(welded.surface, welded.samples(has_layers=False), is_thorough=True)
    steps = [collapser.collapse_within(_ROUGH_ERROR / share) for share in (16, 8, 4, 2, 1)]
    return LodLevel(welded.rebuilt(*steps[-1]), _ROUGH_ERROR)


def _welded(model: Model, keeps_looks: bool) -> Welded | None:
    """None if it has no triangles to spare."""
    opaque = sum(len(mesh.triangles) for mesh in model.meshes if mesh.pbr.alpha == "opaque")
    if opaque <= _FEWEST or not np.ptp(model.bounds(), axis=0).any():
        return None
    welded = Welded(model, keeps_looks)
    return welded if len(welded.surface.corners) else None
