"""The walled yard where the opponents shoot back. It is entered along +Y, behind a wall of switches."""

from forge.levels.firing_range import compounds
from forge.levels.firing_range.compounds import FLOOR, WALL, mark
from forge.levels.firing_range.earthworks import plant
from forge.levels.firing_range.plan import COURSES_END, GROUND, REAR, VERGE
from forge.levels.kit import doors, fittings, furniture, grime, loose, roofs, steel, walls
from forge.levels.kit.controls import switch
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening

ORIGIN, HALF_WIDTH, DEPTH = (-VERGE, (REAR + COURSES_END) / 2), 15.0, 43.0
EXERCISES = ("marksman", "shield", "rusher", "radioman", "drone", "raid")
PANEL_Y, SWITCH_PACE = 5.5, 1.3
_HEIGHT, _DECK = 4.2, 2.16  # the drone cannot see over the walls
# Each is its place, length and turn.
_LOW_WALLS = (
    (-7, 11, 3.5, 8),
    (7.5, 12, 3.5, -10),
    (1.8, 17, 3, 0),
    (-10, 22, 3, 25),
    (4, 26, 3.5, -6),
    (-3, 31, 3, 5),
)
_PROPS = (
    ("truck", -10.5, 6.5, 40),
    ("sandbags", 3.6, 12.5, 10),
    ("crate", -3.2, 18.4, 15),
    ("pallet", 8.4, 24.6, 30),
    ("container", -5.2, 22, 8),
    ("container", 10.5, 20, -12),
    ("tyres", 12.8, 8, 30),
    ("cable_spool", -12.5, 14, 0),
    ("barrel_rusty", 3.9, 17.2, 0),
    ("barrel", 8.3, 33, 40),
)


def build(site: Site) -> None:
    x: float
    y: float
    yard = site.at(*ORIGIN, GROUND, turn=90)
    width = (-HALF_WIDTH, HALF_WIDTH)
    yard.box(width, (0, DEPTH), (-0.3, 0), "dirt")
    for span in ((-HALF_WIDTH, -1.5), (1.5, HALF_WIDTH)):
        compounds.hoarding(yard, span, _HEIGHT, "concrete_panels")
    compounds.hoarding(yard.at(y=DEPTH), width, 5, "concrete_panels")
    for x in width:
        compounds.hoarding(yard.at(x, turn=90), (0, DEPTH), _HEIGHT, "concrete_panels")
    compounds.gateway(yard.at(y=-0.3), "LIVE FIRE", height=3.7, board="metal_red")
    for x, text in ((-3.4, "DANGER"), (3.4, "立入禁止")):
        fittings.sign(yard.at(y=-0.1), text, x, 1.8, 1.6, board="metal_dark")
    compounds.area(yard, "live", width, (0.5, DEPTH))
    fittings.sign(yard.at(y=DEPTH - 0.2), "安全第一", -2, 4.6, 2.8, board="metal_green")
    _panel(yard.at(y=PANEL_Y))
    _cover(yard)
    _gallery(yard.at(y=DEPTH - 3.4, z=_DECK))
    _barracks(yard.at(7.5, DEPTH - 6.2))
    _stall(yard.at(-10, 30))
    for name, x, y in (
        ("start", 0, 3),
        ("middle", 2, 29),
        ("left", -6.5, 28),
        ("right", 6.5, 28.5),
        ("back", -3, 33),
    ):
        mark(yard, f"live_{name}", x, y)
    for number, (x, y) in enumerate(((0, 34), (-9, 16), (9, 14))):
        mark(yard, f"live_beat_{number + 1}", x, y, target=f"live_beat_{(number + 1) % 3 + 1}", wait=2)


def _panel(site: Site) -> None:
    """It also screens the gate, and is roofed against the drone."""
    x = around(0, SWITCH_PACE * len(EXERCISES) + 0.8)
    site.box(around(0, 11), (-PANEL_Y, 0.8), (-0.3, 0.04), "concrete", top="concrete_floor")
    site.box(x, (0, 0.4), (0, 2.9), "concrete", front="concrete_painted")
    site.moulding(around(0, 9.4), [(0.6, 2.9), (0.6, 2.96), (-2.2, 3.2), (-2.2, 3.26)], "metal_corrugated")
    grime.damp(site.at(y=0.4, turn=180), x, 0.9)
    for index, name in enumerate(EXERCISES):
        place = site.at((index - (len(EXERCISES) - 1) / 2) * SWITCH_PACE)
        switch(place.at(z=1.35), f"live_{name}_call", f"range.live.{name}.switch")
        fittings.sign(
            place, name.upper(), 0, 1.85, 1.1, board="metal_red" if name == "raid" else "metal_dark"
        )
    mark(site, "live_switches", 0, -0.3, 2.1)
    fittings.ceiling_light(site.at(0, -1.2, 3.05), light=120)
    furniture.table(site.at(-3.6, -4.6), 2.2, 0.7, 0.85)
    for along, item in ((-4.3, "item_ammo"), (-3.6, "weapon_flashbang"), (-2.9, "weapon_g36c")):
        site.entity(item, (along, -4.6, 0.95), 20)


def _cover(yard: Site) -> None:
    x: float
    y: float
    for x, y, length, turn in _LOW_WALLS:
        compounds.low_wall(yard.at(x, y, turn=turn), length)
    for name, x, y, turn in _PROPS:
        yard.prop(name, x, y, turn=turn)
    loose.load_pallet(yard.at(8.4, 24.6, turn=30), "crates")
    loose.strew(yard, ("lid_cartons", -3.2, 18.4, 1, 15), ("fuel_cans", 13.6, 9.4))
    for x, y in ((-11, 9), (3, 11), (-1, 23), (11, 28), (-12, 37), (1, 35)):
        grime.patch(yard.at(x, y, turn=31 * y), "grass_patch", 6, 3.6)
    for x, y in ((-3, 12), (6, 21)):
        grime.patch(yard.at(x, y, turn=17 * y), "stain_puddle", 4, 2.6)
    for side in (-1, 1):
        plant(yard, "grass_tuft", (side * 14, 3), (side * 14, 36), 8, 1.2, z=0)
    for x, y in ((-13, 19), (13.2, 14.5)):
        yard.prop("bush", x, y, turn=40 * y, scale=1.1, solid=0)


def _gallery(deck: Site) -> None:
    """The marksman's, along the far wall, with stairs at its left end."""
    x = (-9.0, 5.0)
    deck.box(x, (0, 3.2), (-0.16, 0), "metal_green", top="wood_old", bottom="wood_old")
    for post in (-8.9, -4.3, 0.3, 4.9):
        steel.column(deck, post, 0.1, (-_DECK, -0.16), 0.16, "metal_green")
    for span in ((-9.0, -6.5), (-4.0, -1.5), (2.5, 5.0)):
        deck.box(span, (-0.05, 0), (-0.16, 0.95), "metal_corrugated")
    steel.railing(deck, [(4.95, 0, 0), (4.95, 3.1, 0)], "metal_yellow")
    steel.stairs(deck.at(x[0]), (1.4, 3.0), round(_DECK / steel.RISER), "metal_green", "metal_yellow")
    deck.box(x, (3.2, 3.3), (0, 2), "plaster")  # so that he shows against it
    mark(deck, "live_gallery", 0.5, 1.2)


def _barracks(site: Site) -> None:
    """Reinforcements come in behind its partition, where they cannot be seen from the door."""
    door, pitch = Opening(1.5, 1.3, FLOOR, 2.2), roofs.Pitch(5.2, 2.9, 1.2)
    compounds.hut(site, 6.5, pitch, "brick", "metal_corrugated", [[door], [], [], []])
    doors.hinged_door(site, door, WALL, "metal_red")
    walls.head(site, door, WALL)
    fittings.sign(site, "2", 3.0, 1.6, 0.5, board="metal_dark")
    site.box((3.2, 3.35), (WALL, 3.4), (0, 2.7), "plaster_worn")
    mark(site, "live_barracks", 5, 1.4, FLOOR)


def _stall(site: Site) -> None:
    for x in (-1.6, 1.6):
        for y in (-1, 1):
            steel.column(site, x, y, (0, 2.5), 0.1, "wood_old")
    site.moulding(around(0, 3.8), [(-1.4, 2.4), (-1.4, 2.45), (1.4, 2.62), (1.4, 2.67)], "metal_rust")
    furniture.table(site.at(y=0.6), 2.2, 0.8)
    loose.row(site, "basket carton_fruit jar drinks", (-0.8, 0.8), 0.6, 0.76)
    loose.strew(site, ("crates", -0.7, 1.5), ("stool", 1, 1.4))
    mark(site, "live_stall", 1, -1.8)
