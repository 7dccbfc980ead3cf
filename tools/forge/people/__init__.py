"""The people and the first-person arms: sculpted as fields, meshed coarsely, and baked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from forge.modelling.bake import bake
from forge.people import civilians, figures, friends, specialists, squad
from forge.people.armour import thicken
from forge.people.ghillie import add_rags
from forge.people.meshing import meshed
from forge.people.sculpture import Piece
from forge.people.shield import add_shield
from forge.people.skeleton import JOINTS
from forge.people.weights import to_both_sides
from mozu.formats.model import Mesh, Model
from mozu.formats.panda.writer import write_bam
from mozu.sim.definitions.characters import TRIMMINGS


class Person(NamedTuple):
    figure: Callable[[], list[Piece]]
    map_size: int
    girth: float = 0.0  # 1 is a heavy's
    equip: Callable[[Model, Path], None] | None = None  # adds meshes that have maps of their own


PEOPLE = {
    "soldier": Person(figures.soldier, 1024),
    "soldier_b": Person(figures.scout, 1024),
    "soldier_c": Person(figures.raider, 1024),
    "heavy": Person(figures.heavy, 1024, girth=1.0),
    "major": Person(figures.major, 512, girth=1.0),
    "marksman": Person(specialists.marksman, 1024, equip=add_rags),
    "shield": Person(specialists.shield_bearer, 768, girth=0.4, equip=add_shield),
    "rusher": Person(specialists.rusher, 1024, girth=-0.9),
    "radioman": Person(specialists.radioman, 1024, equip=specialists.add_aerial),
    "sergeant": Person(friends.sergeant, 768),
    "engineer": Person(friends.engineer, 640),
    "doctor": Person(friends.doctor, 640),
    "squadmate": Person(squad.breacher, 1024, girth=0.6),
    "squadmate_b": Person(squad.medic, 1024),
    "squadmate_c": Person(squad.pathfinder, 1024, girth=-0.6),
    "civilian": Person(civilians.clerk, 768),
    "civilian_b": Person(civilians.shopkeeper, 768),
    "arms": Person(figures.arms, 1536),
}


def _build(name: str, root: Path) -> None:
    person, stem = PEOPLE[name], root / "models" / "people" / name
    pieces = sorted(person.figure(), key=lambda piece: piece.is_trimming)
    parts = [meshed(piece) for piece in pieces]
    model = bake(parts, stem, person.map_size)
    model.joints = JOINTS
    if person.girth:
        thicken(model.meshes[0], person.girth)
    to_both_sides(model.meshes[0])
    if loose := sum(
        len(part.triangles) for part, piece in zip(parts, pieces, strict=True) if piece.is_trimming
    ):
        (whole,) = model.meshes
        model.meshes = [_part_of(whole, name, slice(-loose)), _part_of(whole, TRIMMINGS, slice(-loose, None))]
    if person.equip:
        person.equip(model, stem)
    write_bam(model, stem.with_suffix(".bam"))


def _part_of(mesh: Mesh, name: str, triangles: slice) -> Mesh:
    assert mesh.joints is not None and mesh.weights is not None
    kept, corners = np.unique(mesh.triangles[triangles], return_inverse=True)
    vertices = mesh.positions[kept], mesh.normals[kept], mesh.uvs[kept]
    own = corners.reshape(-1, 3).astype(np.int32)
    return Mesh(name, mesh.pbr, *vertices, own, joints=mesh.joints[kept], weights=mesh.weights[kept])


RECIPES: dict[str, Callable[[Path], None]] = {name: partial(_build, name) for name in PEOPLE}
