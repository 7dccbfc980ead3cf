"""The assay office, whose doorway the Company has walled up with Mori inside."""

from forge.levels.kit import fittings, furniture, grime, loose, roofs, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import TERRACE

CORNER, LENGTH, WIDTH, THICKNESS = (36.0, 123.0), 9.0, 7.0, 0.3
PITCH = roofs.Pitch(WIDTH, 3.9, 1.9)
DOORWAY = Opening(4.5, 1.8, 0, 2.5)


def build(works: Site) -> None:
    site = works.at(*CORNER, TERRACE, turn=-90)  # its front is to the west
    front, south, back, north = site.sides(LENGTH, WIDTH)
    site.box((0, LENGTH), (0, WIDTH), (0, 0.02), "wood_planks")
    for side, size, middles in (
        (front, LENGTH, (1.8, 7.2)),
        (south, WIDTH, (2, 5)),
        (back, LENGTH, (2.5, 6.5)),
        (north, WIDTH, ()),
    ):
        windows, ways = [Opening(x, 1.5, 2.1, 3.1) for x in middles], [DOORWAY] * (side is front)
        x = (0, size - THICKNESS)
        walls.wall(side, x, (0, THICKNESS), (0, PITCH.eaves), "brick", windows + ways, back="plaster")
        walls.wall(side, (-0.06, size), (-0.06, 0), (0, 0.8), "stone_wall", ways)
        walls.wall(side, (THICKNESS, x[1]), (THICKNESS, THICKNESS + 0.02), (0, 1.4), "tile", ways)
        grime.streaks(side.at(z=PITCH.eaves), (0, size), 0.6)
        for window in windows:
            walls.works_window(side, window, THICKNESS)
    for side in (south, north):
        roofs.gable(side, PITCH, THICKNESS, "brick", back="plaster")
    roofs.roof(site, (-0.4, LENGTH + 0.4), PITCH, 0.5, "wood_planks", front="roof_tiles")
    _blocking(front)
    _laboratory(site)


def _blocking(front: Site) -> None:
    walls.head(front, DOORWAY, THICKNESS)
    parts.sign(front, "分析室 ASSAY", DOORWAY.middle, 3.1, 2.4, board="metal_green")
    blocks = front.brush_entity("func_breakable", targetname="blocking", health=150)
    blocks.box(DOORWAY.x, (0.04, 0.24), (0, DOORWAY.top), "concrete_blocks")
    for z, slant in ((0.9, 0.15), (1.7, -0.2)):
        blocks.beam(
            (DOORWAY.x[0] - 0.2, -0.08, z - slant),
            (DOORWAY.x[1] + 0.2, -0.08, z + slant),
            0.04,
            0.2,
            "wood_old",
        )
    front.props(("pallet", 7, -1.1, 10))
    front.box((6.6, 7.4), (-1.3, -0.9), (0.14, 0.54), "concrete_blocks")
    parts.lit_lamp(front, 5.9, 2.3)
    parts.barrels(front, (2.9, -0.6))


def _laboratory(site: Site) -> None:
    bench = site.at(y=WIDTH - THICKNESS)
    bench.box((1, 6), (-0.7, 0), (0, 0.86), "wood_planks")
    for x in (1.6, 2.85, 4.1, 5.35):
        bench.box(around(x, 1.1), (-0.72, -0.7), (0.1, 0.78), "metal_green")
    balance = bench.at(3, -0.38, 0.9)
    balance.box(around(0, 0.03), around(0, 0.03), (0, 0.5), "metal_copper")
    balance.beam((-0.26, 0, 0.44), (0.26, 0, 0.5), 0.02, 0.02, "metal_copper")
    for x, z in ((-0.25, 0.44), (0.25, 0.5)):
        balance.at(x).drum((z - 0.32, z), (0.1, 0.004), "metal_copper", sides=4)
    bench.box((0.95, 6.05), (-0.76, 0), (0.86, 0.9), "metal_dark")
    loose.row(bench, "bottle_medicine bottle_medicine flask bottle_beer vase", (1.2, 2.3), -0.4, 0.9)
    loose.row(bench, "book_blue+book_red bottle_medicine tin_paint flask", (3.8, 5.7), -0.42, 0.9)
    loose.strew(site, ("rations", 1.6, 2, 0.76), ("bowl_rice", 1.7, 2.7, 0.76), ("stool", 2.4, 5.3, 0.02))
    loose.strew(site, ("bucket_zinc", 0.6, 3.5, 0.02), ("carton_fruit", 8.2, 3.2, 0.395, 90))
    parts.picture(bench, (3.5, 5.5), (1.0, 2.0), "wood_notices", "wood_old", depth=0.06)
    bench.box((6.8, 8.2), (-1.1, 0), (0, 1.6), "brick_grey")
    bench.box((7.25, 7.75), (-1.11, 0), (0.9, 1.15), "light_molten")
    bench.at(7.5, -0.5).drum((1.6, 6), 0.16, "metal_dark", sides=8)
    parts.glow(bench, (7.5, -1.6, 1.1), 60)
    furniture.table(site.at(1.6, 2.4, turn=90), 1.8, 0.8)
    site.props(("shelf", 0.65, 4.8, -90), ("works_ingots", 7.8, 1.2, 5), ("crate_long", 8.2, 3.2, 90))
    site.box((0.5, 2.5), (0.4, 1.3), (0.02, 0.14), "concrete_painted")  # Mori's bedding
    fittings.hanging_lamp(site.at(4.5, 3.5, PITCH.ridge - 0.1), drop=1.6, light=170)
    grime.patch(site.at(4.5, 1.2, 0.02), "dirt_patch", 2.4, 1.8)
    site.box(around(4.5, 1.8), (0, THICKNESS), (0, 0.03), "concrete")
