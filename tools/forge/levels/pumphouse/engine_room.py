"""Inside the pump house: the pumps, and a gallery with the control room, reached by a lift and a ladder."""

from forge.levels.kit import controls, fittings, furniture, grime, loose, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.levels.pumphouse.house import LENGTH, PITCH, THICKNESS, WIDTH
from forge.levels.pumphouse.plan import GALLERY, HOUSE

NORTH, EAST = WIDTH - THICKNESS, LENGTH - THICKNESS
GALLERY_EDGE, WALKWAY_EDGE = 6.0, 9.6
LIFT_X, LIFT_Y = (16.8, 19.2), (7.2, WALKWAY_EDGE)
LADDER = 2.2
ROOM_EDGE, ROOM_SOUTH, ROOM_HEIGHT = 3.9, 5.5, 2.7
DECK = 0.1  # the lift's, above the floor


def build(works: Site) -> None:
    site = works.at(*HOUSE)
    _gallery(site)
    _lift(site)
    _control_room(site.at(ROOM_EDGE, ROOM_SOUTH, GALLERY, turn=90))
    for x in (8.6, 13.2):
        _pump(site.at(x, 6.2))
    for x in (4, 8, 12, 16):
        fittings.hanging_lamp(site.at(x, 4.2, PITCH.eaves - 0.4), drop=0.9, light=210)
    fittings.ceiling_light(site.at(3, 6, GALLERY - 0.12), light=150, style="10")
    for x, y in ((1.2, 10.6), (1.9, 10.8), (18.8, 1.3)):
        site.entity("misc_barrel", (x, y, 0), turn=y * 90)
    controls.crate(site.at(15.4, 1.9, turn=12), 1.1)
    _brazier(site.at(13.7, 1.5))
    fittings.switch_box(site.at(y=NORTH), 11.4, 2.2, conduit_to=GALLERY)
    site.entity("env_sparks", (11.4, NORTH - 0.2, 2.6), width=12)
    site.prop("shelf", 0.85, 5, turn=-90)
    site.prop("cable_spool", 3, 8.2)
    loose.strew(
        site, ("oil_cans", 4, 11.2), ("cartons", 7, 11.1), ("toolbox", 10, 7.6, 0, 80), ("stool", 12.7, 1)
    )
    loose.strew(site, ("bucket_zinc", 14.6, 7.6), ("crates", 5, 0.9), ("crates", 14.8, 11.1))
    site.entity("info_teleport_destination", (2, 2.2, 0.05), turn=20, targetname="culvert")
    grime.patch(site.at(2, 2.2), "stain_puddle", 3, 2.4)
    site.at(2, 2.2).drum((0, 0.02), 0.7, "metal_dark", sides=12)
    site.at(2, 2.2).drum((0.02, 0.03), 0.6, "metal_grate", sides=12)
    site.brush_entity("trigger_multiple", target="get_in", wait=2).box(
        (1, EAST - 1), (1.5, NORTH), (0, 2), "trigger"
    )
    site.brush_entity("trigger_checkpoint").box(
        (1, ROOM_EDGE - 0.6), (ROOM_SOUTH + 0.5, NORTH), (GALLERY, GALLERY + 2), "trigger"
    )


def _brazier(site: Site) -> None:
    site.prop("barrel_rusty", 0, 0)
    site.entity("env_fire", (0, 0, 0.9), width=16)
    site.entity("env_smoke", (0, 0, 1.3), width=8)


def _gallery(site: Site) -> None:
    deck = site.at(z=GALLERY)
    deck.box((THICKNESS, GALLERY_EDGE), (THICKNESS, NORTH), (-0.12, 0), "metal_green", top="metal_tread")
    deck.box((GALLERY_EDGE, EAST), (WALKWAY_EDGE, NORTH), (-0.12, 0), "metal_green", top="metal_tread")
    steel.girder(deck, (GALLERY_EDGE, EAST), WALKWAY_EDGE + 0.1, (-0.42, -0.12), 0.18, "metal_green")
    steel.girder(
        deck.at(GALLERY_EDGE - 0.1, turn=90), (THICKNESS, NORTH), 0, (-0.42, -0.12), 0.18, "metal_green"
    )
    for x, y in ((5.85, 4.6), (5.85, 9.7), (11, 9.7), (16.2, 9.7)):
        steel.column(site, x, y, (0, GALLERY - 0.42), 0.2, "metal_green")
    edge, rail = GALLERY_EDGE - 0.05, WALKWAY_EDGE + 0.05
    steel.railing(deck, [(edge, 0.6, 0), (edge, LADDER - 0.6, 0)], "metal_yellow")
    steel.railing(
        deck, [(edge, LADDER + 0.6, 0), (edge, rail, 0), (LIFT_X[0] - 0.1, rail, 0)], "metal_yellow"
    )
    controls.ladder(site.at(GALLERY_EDGE, LADDER, turn=90), (0, GALLERY))
    fittings.sign(deck.at(y=WALKWAY_EDGE), "安全第一", 11, 0.55, 2.2, board="metal_green")


def _lift(site: Site) -> None:
    (west, east), (south, north) = LIFT_X, LIFT_Y
    car = site.brush_entity("func_plat", targetname="lift", height=(GALLERY - DECK) * 32, speed=52, wait=5)
    car.box(LIFT_X, LIFT_Y, (-0.1, DECK), "metal_hazard", top="metal_tread")
    for x in (west - 0.12, east + 0.12):
        for y in (south + 0.1, north - 0.2):
            site.box(around(x, 0.16), around(y, 0.16), (0, GALLERY + 2.7), "metal_red")
        site.box(around(x, 0.16), (south + 0.18, north - 0.28), (GALLERY + 2.5, GALLERY + 2.7), "metal_red")
        for z in (0.3, 2.3, 4.3):
            site.beam((x, south + 0.1, z), (x, north - 0.2, z + 1.9), 0.05, 0.06, "metal_red")
    middle = (south + north) / 2
    site.tube((west - 0.2, middle, GALLERY + 2.8), (east + 0.2, middle, GALLERY + 2.8), 0.14, "metal_dark")
    fittings.marking(site, (west - 0.2, east + 0.2), (south - 0.35, south - 0.2))
    fittings.sign(site.at(y=south), "MAX 10 t", (west + east) / 2, GALLERY + 2.5, 1.6, board="metal_dark")


def _control_room(front: Site) -> None:
    """Its front looks down the hall through a pane that can be broken."""
    length, depth = NORTH - ROOM_SOUTH, ROOM_EDGE - THICKNESS
    pane, doorway = Opening(2.1, 3.2, 0.95, 2.25), Opening(4.95, 1.3, 0, 2.2)
    walls.wall(
        front, (0, length), (0, 0.14), (0, ROOM_HEIGHT), "wood_planks", [pane, doorway], back="plaster"
    )
    front.box((0, 0.14), (0.14, depth), (0, ROOM_HEIGHT), "wood_planks")
    front.box((-0.1, length), (-0.15, depth), (ROOM_HEIGHT, ROOM_HEIGHT + 0.1), "wood_old", bottom="plaster")
    for opening in (pane, doorway):
        walls.frame(front, opening, (-0.03, 0.17), 0.05, "metal_green")
    front.brush_entity("func_breakable").box(
        around(pane.middle, 3.1), (0.06, 0.08), (pane.bottom, pane.top - 0.05), "glass"
    )
    left, right = doorway.x[0] + 0.06, doorway.x[1] - 0.06
    leaf = front.brush_entity(
        "func_door_rotating", hinge=front.units((right - 0.03, 0.1, 0)), distance=-95, speed=150, wait=4
    )
    walls.wall(
        leaf,
        (left, right),
        (0.07, 0.13),
        (0.02, 2.14),
        "metal_red",
        [Opening(doorway.middle, 0.5, 1.25, 1.85)],
    )
    leaf.box(around(doorway.middle, 0.5), (0.095, 0.105), (1.25, 1.85), "glass")
    leaf.box((left + 0.06, left + 0.22), (0.02, 0.18), around(1.02, 0.03), "metal_dark")
    _switchboard(front.at(y=depth - 0.5))
    furniture.lockers(front.at(4.2, depth), 3)
    furniture.table(front.at(1.6, 0.6), 1.8, 0.7)
    loose.row(front, "radio kettle bowl_noodles book_blue+book_red", (1, 2.2), 0.6, 0.76, 180)
    loose.put(front, "office_chair", 0.75, 1.3, turn=20)
    fittings.ceiling_light(front.at(3, depth / 2, ROOM_HEIGHT), light=140)


def _switchboard(site: Site) -> None:
    site.box((0.6, 3.4), (0.02, 0.5), (0, 2.0), "metal_dark")
    for x in (1.075, 2, 2.925):
        site.box(around(x, 0.9), (0, 0.02), (0.92, 1.96), "metal_green")
        site.box(around(x, 0.9), (0, 0.02), (0.1, 0.88), "metal_green")
        site.box(around(x, 0.6), (-0.01, 0), (0.25, 0.6), "metal_shutter")
    for x, reading in ((0.87, -0.06), (1.28, 0.03), (2.72, 0.07), (3.13, -0.02)):
        site.tube((x, -0.03, 1.65), (x, 0, 1.65), 0.15, "metal_dark", sides=12)
        site.tube((x, -0.035, 1.65), (x, -0.03, 1.65), 0.12, "plaster", sides=12)
        site.beam((x, -0.04, 1.62), (x + reading, -0.04, 1.74), 0.008, 0.012, "metal_red")
        site.box(around(x, 0.05), (-0.02, 0), around(1.36, 0.05), "light_panel")
        site.beam((x, 0, 1.12), (x, -0.12, 1.12 + reading), 0.03, 0.03, "metal_dark")
        site.at(x, 0.3).drum((2, ROOM_HEIGHT), 0.03, "metal_dark", sides=5)
    fittings.sign(site, "DANGER", 2, 1.76, 0.6, board="metal_dark")
    controls.switch(site.at(2, 0, 1.3), "pumps", "pumphouse.stop", wait=-1)
    site.entity("trigger_relay", (2, -0.3, 2.2), targetname="pumps", target="stop_pumps")


def _pump(site: Site) -> None:
    """A motor and a volute on one bed, with a main that rises and goes out through the north wall."""
    site.box(around(0, 1.9), (-1.9, 1.9), (0, 0.35), "concrete")
    site.box(around(0, 1.1), (-1.6, 1.2), (0.35, 0.65), "metal_dark")
    for y, radii, texture in (
        ((-1.75, -1.55), (0.4, 0.58), "metal_green"),
        ((-1.55, -0.3), 0.58, "metal_green"),
        ((-1.2, -1.1), 0.63, "metal_dark"),
        ((-0.6, -0.5), 0.63, "metal_dark"),
        ((-0.3, 0.3), 0.13, "metal"),
        ((0.3, 0.5), (0.5, 0.9), "metal_red"),
        ((0.5, 1.1), 0.9, "metal_red"),
        ((1.1, 1.3), (0.9, 0.4), "metal_red"),
        ((1.3, NORTH - 6.2), 0.34, "metal_green"),
    ):
        site.tube((0, y[0], 1.2), (0, y[1], 1.2), radii, texture, sides=14)
    riser = site.at(0.45, 0.8)
    riser.drum((1.6, 3.4), 0.3, "metal_green", sides=12)
    riser.tube((0, -0.3, 3.25), (0, NORTH - 7, 3.25), 0.31, "metal_green", sides=12)
    for z in (2.1, 2.75):
        riser.drum(around(z, 0.08), 0.4, "metal_dark", sides=12)
    riser.entity("env_steam", (-0.42, 0, 2.75), targetname="pumps", width=10)
    controls.handwheel(riser.at(0, -0.68, 2.43), 0.3)
    grime.patch(site.at(-1.2, -1.4, turn=70), "stain_oil", 2.2, 1.6)
    site.entity("env_sound", (0, 0, 1.2), targetname="pumps", sound="pump", radius=80)
