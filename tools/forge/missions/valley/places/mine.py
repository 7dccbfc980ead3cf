"""The two portals of the old working, and the store that the Company keeps in its chamber."""

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.document import Vector
from forge.levels.kit.fittings import cable
from forge.levels.kit.furniture import table
from forge.levels.kit.site import Site, around
from forge.missions.valley import cave
from forge.missions.valley.places.parts import FLAMELIGHT, diary, lantern, log
from forge.missions.valley.plan import ADIT, CAVE_EXIT, CHAMBER
from forge.missions.valley.relief import Relief

FLARES = (-5.6, 0.5)  # from the chamber's middle
_WORK_LIGHT = "200 224 255"
_TIMBERS = (
    (540, 706, 0),
    (539.8, 711.5, 10),
    (537, 716.5, 32),
    (520.8, 749.5, 14),
    (520, 755, 0),
    (520, 759, 0),
)


def build(site: Site, _relief: Relief) -> None:
    hollow = cave.Cave()

    def on(layer: Vector, x: float, y: float, turn: float = 0) -> Site:
        return site.at(x, y, float(cave.GRID.sample(layer, [x], [y])[0]), turn)

    _portal(site.at(*ADIT))
    _portal(site.at(*CAVE_EXIT, turn=180))
    for number, (x, y, turn) in enumerate(_TIMBERS):
        _timbering(on(hollow.floor, x, y, turn), is_lit=number not in (1, 5))
    for x, y in ((533, 724), (525, 728), (533.5, 735), (529, 741), (523.5, 736), (527, 723)):
        on(hollow.roof, x, y).prop("dripstones", 0, 0, -0.1, turn=x * 77, solid=0)
    random = np.random.default_rng(9)
    is_skirting = (abs(hollow.into_rock + 0.7) < 0.3) & (cave.GRID.from_point(CHAMBER) < 13)
    for x, y in random.permutation(np.column_stack([cave.GRID.x[is_skirting], cave.GRID.y[is_skirting]]))[
        :18
    ]:
        site.prop("boulder", x, y, ADIT[2] + 0.1, turn=x * y, scale=round(random.uniform(0.35, 0.7), 2))
    _store(site.at(*CHAMBER, ADIT[2]))
    for x in (-0.35, 0.35):
        site.at(*ADIT).illusion.box(around(x, 0.05), (-9, 10), (-0.1, 0.09), "metal_rust")
    for y in range(-8, 10, 2):
        site.at(*ADIT).illusion.box(around(0, 1.2), around(y, 0.2), (-0.2, 0.045), "wood_smoked")


def _portal(site: Site) -> None:
    """It fills the two cells that are left out of the hillside."""
    for side in (-1, 1):
        site.hull(
            [
                (side * x, y, z)
                for x in (1.65, 4.4)
                for y, z in ((-0.7, -0.5), (-0.2, 5), (2.8, -0.5), (2.8, 5))
            ],
            "stone_rubble",
        )
        site.box(around(side * 1.65, 0.5), (-0.85, -0.2), (-0.3, 3.1), "stone_granite")
        site.prop("crag", side * 6.2, 1.6, -0.2, turn=side * 70, scale=1.15)
        lantern(site.at(side * 3, -2.2))
    site.box(around(0, 3.3), (-0.36, 2.8), (3.1, 5), "stone_rubble")
    site.box(around(0, 4.6), (-0.92, -0.2), (3.1, 3.7), "stone_granite")
    site.box(around(0, 9), (-0.42, 2.8), (5, 5.6), "stone_granite", top="dirt_litter")
    site.prop("sacred_rope", 0, -1.05, 3.4, solid=0)


def _timbering(site: Site, is_lit: bool) -> None:
    for side in (-1, 1):
        site.tube((side * 1.85, 0, -0.3), (side * 1.6, 0, 2.8), 0.13, "wood_bark", sides=6)
    log(site, (-2.8, 0, 2.85), (2.8, 0, 2.85), 0.15, sides=6)
    if is_lit:
        site.prop("paper_lantern", 1.1, 0, 2.72, scale=0.7, solid=0)
        site.entity("light", (0.8, -0.3, 2.1), light=200, _color=FLAMELIGHT)


def _store(site: Site) -> None:
    table(site.at(*FLARES, turn=90), 2.0, 0.8)
    site.props(
        *(
            ("generator", 5.2, 1.5, 80),
            ("crate", 3.6, -6.4, 10),
            ("crate", -3.2, -5.2, 35),
            ("crate_long", -4.6, -3.6, 70),
        ),
        *(
            ("sandbags", 4.0, -2.5, 20),
            ("crate", 2.4, 6.4, 0),
            ("crate", 3.4, 5.6, 25),
            ("cable_spool", -6, 4, 0),
        ),
        *(("pallet", -1.5, -7.6, 12), ("barrel", -0.6, 9.4, 0), ("crate_long", 0.4, 2.2, 5)),
    )
    diary(site.at(-4.6, -3.6, 0.395), 4)
    site.prop("crate", 2.8, 6.1, 1.0, turn=14)
    loose.strew(
        site, ("lid_cartons", 3.6, -6.4, 1, 10), ("lid_oil", -3.2, -5.2, 1, 35), ("rations", 0.25, 2.2, 0.395)
    )
    loose.load_pallet(site.at(-1.5, -7.6, turn=12), "crates")
    loose.strew(
        site,
        ("hard_hat", 0.6, 2.25, 0.395),
    )
    loose.strew(site, ("fuel_cans", 4.2, 1.6, 0, 80), ("stool", -4.7, 1.6), ("bottle_beer", -5.8, 0.7, 0.76))
    site.entity("misc_barrel", (4.2, 3.4, 0))
    lamps = ((-5.2, 0.5, 3.3), (-1, 5, 3.8), (4.4, -1, 3.4), (0.5, -6.5, 3.5))
    for number, (x, y, z) in enumerate(lamps):
        site.illusion.tube((x, y, z), (x, y, 7), 0.012, "metal_dark", sides=3)
        site.prop("lamp_hanging", x, y, z, solid=0)
        site.entity("light", (x, y, z - 1.15), light=250, _color=_WORK_LIGHT if number % 2 else FLAMELIGHT)
        if number:
            cable(site, lamps[number - 1], (x, y, z), 0.3, segments=3)
    site.entity("env_sound", (0, 0, 2), sound="cave", radius=420)
    site.entity("env_sound", (5.2, 1.5, 0.6), sound="hum", radius=48, volume=0.6)
