"""The soldiers and the first-person arms: sculpted as fields, meshed coarsely, and baked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.modelling.bake import bake
from forge.people import figures, friends
from forge.people.armour import thicken
from forge.people.meshing import meshed
from forge.people.sculpture import Piece
from forge.people.skeleton import JOINTS
from forge.people.weights import to_both_sides
from mozu.formats.panda.writer import write_bam


def _build(name: str, figure: Callable[[], list[Piece]], map_size: int, root: Path) -> None:
    stem = root / "models" / "people" / name
    model = bake([meshed(piece) for piece in figure()], stem, map_size)
    model.joints = JOINTS
    if figure in (figures.heavy, figures.major):
        thicken(model.meshes[0])
    to_both_sides(model.meshes[0])
    write_bam(model, stem.with_suffix(".bam"))


RECIPES: dict[str, Callable[[Path], None]] = {
    name: partial(_build, name, figure, map_size)
    for name, figure, map_size in [
        ("soldier", figures.soldier, 1024),
        ("soldier_b", figures.scout, 1024),
        ("soldier_c", figures.raider, 1024),
        ("heavy", figures.heavy, 1024),
        ("major", figures.major, 512),
        ("sergeant", friends.sergeant, 768),
        ("engineer", friends.engineer, 640),
        ("doctor", friends.doctor, 640),
        ("arms", figures.arms, 1536),
    ]
}
