"""Loose things, set down where people would have left them. `forge.loose` makes their models.

Names joined by + are a stack, from the bottom up. None weighs enough to bar a walker's way.
"""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from forge.levels.kit.site import Site, Span
from mozu.core.content.files import File
from mozu.formats.model_loader import read_model

_ROOT = Path(__file__).resolve().parents[4]
_ASKEW = {"box": 5, "cylinder": 40, "sphere": 90}  # degrees by which one that is given no turn may be turned

# By shape, and by a model's name or its first words: kilograms, and the damage that breaks it, if any does.
_THINGS: dict[str, dict[str, tuple[float, int]]] = {
    "box": {
        "chair": (4, 0),
        "office_chair": (4, 0),
        "school_chair": (3, 0),
        "stool": (2.5, 0),
        "table": (7.5, 0),
        "low_table": (7, 0),
        "school_desk": (7, 0),
        "cushion": (1, 0),
        "paper_screen": (3, 150),
        "folding_screen": (5, 0),
        "ward_screen": (5, 0),
        "floor_lantern": (1.5, 0),
        "offering_stand": (1, 0),
        "book": (0.8, 0),
        "radio": (2, 0),
        "carton_large": (5, 0),
        "carton_fruit": (3.5, 0),
        "carton_small": (1.5, 0),
        "packet": (0.5, 0),
        "crate": (7.5, 180),
        "bottle_crate": (6, 0),
        "sack": (10, 0),
        "jerrycan": (4, 0),
        "oil_can": (2, 0),
        "toolbox": (6, 0),
        "ammo_box": (7, 0),
        "cone": (2, 0),
    },
    "cylinder": {
        "bottle": (0.8, 5),
        "jar": (7, 20),
        "vase": (1.2, 10),
        "flask": (0.3, 10),
        "bowl": (0.4, 0),
        "flower_pot": (4, 20),
        "tin": (0.5, 0),
        "tin_paint": (2, 0),
        "kettle": (1.2, 0),
        "stockpot": (3, 0),
        "bucket": (1.2, 0),
        "wash_bowl": (0.4, 0),
        "tub": (3, 0),
        "basket": (4, 0),
        "cask": (12, 0),
        "dustbin": (5, 0),
        "extinguisher": (6, 0),
        "firewood": (7, 0),
        "bar_stool": (4, 0),
        "bath_stool": (0.8, 0),
        "lantern": (0.5, 0),
        "hard_hat": (0.5, 0),
        "daruma": (0.6, 0),
    },
    "sphere": {"ball": (0.45, 0)},
}

Placed = tuple[str, *tuple[float, ...]]  # a name, and then as much of x, y, z and turn as is needed

# What several levels have, each under a name of its own.
_GROUPS: dict[str, tuple[Placed, ...]] = {
    "cartons": (("carton_large+carton_fruit+carton_small", -0.31, 0), ("carton_large+carton_small", 0.31, 0)),
    "bottle_crates": (("bottle_crate_yellow+bottle_crate_red", -0.25, 0), ("bottle_crate_red", 0.25, 0)),
    "crates": (("crate+crate", -0.35, 0), ("crate+carton_fruit", 0.35, 0)),
    "casks": (("cask+cask", -0.44, 0), ("cask+cask+cask", 0, 0), ("cask+cask", 0.44, 0)),
    "fuel_cans": (("jerrycan_red", -0.22, 0), ("jerrycan_olive", 0, 0.03), ("jerrycan_olive", 0.22, -0.02)),
    "oil_cans": (("oil_can+oil_can", -0.15, 0), ("oil_can", 0.15, 0), ("tin_paint+tin_paint", 0.42, -0.04)),
    "ammo_boxes": (("ammo_box+ammo_box", -0.21, 0), ("ammo_box", 0.22, 0.02)),
    "fire_point": (("bucket_fire", -0.34, 0), ("bucket_fire", 0, 0), ("extinguisher", 0.28, 0.04)),
    # These are for the lid of the big crate, and stand between its battens.
    "lid_cartons": (
        ("carton_small+carton_small", -0.2, 0.21, -0.026, 0),
        ("carton_small", 0.15, -0.21, -0.026, 0),
    ),
    "lid_ammo": (("ammo_box+ammo_box", -0.1, 0.21, -0.026), ("ammo_box", 0.14, -0.21, -0.026)),
    "lid_oil": (("oil_can", -0.2, 0.21, -0.026), ("tin_paint+tin_paint", 0.15, -0.21, -0.026)),
    "lid_drinks": (("drinks", 0, 0.21, -0.026), ("tin_fish", -0.2, -0.2, -0.026)),
    "lid_rations": (("rations", 0, -0.21, -0.026),),
    "noodles": (("bowl_noodles", 0, 0), ("flask", -0.19, 0.1)),
    "drinks": (("bottle_beer", 0, 0), ("bottle_sake", 0.14, 0.06), ("flask", -0.14, -0.05)),
    "rations": (("tin_fish+tin_peaches", -0.12, 0), ("tin_fish", 0, -0.04), ("bottle_beer", 0.13, 0.03)),
}


def put(site: Site, name: str, x: float = 0, y: float = 0, z: float = 0, turn: float | None = None) -> None:
    """A thing, a stack or a group, with its front to the site's -Y until it is turned."""
    if name in _GROUPS:
        strew(site.at(x, y, z, turn or 0), *_GROUPS[name])
        return
    for tier, each in enumerate(name.split("+")):
        _enter(site.at(x, y, z, turn or 0), each, is_askew=turn is None or tier > 0)
        z += _size(each)[2]


def strew(site: Site, *things: Placed) -> None:
    for name, *place in things:
        put(site, name, *place)


def row(site: Site, names: str, x: Span, y: float = 0, z: float = 0, turn: float | None = None) -> None:
    """Evenly, from one end of `x` to the other."""
    for name, along in zip(names.split(), np.linspace(*x, len(names.split())), strict=True):
        put(site, name, along, y, z, turn)


def pyramid(site: Site, name: str, base: int) -> None:
    """Along X."""
    width, _, height = _size(name)
    for tier in range(base):
        half = (base - tier - 1) / 2 * (width + 0.008)
        row(site, f"{name} " * (base - tier), (-half, half), z=tier * height, turn=0)


def load_pallet(site: Site, name: str) -> None:
    """Onto the one at the origin, over a sheet of plywood."""
    site.box((-0.6, 0.6), (-0.4, 0.4), (0.144, 0.16), "wood_plywood")
    put(site, name, z=0.16)


def hang(site: Site, name: str, x: float, y: float, z: float) -> None:
    """By its top, until it is hit."""
    _enter(site.at(x, y, z - _size(name)[2]), name, is_askew=False, fixed=1)


def _enter(site: Site, name: str, is_askew: bool, **keys: str | float) -> None:
    kinds = [
        (kind, shape) for shape, own in _THINGS.items() for kind in own if f"{name}_".startswith(f"{kind}_")
    ]
    kind, shape = max(kinds, key=lambda each: len(each[0]))
    mass, health = _THINGS[shape][kind]
    luck = zlib.crc32(site.units((0, 0, 0)).encode()) % 201 / 100 - 1
    keys |= {"model": f"models/loose/{name}.bam", "shape": shape, "mass": mass}
    keys |= {"health": health} if health else {}
    site.entity("prop_physics", (0, 0, 0), 270 + luck * _ASKEW[shape] * is_askew, **keys)


@cache
def _size(name: str) -> list[float]:
    model = read_model(File.on_disk(_ROOT / f"models/loose/{name}.bam"))
    return np.ptp(model.bounds(), axis=0).round(4).tolist()
