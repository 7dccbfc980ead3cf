"""Fewer, larger batches, for a graphics card: it draws thousands of triangles in the time of one call."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

import numpy as np

from mozu.core.arrays import I32
from mozu.level.scenery.batches import Batch, Boxed, Merged
from mozu.level.scenery.shadow_casters import ShadowCaster

_MOST_TRIANGLES, _MOST_CASTING = 12_000, 20_000  # that are joined
T = TypeVar("T")


class Piece(NamedTuple):
    numbers: tuple[int, ...]  # in the scenery's batches, in the order of its vertices
    batch: Batch
    boxed: Boxed


def joined_pieces(pieces: list[Piece]) -> list[Piece]:
    """Neighbours in the octree that look alike."""
    kept: list[Piece] = []
    alike: dict[object, list[Piece]] = defaultdict(list)
    for piece in pieces:
        batch, mesh = piece.batch, piece.batch.mesh
        is_plain = not (batch.part or batch.frames or batch.pressed or batch.lamp >= 0)
        if is_plain and mesh.pbr.alpha != "blend":
            lit = batch.has_lightmap, batch.merged is None, batch.is_sky, batch.casts_shadow
            alike[mesh.pbr, mesh.colors is None, lit].append(piece)
        else:
            kept.append(piece)
    for own in alike.values():
        own.sort(key=lambda piece: piece.batch.cell)
        kept += map(_joined, runs(own, lambda piece: len(piece.batch.mesh.triangles), _MOST_TRIANGLES))
    return kept


def joined_casters(casters: list[ShadowCaster]) -> list[ShadowCaster]:
    joined = [each for each in casters if each.part]
    for run in runs(
        [each for each in casters if not each.part], lambda each: len(each.triangles), _MOST_CASTING
    ):
        points = [each.positions for each in run]
        joined.append(
            ShadowCaster(np.concatenate(points), renumbered([each.triangles for each in run], points), 0)
        )
    return joined


def runs(things: list[T], size_of: Callable[[T], int], most: int) -> Iterator[list[T]]:
    run, size = list[T](), 0
    for thing in things:
        if run and size + size_of(thing) > most:
            yield run
            run, size = [], 0
        run.append(thing)
        size += size_of(thing)
    if run:
        yield run


def _joined(run: list[Piece]) -> Piece:
    if len(run) == 1:
        return run[0]
    batches, meshes = [each.batch for each in run], [each.batch.mesh for each in run]
    columns: dict[str, Any] = {
        name: np.concatenate([getattr(mesh, name) for mesh in meshes])
        for name in ("positions", "normals", "uvs", "colors")
        if getattr(meshes[0], name) is not None
    }
    triangles = renumbered([mesh.triangles for mesh in meshes], [mesh.positions for mesh in meshes])
    shared = takewhile(
        lambda steps: len(set(steps)) == 1, zip(*(each.cell for each in batches), strict=False)
    )
    merged = [each.merged for each in batches if each.merged]
    batch = replace(
        batches[0],
        mesh=replace(meshes[0], triangles=triangles, **columns),
        baked=np.concatenate([each.baked for each in batches]),
        cell=tuple(steps[0] for steps in shared),
        merged=Merged(*map(np.concatenate, zip(*merged, strict=True))) if merged else None,
    )
    boxes = [each.boxed.boxes for each in run]
    places = renumbered([each.boxed.places for each in run], boxes)
    return Piece(
        tuple(number for each in run for number in each.numbers), batch, Boxed(np.concatenate(boxes), places)
    )


def renumbered(indices: list[I32], targets: list[Any]) -> I32:
    """Each array of indices into its own target, as they are once the targets are laid end to end."""
    firsts = np.cumsum([0, *map(len, targets[:-1])])
    return np.concatenate([each + first for each, first in zip(indices, firsts, strict=True)]).astype(
        np.int32
    )
