"""The settling basin, the valve tower that stands in it, and two short cuts: a blow-off and a culvert."""

from forge.levels.kit import controls, fittings, grime, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.levels.pumphouse.plan import BASIN_X, BASIN_Y, BED, TOWER, TOWER_DECK, WATER

LENGTH, WIDTH = BASIN_X[1] - BASIN_X[0], BASIN_Y[1] - BASIN_Y[0]
TOWER_SIZE = 4.0
BLOW_OFF = 9.3  # metres west of the tower's middle


def build(works: Site) -> None:
    site = works.at(BASIN_X[0], BASIN_Y[0])
    site.box((0, LENGTH), (0, WIDTH), (BED - 0.5, BED), "tile_floor")
    site.box((0, LENGTH), (0, WIDTH), (BED, WATER), "water")
    for side, length in zip(site.sides(LENGTH, WIDTH), (LENGTH, WIDTH) * 2, strict=True):
        side.box((-0.5, length), (-0.5, 0), (BED - 0.5, -0.1), "stone_wall")
        side.box((-0.55, length - 0.08), (-0.55, 0.08), (-0.1, 0.06), "concrete")
    for step in range(1, 9):
        site.box((0, 5), ((step - 1) * 0.5, step * 0.5), (BED, -0.2 * step), "concrete")
    steel.railing(
        site,
        [
            (5.4, -0.3, 0.06),
            (LENGTH + 0.3, -0.3, 0.06),
            (LENGTH + 0.3, WIDTH + 0.3, 0.06),
            (6, WIDTH + 0.3, 0.06),
        ],
        "metal_green",
    )
    site.entity("misc_machine", (12.2, 4.4, WATER), 97, model="models/props/skiff.bam", sway=0.8, period=5)
    _tower(works.at(*TOWER))
    _blow_off(works.at(TOWER[0] - BLOW_OFF, TOWER[1]))
    _culvert(site.at(3, WIDTH))


def _tower(middle: Site) -> None:
    half = TOWER_SIZE / 2
    middle.box((-half, half), (-half, half), (BED, TOWER_DECK - 0.2), "brick")
    middle.box(around(0, TOWER_SIZE + 0.16), around(0, TOWER_SIZE + 0.16), (BED, 0.35), "stone_wall")
    middle.box(
        around(0, TOWER_SIZE + 0.2), around(0, TOWER_SIZE + 0.2), (TOWER_DECK - 0.2, TOWER_DECK), "concrete"
    )
    south, east, north, west = middle.at(-half, -half).sides(TOWER_SIZE, TOWER_SIZE)
    for side in (south, east, north):
        niche = Opening(half, 1.3, 0.6, 2.3, 0.65, 6)
        side.slab([(niche.x[0], 0.6), *niche.arch(), (niche.x[1], 0.6)], (-0.02, 0), "metal_shutter")
        walls.arch(side, niche, (-0.06, 0), 0.24, "brick_grey")
        grime.streaks(side.at(z=TOWER_DECK - 0.2), (0, TOWER_SIZE), 1.2)
    controls.ladder(west.at(TOWER_SIZE - 0.8, -0.1), (-2, TOWER_DECK))
    deck = middle.at(z=TOWER_DECK)
    steel.railing(
        deck, [(-half, -half, 0), (half, -half, 0), (half, half, 0), (-half, half, 0)], "metal_green"
    )
    stand = deck.at(1.5, 0.3, turn=-90)
    stand.box(around(0, 0.5), (0, 0.3), (0, 1.65), "metal_green")
    controls.switch(stand.at(z=1.25), "sluice", "pumphouse.unlock", wait=-1)
    for target in ("doors", "get_in"):
        stand.entity("trigger_relay", (0, 0, 2), targetname="sluice", target=target, delay=0.4)
    stand.at(1.2, 0.15).drum((0, 1.15), (0.2, 0.12), "metal_dark", sides=8)
    controls.handwheel(stand.at(1.2, -0.2, 1.0), 0.36)
    deck.entity("item_health", (0.8, 1.4, 0.1))


def _blow_off(site: Site) -> None:
    """A grating whose blast of air throws one onto the tower."""
    site.box(around(0, 1.7), around(0, 1.7), (0, 0.06), "metal_hazard", top="metal_hazard")
    site.box(around(0, 1.2), around(0, 1.2), (0.06, 0.07), "metal_dark")
    site.box(around(0, 1.2), around(0, 1.2), (0.07, 0.09), "metal_grate")
    site.brush_entity("trigger_push", angles="-61 0 0", speed=59).box(
        around(0, 0.3), around(0, 0.5), (0.09, 0.2), "trigger"
    )
    site.entity("env_sound", (0, 0, 0.2), sound="rollers", radius=40)
    for y in (-1.3, 1.3):
        fittings.bollard(site.at(0.6, y))


def _culvert(site: Site) -> None:
    """A mouth in the north wall, half under water. Whoever swims into it comes out in the engine room."""
    mouth = Opening(0, 2, -2.2, -0.14, 0.7, 6)
    site.slab([(-1, -2.2), *mouth.arch(), (1, -2.2)], (-0.1, 0), "asphalt")
    walls.arch(site, mouth, (-0.3, 0), 0.36, "brick_grey")
    site.brush_entity("trigger_teleport", target="culvert").box(
        (-0.6, 0.6), (-0.45, -0.1), (-2.2, -0.6), "trigger"
    )
