"""The people and the first-person arms: sculpted as fields, meshed coarsely, and baked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from forge.modelling.bake import bake
from forge.people import civilians, figures, friends, specialists, squad
from forge.people.armour import thicken
from forge.people.fields import union
from forge.people.ghillie import add_rags
from forge.people.meshing import meshed
from forge.people.outfits import OUTFITS, write_outfit
from forge.people.portraits import cast, hair
from forge.people.portraits.features import Features
from forge.people.portraits.head import head_mesh
from forge.people.sculpture import Piece
from forge.people.shield import add_shield
from forge.people.skeleton import JOINTS
from forge.people.weights import to_both_sides
from mozu.anim.humanoid.figure import TRIMMINGS
from mozu.formats.model import Mesh, Model
from mozu.formats.panda.writer import write_bam


class Person(NamedTuple):
    figure: Callable[[], list[Piece]]
    map_size: int
    girth: float = 0.0  # 1 is a heavy's
    equip: Callable[[Model, Path], None] | None = None  # adds meshes that have maps of their own
    face: Features | None = None


PEOPLE = {
    "soldier": Person(figures.soldier, 1024),
    "soldier_b": Person(figures.scout, 1024),
    "soldier_c": Person(figures.raider, 1024),
    "heavy": Person(figures.heavy, 1024, girth=1.0),
    "major": Person(figures.major, 640, girth=1.0, face=cast.KESSLER),
    "marksman": Person(specialists.marksman, 1024, equip=add_rags),
    "shield": Person(specialists.shield_bearer, 768, girth=0.4, equip=add_shield),
    "rusher": Person(specialists.rusher, 1024, girth=-0.9),
    "radioman": Person(specialists.radioman, 1024, equip=specialists.add_aerial),
    "sergeant": Person(friends.sergeant, 768, face=cast.SATO),
    "engineer": Person(friends.engineer, 640, face=cast.MORI),
    "doctor": Person(friends.doctor, 640, face=cast.AOKI),
    "squadmate": Person(squad.breacher, 896, girth=0.6, face=cast.ANDO),
    "squadmate_b": Person(squad.medic, 896, face=cast.BABA),
    "squadmate_c": Person(squad.pathfinder, 896, girth=-0.6, face=cast.CHIBA),
    "civilian": Person(civilians.clerk, 704, face=cast.CLERK),
    "civilian_b": Person(civilians.shopkeeper, 704, face=cast.SHOPKEEPER),
    "arms": Person(figures.woodland_arms, 1536),
    "soldier_c_arms": Person(figures.raider_arms, 1024),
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
    if person.face:
        worn = union(
            *(layer.field for piece in pieces if piece.skin is hair.ON_THE_HEAD for layer in piece.layers)
        )
        model.meshes.append(head_mesh(person.face, worn, stem.with_name(f"{name}_face")))
    write_bam(model, stem.with_suffix(".bam"))


def _part_of(mesh: Mesh, name: str, triangles: slice) -> Mesh:
    assert mesh.joints is not None and mesh.weights is not None
    kept, corners = np.unique(mesh.triangles[triangles], return_inverse=True)
    vertices = mesh.positions[kept], mesh.normals[kept], mesh.uvs[kept]
    own = corners.reshape(-1, 3).astype(np.int32)
    return Mesh(name, mesh.pbr, *vertices, own, joints=mesh.joints[kept], weights=mesh.weights[kept])


RECIPES: dict[str, Callable[[Path], None]] = {
    **{name: partial(_build, name) for name in PEOPLE},
    **{f"{name}_outfit": partial(write_outfit, name) for name in OUTFITS},
}
