"""The two side bays: walls to shoot through, and a pit for whatever explodes."""

from forge.levels.firing_range import compounds, targets
from forge.levels.firing_range.earthworks import bank, plant, revetment
from forge.levels.firing_range.plan import BAYS_EDGE, BAYS_END, GROUND, LANES_EDGE
from forge.levels.kit import fittings, furniture, grime, loose, steel, walls
from forge.levels.kit.controls import switch
from forge.levels.kit.site import Site, around

# From the left: each wall's texture and its thickness in millimetres.
WALLS = (
    ("stone_wall", 400),
    ("dirt", 500),
    ("concrete", 300),
    ("concrete_blocks", 50),
    ("brick", 240),
    ("brick_grey", 60),
    ("metal_rust", 30),
    ("metal_corrugated", 2),
    ("wood_old", 300),
    ("wood_planks", 20),
    ("plaster_worn", 100),
    ("tile", 20),
    ("glass", 10),
)
FIRST_WALL, WALL_PACE, WALLS_Y = -48.6, 1.95, 8.0
WALL_WIDTH, WALL_HEIGHT, TARGET_BEHIND = 1.1, 1.5, 2.5


def walls_bay(site: Site) -> None:
    ground = site.at(z=GROUND)
    x = (FIRST_WALL - 1.4, FIRST_WALL + WALL_PACE * (len(WALLS) - 1) + 1.4)
    ground.box(x, (2, WALLS_Y + 4), (-0.3, 0.04), "concrete", top="concrete_floor")
    floor = ground.at(z=0.04)
    fittings.marking(floor, x, around(2.6, 0.12))
    for index, (texture, millimetres) in enumerate(WALLS):
        _sample(floor.at(FIRST_WALL + index * WALL_PACE, WALLS_Y), texture, millimetres)
    targets.plate(
        floor.at(FIRST_WALL + WALLS.index(("wood_planks", 20)) * WALL_PACE, WALLS_Y + 0.5),
        "hidden",
        0.6,
        0.95,
    )
    bank(site.at(y=WALLS_Y + 10.5), (-BAYS_EDGE, -LANES_EDGE), 3.4, face="dirt")
    revetment(site.at(y=WALLS_Y + 5.2), (x[0] - 1, x[1] + 1), 1.7)
    plant(site, "bush", (x[0], WALLS_Y + 10), (x[1], WALLS_Y + 10), 6, 1.2, z=2.7)
    signpost = ground.at(-21.6, 1.6, turn=35)
    targets.board(signpost, "PENETRATION", 2.0, 1.7, letters=2.1, texture="metal_green")
    fittings.sign(signpost, "mm THICK", 0, 1.47, 1.1)
    furniture.table(ground.at(-37, 0.6), 1.8, 0.7, 0.85)
    ground.entity("item_ammo", (-37, 0.6, 0.95), 70)
    plant(site, "grass_tuft", (x[0], WALLS_Y + 4.4), (x[1], WALLS_Y + 4.4), 10, 1.1)
    plant(site, "tree_pine", (-BAYS_EDGE + 6, 27), (-LANES_EDGE - 7, 28), 4, 1.2)


def _sample(site: Site, texture: str, millimetres: int) -> None:
    """One wall in a steel frame, named at its foot, with a target whose head shows over it."""
    thickness = millimetres / 1000
    site.box(around(0, WALL_WIDTH), (0, thickness), (0.25, WALL_HEIGHT), texture)
    site.box(around(0, WALL_WIDTH + 0.16), (-0.1, thickness + 0.1), (0, 0.25), "concrete", front="metal_dark")
    for x in around(0, WALL_WIDTH + 0.05):
        site.box(around(x, 0.05), (-0.03, 0.04), (0.25, WALL_HEIGHT + 0.04), "metal_yellow")
    fittings.sign(site.at(y=-0.1), f"{texture.split('_')[0].upper()} {millimetres}", 0, 0.13, 1.35)
    targets.paper(site.at(y=TARGET_BEHIND))


def grenade_pit(site: Site) -> None:
    ground = site.at(37.5, 0, GROUND)
    ground.box((-13.5, 13.5), (6, BAYS_END), (-0.3, 0), "dirt")
    bank(site.at(y=BAYS_END), (LANES_EDGE, BAYS_EDGE), 4, face="dirt")
    revetment(site.at(y=BAYS_END - 6.2), (LANES_EDGE + 4, BAYS_EDGE - 4), 1.9)
    plant(site, "bush", (LANES_EDGE, BAYS_END - 0.5), (BAYS_EDGE, BAYS_END - 0.5), 7, 1.4, z=3.2)
    for x, weapon in ((-4.5, "grenade"), (4.5, "smoke")):
        _throwing_bay(ground.at(x, 2), weapon)
    _smoke_course(ground.at(4.5, 2))
    targets.board(ground.at(-15.5, 1.6, turn=-35), "GRENADES", 2.0, 1.7, letters=1.8)
    _tower(ground.at(-8, -9, 3.6))
    plant(ground, "grass_tuft", (-12, 7.5), (12, 7), 8, 1.0, z=0)
    for edge in (-11, -5, 1, 7, 12):
        grime.patch(ground.at(edge, 6, turn=edge * 30), "grass_patch", 5.5, 3.4)
    _things_to_blow_up(ground)


def _things_to_blow_up(ground: Site) -> None:
    x: float
    y: float
    for x, y in ((-3, 13), (3, 17), (-7, 18), (7, 11), (-1, 21)):
        grime.patch(ground.at(x, y, turn=40 * x), "stain_oil", 5.5, 5)
    for name, x, y, turn in (
        ("truck", 10, 24, 100),
        ("tyres", -6, 15, 30),
        ("barrel_rusty", -9, 24, 0),
        ("cable_spool", 11, 19, 40),
        ("sandbags", -6, 20, 12),
        ("barrier", 8, 14, -20),
    ):
        ground.prop(name, x, y, turn=turn)
    loose.pyramid(ground.at(-9, 12), "crate", 3)
    loose.pyramid(ground.at(-0.5, 10.5), "carton_large", 3)
    loose.strew(
        ground, ("cone", -7.2, 10), ("dustbin", -7.6, 14), ("chair", -5.8, 12.6, 0, 20), ("ball", -2, 12)
    )
    for x, y in ((-6.2, 21.2), (-2, 17), (0.5, 19), (8.4, 15.4), (2, 13)):
        targets.steel(ground.at(x, y, turn=3 * x), "metal_yellow")
    for index, (x, y) in enumerate(((-3.6, 15.4), (-4.5, 15.8), (-2.9, 16.3))):
        ground.entity("misc_barrel", (x, y, 0.05), targetname=f"drum_{index + 1}")


def _smoke_course(bay: Site) -> None:
    compounds.area(bay, "pit", (-3.5, 3.5), (-2.6, 12))
    compounds.mark(bay, "pit_post", -0.8, 13.5)
    compounds.gateway(bay.at(y=-2.6), "SMOKE", 3.6, height=3.1)


def _throwing_bay(site: Site, weapon: str) -> None:
    """Three walls to duck behind, and a ledge with something to throw."""
    site.box((-2, 2), (-2.6, 0.4), (-0.3, 0.06), "concrete", top="concrete_floor")
    site.box((-2, 2), (0, 0.4), (0, 1.2), "concrete_blocks")
    site.box((1.1, 1.5), (0.05, 0.35), (1.2, 1.8), "metal_dark")
    switch(site.at(1.3, 0.05, 1.55), "crows", "use.crows")
    site.entity("env_birds", (0, 22, 9), targetname="crows", count=120)
    walls.coping(site, (-2.05, 2.05), (0, 0.4), 1.2)
    for x in (-1.8, 1.8):
        site.moulding(
            around(x, 0.4), [(-2.4, 0), (-2.4, 1.9), (-0.9, 1.9), (0, 1.3), (0, 0)], "concrete_blocks"
        )
    site.box((-1.6, -0.6), (-0.5, 0), (0.7, 0.78), "wood_planks")
    grime.damp(site.at(z=0.06), (-1.6, 1.6), 0.6)
    site.entity(f"weapon_{weapon}", (-1.1, -0.25, 0.9))
    fittings.sign(site, "DANGER", 0.5, 0.85, 0.9, board="metal_dark")


def _tower(deck: Site) -> None:
    """The range officer's. Its deck is at the origin, and its stairs come up from the west."""
    height, side = 3.6, 3.0
    deck.box((0, side), (0, side), (-0.14, 0), "metal_green", top="wood_old", bottom="wood_old")
    for x in (0.08, side - 0.08):
        for y in (0.08, side - 0.08):
            steel.column(deck, x, y, (-height, 2.4), 0.14, "metal_green")
    for wall in deck.sides(side, side):
        feet, heads = (((0.08, 0.08, z), (side - 0.08, 0.08, z)) for z in (0.4 - height, -0.2))
        steel.bracing(wall, feet, heads, 0.06, "metal_green")
    for wall in deck.sides(side, side)[:3]:
        wall.box((0, side), (-0.03, 0), (-0.14, 1.05), "metal_corrugated")
    steel.railing(deck, [(0.05, 1.3, 0), (0.05, side, 0)], "metal_yellow")
    steel.stairs(deck, (0.15, 1.3), round(height / steel.RISER), "metal_green", "metal_yellow")
    eaves = [(x, y, z) for x in (-0.5, side + 0.5) for y in (-0.5, side + 0.5) for z in (2.4, 2.48)]
    deck.hull([*eaves, (side / 2, side / 2, 3.3)], "metal_red", bottom="wood_old")
