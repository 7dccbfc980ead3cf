"""The ore yard: bins, heaps, a siding, and the loot that waits to be melted."""

import numpy as np

from forge.levels.kit import controls, fittings, grime, loose, plants, railway, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import BINS, HALL_X, HALL_Y, PLOT_X, TERRACE

SIDING, LOOT = -13.0, (-19.0, 48.0)
HEAPS: tuple[tuple[str, float, float, float, float], ...] = (
    ("ore", -25, 64, 1.0, 0),
    ("ore", -24, 78, 0.8, 130),
    ("slag", -6.3, 79, 0.65, 0),
    ("slag", -41, 93, 0.8, 60),
)
LUMPS = (
    (-28.5, 57.6, 0.6),
    (-27.3, 57, 0.3),
    (-20, 59.6, 0.45),
    (-30, 69, 0.4),
    (-22, 72, 0.7),
    (-28.4, 75, 0.35),
)
CLUTTER = (
    ("container", -6.5, 58, 4),
    ("cable_spool", -30.6, 52, 0),
    ("sandbags", -17.5, 70.5, 6),
    ("sandbags", -27, 86, 0),
    ("container", -28.4, 43.4, 94),  # hides the way from the back door to the walkway
    ("barrier", -6, 49, 80),
    ("works_cold_ladle", -19.5, 90, 0),
    ("works_cold_ladle", -5, 68, 70),
    ("tyres", -42, 41, 0),
    ("pallet", -24, 52.5, 30),
    ("crate", -39.5, 60, 10),
    ("crate", -39, 72, 35),
    ("barrel_rusty", -42.8, 51, 0),
    ("barrel_rusty", 2.9, 52, 0),
    ("generator", 2.6, 62, 90),
    ("bush", -42.6, 80, 0),
    ("pallet", -13.6, 50, 0),
    ("works_ingots", -0.6, 52.2, 10),
    ("sandbags", -3.4, 50.4, 70),
    ("barrel_rusty", -29.4, 36.8, 0),
    ("susuki", -38, 39, 0),
    ("susuki", -20.4, 94.4, 0),
    ("susuki", -29, 94.6, 70),
)
LOOSE: tuple[loose.Placed, ...] = (
    ("ammo_boxes", -16.6, 71.4), ("lid_rations", -39, 72, 1, 35),
    ("oil_cans", 3.3, 60.2, 0, 270), ("fuel_cans", 3.3, 63.6, 0, 270), ("cone", -24.2, 43),
    ("cone", -6.6, 51.2), ("lid_oil", -39.5, 60, 1, 10),
    ("fire_point", 3.6, 53.4, 0, 270), ("dustbin", -28.6, 36.5), ("ammo_boxes", -28.6, 86.8),
    ("crates", -25.4, 49.8, 0, 80), ("jar", -22, 45.6), ("vase", -17.2, 47.8, 0.3),
    ("bucket_zinc", -15.6, 56),
)  # fmt: skip
STAINS = (
    ("stain_puddle", -24, 41.5, 6, 3.4, 0),
    ("stain_puddle", -18, 58, 6, 4, 70),
    ("stain_puddle", -31, 72, 5, 3, 90),
    ("stain_tracks", -9, 46, 24, 3.4, 5),
    ("stain_tracks", -18, 72, 30, 3, 90),
    ("stain_oil", -25, 64, 20, 20, 0),
    ("dirt_patch", -27, 52, 12, 8, 0),
    ("dirt_patch", -17, 53, 11, 6, 0),
    ("dirt_patch", -30, 44, 6, 13, 0),
    ("dirt_patch", -7, 53, 11, 5, 0),
    ("stain_oil", -6, 79, 13, 14, 0),
    ("grass_patch", -41, 46, 6, 9, 0),
    ("grass_patch", -17, 37.6, 12, 3, 0),
    ("grass_patch", -26, 94, 12, 4, 0),
)


def _ground(works: Site) -> None:
    works.box((PLOT_X[0] - 3, PLOT_X[1] + 3), HALL_Y, (-1.5, -0.2), "dirt")
    for x in ((BINS, SIDING - 2), (SIDING + 2, -2)):
        works.box(x, HALL_Y, (-0.2, 0), "dirt")
    works.box((-2, HALL_X[0]), HALL_Y, (-0.2, 0), "concrete_floor")
    works.box(around(SIDING, 4), (HALL_Y[0], 54), (-0.2, 0), "dirt")
    works.box((-30, -2), (HALL_Y[0], 53), (-0.2, 0), "stone_paving")


def build(works: Site) -> None:
    _ground(works)
    _siding(works.at(SIDING, 54, railway.RAIL_HEIGHT, turn=90))
    _bins(works.at(BINS, HALL_Y[0] + 2, turn=90))
    _retaining_wall(works.at(y=HALL_Y[1]))
    _loot(works.at(*LOOT))
    for kind, x, y, scale, turn in HEAPS:
        works.prop(f"works_{kind}_heap", x, y, turn=turn, scale=scale)
    for x, y, scale in LUMPS:
        works.prop("boulder", x, y, turn=x * 90, scale=scale)
    works.props(*CLUTTER)
    loose.load_pallet(works.at(-24, 52.5, turn=30), "crates")
    loose.load_pallet(works.at(-13.6, 50), "cartons")
    loose.strew(works, *LOOSE)
    plants.thickets(
        works, ((-40.6, 46, 90), (-22.5, 37.9, 0), (-25, 93.6, 0), (-40.6, 66, 90)), np.random.default_rng(1)
    )
    parts.stains(works, STAINS)
    parts.barrels(works, (-16.2, 72), (-15.9, 72.7), (-28.6, 83))
    for x, y, turn in ((-36.6, 40.4, 15), (-9.5, 52.5, 40)):
        controls.crate(works.at(x, y, turn=turn), 1.1)
    parts.weeds(works, (-43.5, 39), (-43.5, 90), 14)
    parts.weeds(works, (-25, 36.4), (-7, 36.4), 10)
    parts.weeds(works, (SIDING - 2, 54), (SIDING - 2, 95), 11)
    _overhead(works)


def _siding(line: Site) -> None:
    railway.track(line, (0, HALL_Y[1] - 54))
    railway.buffer_stop(line.at(2.2))
    for x in (8, 15.2, 29):
        line.prop("works_hopper_wagon", x, 0)


def _bins(face: Site) -> None:
    """Concrete bunkers, each with a chute, under a shed."""
    length, bay = HALL_Y[1] - HALL_Y[0] - 2, 7.25
    face.box((0, length), (0, 14), (-0.2, 9), "concrete_panels")
    face.box((0, length), (-0.9, 0), (8.2, 9.1), "concrete")
    face.moulding(
        (0, length),
        [(0.5, 9), (0.5, 12.5), (7, 15), (14, 12.5), (14, 9)],
        "metal_corrugated",
        top="metal_cladding",
    )
    face.box((0, length), (0.45, 0.5), (10.6, 11.6), "metal_dark")
    grime.streaks(face.at(z=8.2), (0, length), 4.5)
    grime.damp(face, (0, length), 1.6)
    for number in range(8):
        x = (number + 0.5) * bay
        face.moulding(around(x - bay / 2 + 0.4, 0.8), [(0, 0), (-1.3, 0), (-0.7, 8.2), (0, 8.2)], "concrete")
        mouth = [(x + side * 0.4, y, 2.6) for side in (-1, 1) for y in (-1.5, -0.8)]
        face.hull([*mouth, *((x + side * 1.3, 0, z) for side in (-1, 1) for z in (3.4, 5.6))], "metal_rust")
        if number < 3:
            parts.sign(face, str(number + 1), x, 6.9, 1.5)
    parts.bounds(face, (-14, length), (0, 1))


def _retaining_wall(face: Site) -> None:
    """The terrace's, with the siding's tunnel and two blind arches."""
    arches = [Opening(x, 6, 0, 6.2, 3, 6) for x in (SIDING, SIDING - 11, SIDING + 11)]
    walls.wall(face, (BINS, HALL_X[0]), (-0.6, 0), (0, TERRACE), "stone_wall", arches)
    for opening in arches:
        walls.spandrels(face, opening, (-0.6, 0), "stone_wall")
        walls.arch(face, opening, (-0.7, -0.3), 0.55, "brick")
    face.box(arches[0].x, (-0.1, 0), (0, 6.2), "metal_dark", front="metal_shutter")
    grime.streaks(face.at(y=-0.6, z=TERRACE), (BINS, HALL_X[0]), 2)


def _loot(pile: Site) -> None:
    pile.box((-2, 2), (-0.4, 2.6), (0, 0.3), "wood_old")
    pile.prop("works_buddha", 0, 1, 0.3, turn=168, scale=1.9)
    for name, x, y, z, turn, scale in (
        ("temple_bell", -3.2, 0.4, 0, 0, 1.25),
        ("temple_bell", 3.1, 1.6, 0, 40, 1.0),
        ("temple_bell", 2.4, 3.4, 0, 10, 1.35),
        ("temple_bell", -2.2, -1.6, 0, 0, 0.5),
        ("fallen_bell", 2.9, -1.0, 0, 120, 0.95),
        ("fallen_bell", -2.7, 3.0, 0, 70, 1.0),
        ("buddha", -4.6, -0.8, 0, 140, 0.55),
        ("buddha", 1.2, -1.5, 0, 190, 0.42),
        *(("cable_coil", 4.6, 0.4, z, z * 300, 1.2) for z in (0, 0.3, 0.62)),
        *(("cable_coil", -0.6, -1.7, z, z * 300, 1.0) for z in (0, 0.26)),
        ("cable_coil", -4.6, 1.8, 0, 0, 1.3),
    ):
        pile.prop(f"works_{name}", x, y, z, turn, scale=scale)
    pile.props(("cable_spool", 0, 3.8, 0), ("crate_long", 4.6, -1.6, 30))


def _overhead(works: Site) -> None:
    """The belt that feeds the hall, and the flue that takes its gas away."""
    parts.conveyor_gallery(works, (BINS, 65.5, 6.6), (HALL_X[0], 65.5, 13.4), "metal_corrugated")
    for x, height in ((-38.5, 7), (-17.5, 10)):
        parts.trestle(works.at(x, 65.5), height, 2)
    works.prop("works_cyclone", -0.5, 41.5, turn=45)
    works.at(-0.5, 41.5).drum((14.8, 17), 1.08, "metal_rust")
    parts.flue(works, (-0.5, 41.5), (-0.5, 102.5), 19.2, 1.2, has_bend=True)
    for y in (56, 72, 87):
        parts.trestle(works.at(-0.5, y), 18, 3)
        works.tube((-0.5, y - 2, 19.2), (11, y - 2, 19.2), 0.75, "metal_rust", sides=10)
    steel.girder(works.at(-0.5, turn=90), (54, 89), 0, (17.7, 18.1), 1.2, "metal_red")
    fittings.lamp_post(works.at(-16, 54.5, turn=90))
