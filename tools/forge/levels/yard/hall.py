"""The goods shed from inside: trusses, mezzanine, crane and goods."""

from forge.levels.kit import controls, fittings, furniture, grime, loose, roofs, steel
from forge.levels.kit.site import Site, around
from forge.levels.yard.plan import DOCK, GALLERY, GALLERY_STEPS, SHED
from forge.levels.yard.warehouse import BAY, BAYS, LENGTH, PITCH, THICKNESS, WIDTH

MEZZANINE_END = 6.0
WALKWAY_END, WALKWAY_EDGE = 19.0, 13.7


def build(yard: Site) -> None:
    site = yard.at(*SHED)
    _frame(site)
    _mezzanine(site)
    _crane(site)
    _goods(site.at(z=DOCK))
    for x in (10, 20, 25):
        for y in (4.5, 10.5):
            fittings.hanging_lamp(
                site.at(x, y, PITCH.eaves - 0.4), drop=1.0, light=225, targetname="shed_lights"
            )
    for y in (4, 12):
        fittings.ceiling_light(site.at(3.2, y, GALLERY - 0.1), light=130, targetname="shed_lights")


def _frame(site: Site) -> None:
    roofs.purlins(site, (THICKNESS, LENGTH - THICKNESS), PITCH, 4, "metal_red")
    for bay in range(1, BAYS):
        roofs.truss(site.at(bay * BAY), PITCH, "metal_red")
        for y in (THICKNESS, WIDTH - THICKNESS):
            site.box(around(bay * BAY, 0.6), around(y, 0.5), (DOCK, PITCH.eaves - 0.4), "brick")


def _mezzanine(site: Site) -> None:
    """A deck over the west end, and a walkway along the north wall to the stairs."""
    deck, north = site.at(z=GALLERY), WIDTH - THICKNESS
    deck.box((THICKNESS, MEZZANINE_END), (THICKNESS, north), (-0.1, 0), "wood_planks")
    for x in (0.6, 2.3, 4.1, MEZZANINE_END - 0.1):
        deck.box(around(x, 0.16), (THICKNESS, north), (-0.42, -0.1), "metal_green")
    for y in (5.2, 10.8):
        steel.column(site, MEZZANINE_END - 0.1, y, (DOCK, GALLERY - 0.4), 0.2, "metal_green")
    steel.grating(deck, (MEZZANINE_END, WALKWAY_END), (WALKWAY_EDGE, north), "metal_green")
    steel.girder(deck, (MEZZANINE_END, WALKWAY_END), WALKWAY_EDGE, (-0.3, 0.01), 0.14, "metal_green")
    for x in (10, WALKWAY_END - 0.1):
        steel.column(site, x, WALKWAY_EDGE, (DOCK, GALLERY - 0.3), 0.16, "metal_green")
    edge = MEZZANINE_END - 0.06
    steel.railing(
        deck, [(edge, 0.5, 0), (edge, WALKWAY_EDGE, 0), (WALKWAY_END, WALKWAY_EDGE, 0)], "metal_yellow"
    )
    flight = deck.at(WALKWAY_END, WALKWAY_EDGE, turn=180)
    steel.stairs(flight, (-1.55, 0), GALLERY_STEPS, "metal_green", "metal_yellow")
    fittings.sign(deck.at(MEZZANINE_END, turn=90), "安全第一", WIDTH / 2, 0.5, 2.6, board="metal_green")
    deck.prop("crate", 1.3, 5.6, turn=8)
    deck.prop("crate_long", 1.2, 10.6, turn=90)
    loose.strew(deck, ("lid_drinks", 1.3, 5.6, 1, 8), ("ammo_box+ammo_box", 1.2, 10.6, 0.395, 90))
    deck.prop("sandbags", 5.3, 4.4, turn=90)


def _crane(site: Site) -> None:
    for y in (0.8, WIDTH - 0.8):
        site.box((2 * BAY - 0.3, LENGTH - THICKNESS), around(y, 0.3), (8.22, 8.45), "metal_dark")
    bridge = site.at(22.5, turn=90)
    steel.girder(bridge, (0.95, WIDTH - 0.95), 0, (7.75, 8.45), 0.36, "metal_yellow")
    bridge.box((6.2, 7.2), (-0.32, 0.32), (7.25, 7.8), "metal_dark")
    for x in (6.6, 6.8):
        bridge.at(x).drum((4.9, 7.3), 0.016, "metal_dark", sides=3)
    bridge.slab(
        [(6.5, 4.95), (6.9, 4.95), (6.88, 4.6), (6.7, 4.4), (6.52, 4.6)], (-0.08, 0.08), "metal_hazard"
    )


def _goods(floor: Site) -> None:
    for y in (6.3, 9.7):
        fittings.marking(floor, (0.6, LENGTH - 0.6), around(y, 0.12))
    for x in (7.6, 12.4):
        floor.prop("shelf", x, 15.05, turn=180)
    for x, y, turn in (
        (11.5, 3.2, 3),
        (12.6, 3.3, -6),
        (14, 11.4, 0),
        (15.2, 11.3, 9),
        (24, 4.6, 20),
        (28.6, 14.6, 0),
    ):
        floor.prop("crate", x, y, turn=turn)
    for x, y, turn in ((12, 3.25, 14), (14.5, 11.4, -8)):
        floor.prop("crate", x, y, 1.0, turn=turn)
    furniture.rack(floor.at(14.9, 4.4), 2, seed=4)
    furniture.rack(floor.at(21.6, 10.3), 2, seed=11)
    furniture.packing_case(floor.at(8.6, 4.6, turn=6), 2.4, 1.3, 1.5)
    furniture.packing_case(floor.at(18.2, 8.6, turn=70), 1.9, 1.1, 1.15)
    floor.prop("crate_long", 12.2, 4.8, turn=4)
    floor.prop("crate_long", 19.8, 11.2, turn=-12)
    floor.prop("cable_spool", 22.4, 3.2, turn=35)
    floor.prop("generator", 2.4, 14.2, turn=180)
    floor.prop("pallet", 9.4, 11.2, turn=12)
    for x, y in ((28.6, 2), (28.7, 2.75), (27.9, 2.3), (1.2, 1.3)):
        floor.prop("barrel", x, y, turn=y * 200)
    loose.load_pallet(floor.at(9.4, 11.2, turn=12), "crates")
    loose.strew(
        floor,
        ("cartons", 8.6, 4.6, 1.506, 6),
        ("lid_cartons", 24, 4.6, 1, 20),
    )
    loose.strew(
        floor, ("oil_cans", 18.2, 8.6, 1.156, 70), ("toolbox", 12.2, 4.8, 0.395), ("fuel_cans", 3.8, 15.2)
    )
    loose.strew(
        floor,
        ("bottle_crate_red", 19.8, 11.2, 0.395, -12),
        ("lid_cartons", 28.6, 14.6, 1),
        ("casks", 12.6, 0.8),
    )
    grime.patch(floor.at(9, 8), "stain_tracks", 17, 2.6)
    grime.patch(floor.at(22, 7.8, turn=4), "stain_tracks", 14, 2.6)
    grime.patch(floor.at(7.8, 3.4, turn=75), "stain_tracks", 6, 2.4)
    for x, y, size in ((13.6, 7, 2.6), (27.4, 3.2, 3), (22.6, 6.6, 2), (3.4, 13.4, 2.8), (17, 12.4, 3)):
        grime.patch(floor.at(x, y, turn=x * 50), "stain_oil", size, size * 0.8)
    south, east, north, west = floor.at(THICKNESS, THICKNESS).sides(
        LENGTH - 2 * THICKNESS, WIDTH - 2 * THICKNESS
    )
    for side in (south, north):
        grime.silt(side.at(turn=180), (2 * THICKNESS - LENGTH, 0), 1.5)
    fittings.sign(east.at(turn=180), "SHED No.2", -7.6, 9.3, 5, board="metal_green")
    for side in (east, west):
        controls.switch(side.at(turn=180).at(-5.3, 0, 1.4), "shed_lights", "yard.lights")
    fittings.switch_box(north.at(turn=180), -2.2, 1.7, conduit_to=8)
    fittings.switch_box(south.at(turn=180), -13.7, 1.7, conduit_to=8)
