"""Morph targets as Panda3D has them: a character's sliders, each with a column of shifts in its meshes.

A column has a row for every vertex, moved or not. So a mesh is written in patches, each with only the
targets that move it, and a further column says which vertex of the whole each row is.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32
from mozu.formats.model import Clip, Mesh, Morph
from mozu.formats.morphs import dense_shifts, sample_weights, submesh

REST_TAG = "mozu-morphs"  # weights at rest, which the vertices hold already and sliders count from
ORIGIN = "mozu_origin"
_GROUP = "morph"  # as Panda3D's .egg loader names it
_MOST_PATCHES, _FEWEST_TRIANGLES = 32, 16

Column = tuple[Any, int, int, NDArray[Any]]  # a name, a numeric type, its contents and the values


def column_name(base: str, morph: str) -> p3d.InternalName:
    return p3d.InternalName.get_morph(p3d.InternalName.make(base), morph)


def add_sliders(character: p3d.Character, names: list[str]) -> dict[str, p3d.CharacterVertexSlider]:
    bundle = character.get_bundle(0)
    group = p3d.PartGroup(bundle, _GROUP)
    sliders = {name: p3d.CharacterVertexSlider(p3d.CharacterSlider(group, name)) for name in names}
    bundle.sort_descendants()
    return sliders


def patches_of(mesh: Mesh) -> Iterator[tuple[Mesh, I32]]:
    """Each with the numbers of its vertices in the whole. The first has every target, so none is lost."""
    is_moved = np.zeros((len(mesh.positions), len(mesh.morphs)), bool)
    for slot, morph in enumerate(mesh.morphs):
        is_moved[morph.vertices, slot] = True
    kinds = np.packbits(is_moved, axis=1)[mesh.triangles]
    kinds, which, counts = np.unique(
        np.bitwise_or.reduce(kinds, axis=1), axis=0, return_inverse=True, return_counts=True
    )
    largest = np.argsort(-counts, kind="stable")[:_MOST_PATCHES]
    largest = largest[: max(np.count_nonzero(counts[largest] >= _FEWEST_TRIANGLES), 1)]
    bits = np.unpackbits(kinds, axis=1).astype(bool)
    # Any other kind of triangle joins the patch that must take on the fewest targets for it.
    costs = [8 * (bits & ~bits[kind]).sum(1) + (bits[kind] & ~bits).sum(1) for kind in largest]
    patches = np.argmin(costs, axis=0)[which.ravel()]
    patches[0] = -1
    for patch in np.unique(patches).tolist():
        triangles = mesh.triangles[patches == patch]
        part = submesh(mesh, triangles)
        part.morphs = [morph for morph in part.morphs if patch < 0 or len(morph.vertices)]
        yield part, np.unique(triangles)


def morph_columns(mesh: Mesh) -> list[Column]:
    return [
        (column_name(base, morph.name), p3d.Geom.NT_float32, p3d.Geom.C_morph_delta, shifts)
        for morph in mesh.morphs
        for base, shifts in zip(("vertex", "normal"), dense_shifts(morph, len(mesh.positions)), strict=True)
        if shifts is not None
    ]


def slider_table(mesh: Mesh, sliders: dict[str, p3d.CharacterVertexSlider]) -> p3d.SliderTable:
    table = p3d.SliderTable()
    for morph in mesh.morphs:
        table.add_slider(sliders[morph.name], p3d.SparseArray.range(0, len(mesh.positions)))
    return p3d.SliderTable.register_table(table)


def add_channels(bundle: p3d.AnimBundle, clip: Clip, times: F64, rest: dict[str, float]) -> None:
    group = p3d.AnimGroup(bundle, _GROUP)
    for track in clip.morph_tracks:
        frames = sample_weights(track, times) - rest.get(track.morph, 0.0)
        table = p3d.PTA_stdfloat((frames if np.ptp(frames) else frames[:1]).tolist())
        p3d.AnimChannelScalarTable(group, track.morph).set_table(p3d.CPTA_stdfloat(table))


def joined(patches: list[tuple[Mesh, NDArray[Any]]]) -> Mesh:
    """The mesh that `patches_of` cut up."""
    meshes = [mesh for mesh, _ in patches]
    origins = np.concatenate([own for _, own in patches])
    _, firsts, numbers = np.unique(origins, return_index=True, return_inverse=True)
    renumbered = np.split(numbers.astype(np.int32), np.cumsum([len(own) for _, own in patches])[:-1])
    columns: dict[str, Any] = {
        name: np.concatenate([getattr(mesh, name) for mesh in meshes])[firsts]
        for name in ("positions", "normals", "uvs", "colors", "joints", "weights")
        if all(getattr(mesh, name) is not None for mesh in meshes)
    }
    pieces: dict[str, list[Morph]] = {}
    for mesh, own in zip(meshes, renumbered, strict=True):
        for morph in mesh.morphs:
            pieces.setdefault(morph.name, []).append(replace(morph, vertices=own[morph.vertices]))
    triangles = np.concatenate([own[mesh.triangles] for mesh, own in zip(meshes, renumbered, strict=True)])
    return replace(meshes[0], triangles=triangles, morphs=list(map(_whole, pieces.values())), **columns)


def _whole(pieces: list[Morph]) -> Morph:
    vertices, firsts = np.unique(np.concatenate([each.vertices for each in pieces]), return_index=True)
    turns = [each.normals for each in pieces if each.normals is not None]
    return replace(
        pieces[0],
        vertices=vertices,
        positions=np.concatenate([each.positions for each in pieces])[firsts],
        normals=np.concatenate(turns)[firsts] if len(turns) == len(pieces) else None,
    )
