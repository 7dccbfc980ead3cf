"""The smelter's own models, each written as `models/props/works_NAME.bam`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.missions.works.props import goods, plant, steelwork
from forge.missions.works.props.buddha import buddha
from forge.missions.works.props.fabric import Piece
from forge.missions.works.props.sunbeam import sunbeam
from mozu.formats.model import Mesh, Model
from mozu.formats.panda.writer import write_bam

_BUILDERS = (
    *(steelwork.frame, steelwork.crane, steelwork.bridge, steelwork.trestle),
    *(steelwork.ring_gallery, steelwork.aerials),
    *(plant.converter, plant.ladle, plant.cold_ladle, plant.casting_wheel, plant.cyclone, plant.tank),
    *(plant.duct, plant.duct_bend, plant.hopper_wagon),
    *(goods.ore_heap, goods.slag_heap, goods.ingots, goods.temple_bell, goods.fallen_bell, buddha),
    *(goods.cable_coil, goods.lockers, goods.mess_table, goods.mess_table_bare),
)


def _save(name: str, meshes: list[Mesh], root: Path) -> None:
    write_bam(Model(meshes), root / f"models/props/works_{name}.bam")


def _write(build: Callable[[], list[Piece]], root: Path) -> None:
    _save(build.__name__, [piece.mesh(root) for piece in build()], root)


PROPS: dict[str, Callable[[Path], None]] = {
    **{f"works_{build.__name__}": partial(_write, build) for build in _BUILDERS},
    "works_sunbeam": lambda root: _save("sunbeam", [sunbeam()], root),
}
