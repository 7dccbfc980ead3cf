"""Faces that lie against or inside other parts would take a third of an atlas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from forge.modelling.normals import area_vectors
from forge.modelling.occlusion import shades_by_piece
from forge.modelling.parts import Part
from mozu.formats.transforms import unit

_PROBES = np.random.default_rng(0).dirichlet((0.5, 0.5, 0.5), 24)  # barycentric; most near the edges
_DARK = 0.08
_HIDDEN_DETAIL = 0.15


def sparing_hidden_faces(parts: Sequence[Part]) -> list[Part]:
    """The same surfaces, with what no light reaches split off into parts that get few texels."""
    shades, split = shades_by_piece(parts), []
    for part in parts:
        points = (_PROBES @ part.positions[part.triangles]).reshape(-1, 3)
        facing = np.repeat(unit(area_vectors(part.positions, part.triangles)), len(_PROBES), axis=0)
        light = shades[part.piece].openness(points.astype(np.float32), facing.astype(np.float32), part.copies)
        seen = light.reshape(-1, len(_PROBES)).max(axis=1) > _DARK
        for chosen, detail in ((seen, part.detail), (~seen, _HIDDEN_DETAIL * part.detail)):
            if chosen.any():
                kept, triangles = np.unique(part.triangles[chosen], return_inverse=True)
                split.append(replace(part.reindexed(kept, triangles), detail=detail))
    return split
