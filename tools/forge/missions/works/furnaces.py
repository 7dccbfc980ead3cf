"""The hall's floor: two converters, the anode furnace with its casting wheel, ladles and the crane."""

import numpy as np

from forge.levels.kit import controls, fittings, furniture, loose, steel
from forge.levels.kit.site import Point, Site, around
from forge.missions.works import parts
from forge.missions.works.plan import CRANE_RAIL, EAVES, HALL_X
from forge.missions.works.props.plant import LADLE_HEIGHT

MIDDLE = sum(HALL_X) / 2
CONVERTERS = ((28.3, 54.4), (28.3, 70.2))
WHEEL, CRANE, RUNNER = (18.0, 79.0), 67.5, 20.6
INGOTS = (
    (10.6, 50.6, 1),
    (11.7, 50.9, 2),
    (14.5, 44, 1),
    (16, 56.5, 1),
    (11.5, 66, 2),
    (12.6, 66.3, 1),
    (11, 75, 1),
)
STOCK = (
    (9, 38.2, 2),
    (10.3, 38.2, 2),
    (11.6, 38.3, 1),
    (9.2, 39.5, 1),
    (27, 38.4, 2),
    (28.3, 38.3, 2),
    (25.7, 38.6, 1),
)
CLUTTER = (
    ("works_cold_ladle", 15.2, 69.5, 30),
    ("works_cold_ladle", 30.5, 44.5, 0),
    ("works_cold_ladle", 27.2, 46, 50),
    ("works_temple_bell", 22.6, 44.4, 0),
    ("works_fallen_bell", 21, 42.6, 60),
    ("works_cable_coil", 23.6, 46.2, 0),
    ("pallet", 13, 41, 20),
    ("generator", 6.8, 70, 90),
    ("barrel_rusty", 5.4, 55, 0),
    ("barrel_rusty", 5.3, 77, 0),
    ("cable_spool", 6.6, 83, 0),
    ("pipes", 5.1, 62.2, 90),
    ("crate", 23, 91, 10),
    ("crate", 8, 93.8, 0),
    ("tyres", 31, 92, 0),
)
LOOSE: tuple[loose.Placed, ...] = (
    ("oil_cans", 5, 56.2, 0, 90), ("fuel_cans", 6.8, 71.6),
    ("fire_point", 4.9, 53, 0, 90), ("toolbox", 15.6, 44.2), ("hard_hat", 16, 56.5, 1),
    ("tin_paint", 11, 75, 1), ("cone", 18.9, 46), ("cone", 19.4, 73.9), ("lid_cartons", 23, 91, 1, 10),
    ("crates", 5, 80, 0, 90), ("oil_cans", 13.6, 66.6), ("dustbin", 5, 74.8), ("bucket_zinc", 16.6, 70.6),
    ("crates", 9.4, 51.4, 0, 100), ("stool", 22.6, 49),
)  # fmt: skip
STAINS = (
    ("stain_oil", 24, 55, 12, 11, 0),
    ("stain_oil", 24, 70, 11, 12, 40),
    ("stain_oil", 18, 79, 15, 15, 0),
    ("stain_tracks", 12, 46, 18, 3, 5),
    ("stain_puddle", 15.5, 51, 5, 3.4, 30),
    ("stain_puddle", 11, 82, 4, 3, 0),
    ("dirt_patch", 7, 47, 7, 6, 0),
    ("dirt_patch", 24, 62, 8, 6, 0),
)


def build(works: Site) -> None:
    for place in CONVERTERS:
        _converter(works.at(*place))
    _pour(works.at(*CONVERTERS[0]))
    _runner(works.at(RUNNER, turn=90))
    _anode_furnace(works.at(25, 85, turn=-90))
    _wheel(works.at(*WHEEL))
    _crane(works.at(MIDDLE, CRANE, CRANE_RAIL))
    for x, y, count in (*INGOTS, *STOCK):
        for layer in range(count):
            works.prop("works_ingots", x, y, layer, turn=(x * 31 + layer * 7) % 12)
    works.props(*CLUTTER)
    loose.load_pallet(works.at(13, 41, turn=20), "crates")
    loose.strew(works, *LOOSE)
    parts.stains(works, STAINS)
    parts.barrels(works, (13.4, 73.4), (13.9, 74), (22.5, 86.5))
    controls.crate(works.at(17.4, 64.6, turn=20), 1.1)
    furniture.rack(works.at(13, 94.2), 3, seed=3)
    for x in (8.9, 18.6):
        fittings.marking(works, around(x, 0.14), (42, 73))
    for y in (43.5, 58.5, 73.5, 81):
        fittings.hanging_lamp(works.at(13.5, y, EAVES - 0.4), drop=1.4, light=420, health="1")


def _converter(site: Site) -> None:
    site.prop("works_converter", 0, 0)
    skirt = [(x, y, 6.3) for x in (-3.6, 2.4) for y in (-2.4, 2.4)]
    site.hull(
        [*skirt, *((x, y, 9.2) for x in (-0.8, 1.6) for y in (-1.1, 1.1))], "metal_rust", bottom="metal_dark"
    )
    site.box((-3.7, 2.5), (-2.5, 2.5), (6.0, 6.35), "metal_hazard", bottom="metal_dark")
    parts.pipe(site, [(0.4, 0, 9), (0.4, 0, 20)], 0.85, "metal_rust")
    for y in (-2.3, 2.3):
        site.box(around(2.9, 0.3), around(y, 0.3), (0, 6.3), "metal_dark")
    parts.pipe(site, [(4.6, -4.6, 0), (4.6, -4.6, 3.4), (0, -4.6, 3.4), (0, -4.2, 3.4)], 0.3, "metal_green")
    parts.sign(site.at(-3.7, turn=-90), "高温注意 HOT METAL", 0, 6.65, 4, board="metal_red")
    parts.glow(site, (-4.2, 0, 4.7), 520)
    parts.vent(site, "fire", (-2.75, 0, 4.5), 1.2, targetname="blast_off")
    parts.noise(site, "furnace", (-2, 0, 3), 5, targetname="blast_off")


def _pour(converter: Site) -> None:
    converter.prop("works_ladle", -4.1, 0, turn=90)
    stream = ((-2.8, 0, 3.85), (-3.35, 0, 3.7), (-3.75, 0, 3.1), (-3.95, 0, LADLE_HEIGHT))
    for start, end, radii in zip(stream, stream[1:], ((0.3, 0.22), (0.22, 0.16), (0.16, 0.12)), strict=False):
        converter.illusion.tube(start, end, radii, "light_molten", sides=6)
    parts.vent(converter, "sparks", (-4, 0, LADLE_HEIGHT + 0.1), 1.1)
    parts.glow(converter, (-6.2, -0.6, 2.6), 300)
    hurt = converter.brush_entity("trigger_hurt", dmg=20)
    hurt.box((-5.2, -3), (-1.1, 1.1), (LADLE_HEIGHT, LADLE_HEIGHT + 1), "trigger")


def _runner(line: Site) -> None:
    """Slag runs down the hall in a gutter, with plates to cross it by."""
    x = (47, 73.5)
    line.illusion.box(x, around(0, 0.6), (0, 0.02), "light_molten")
    for y in (-0.4, 0.4):
        line.box(x, around(y, 0.2), (0, 0.12), "metal_dark")
    for along in np.arange(x[0], x[1] + 0.1, 5.3):
        line.box(around(along, 1.3), around(0, 1.1), (0, 0.14), "metal_dark", top="metal_tread")
    for along in (49.6, 60.2, 65.6, 70.8):
        parts.glow(line, (along, 0, 0.7), 150)


def _anode_furnace(front: Site) -> None:
    length, depth = 8.4, 7.6
    vault = [(depth / 2 * (1 - np.cos(turn)), 3.8 + 1.3 * np.sin(turn)) for turn in np.linspace(0, np.pi, 7)]
    front.moulding((0, length), [(0, 0), (depth, 0), *vault], "brick")
    for x in np.linspace(0.15, length - 0.15, 5):
        front.box(around(x, 0.3), (-0.28, 0), (0, 5.5), "metal_dark")
        front.box(around(x, 0.1), (0, depth), (5.3, 5.4), "metal_dark")
    for z in (0.5, 3.2):
        front.box((-0.1, length + 0.1), (-0.1, depth), (z, z + 0.3), "metal_rust")
    for x in (1.15, 3.2, 5.2, 7.25):
        front.box(around(x, 1.4), (-0.08, 0), (1.2, 2.7), "metal_dark")
        front.box(around(x, 1.0), (-0.09, 0), (1.4, 2.0), "light_molten")
        front.box(around(x, 1.2), (-0.2, 0), (1.95, 2.9), "metal_rust")
    front.at(length / 2, 5).drum((4.5, 19), 0.8, "metal_rust", sides=10)
    front.beam((6.2, 0, 1.45), (6.0, -3.4, 1.15), 0.6, 0.3, "metal_dark")
    front.illusion.beam((6.2, 0, 1.6), (6.0, -3.45, 1.3), 0.32, 0.05, "light_molten")
    parts.glow(front, (3, -1.3, 2), 300)
    parts.noise(front, "furnace", (4, 0, 2), 4)


def _machine(site: Site, name: str, place: Point, **keys: float) -> None:
    site.entity("misc_machine", place, 90, model=f"models/props/{name}.bam", **keys)


def _wheel(site: Site) -> None:
    _machine(site, "works_casting_wheel", (0, 0, 0), spin=5)
    body = site.brush_entity("func_wall", material="metal")
    for z, radii in (((0, 0.85), 4.15), ((0.85, 1.35), 0.85), ((1.35, 2.6), 0.28)):
        body.drum(z, radii, "skip", sides=12)
    parts.glow(site, (2, -1.6, 2.2), 300)
    parts.vent(site, "sparks", (3.5, 0, 0.9), 0.6)
    parts.vent(site, "steam", (-3.3, 1, 0.9), 1.6)
    parts.noise(site, "steam", (-3.3, 1, 1), 2, volume=0.6)
    guard = [(4.7 * np.cos(turn), 4.7 * np.sin(turn), 0) for turn in np.radians(np.arange(200, 330, 30))]
    steel.railing(site, guard, "metal_yellow")


def _crane(site: Site) -> None:
    site.prop("works_crane", 0, 0)
    _machine(site, "works_ladle", (3, 0, -8.2), sway=3.5, pivot=128, period=4.2)
    parts.glow(site, (3, -0.6, -5.2), 330)
    parts.sign(site.at(y=-1.75), "安全第一", -1.5, 0.45, 5.6, board="metal_dark")
