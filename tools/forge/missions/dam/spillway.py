"""The spillway: three gates between piers, the chute, and the hoists' deck over the road."""

from itertools import pairwise

from forge.levels.kit import controls, fittings, loose, steel
from forge.levels.kit.site import Site, around
from forge.missions.dam import parts
from forge.missions.dam.barrage import slope
from forge.missions.dam.plan import (
    BED,
    CREST,
    DECK,
    GATE_WIDTH,
    GATES,
    OGEE,
    RIVER,
    SHOULDER,
    SPILLWAY_X,
    face,
)
from forge.missions.works.parts import noise, picture, vent

PIERS = (-40.0, -30.0, -20.0, -10.0)
DECK_X, DECK_Y = (-42.0, -8.0), (2.6, 12.6)
FLIGHT_Y = (9.0, 11.4)
JAMMED = GATES[1]


def build(site: Site) -> None:
    for near, far in pairwise(OGEE):
        section = [near, far, (far[0] + 1, far[1] - 1.2), (near[0] + 1, near[1] - 1.2)]
        site.moulding(SPILLWAY_X, section, "concrete_dam")
    site.box(SPILLWAY_X, (0.4, 1), (36.4, CREST - 0.4), "metal_dark")
    for x in PIERS:
        is_outer = x in (PIERS[0], PIERS[-1])
        nose = [
            (1, 33),
            (1, CREST - 0.4),
            (-6.4, CREST - 0.4),
            (-9, 38.5),
            (face(29) - 1.2, 29),
            (face(29) + 1, 29),
        ]
        site.moulding(around(x, 2), nose, "concrete_dam")
        if is_outer:
            slope(site, around(x, 2), (BED, SHOULDER - 7), (-3, 1), "concrete_dam")
            site.box(around(x, 2), (-48, face(0)), (BED, -0.5), "concrete_dam")
    site.box(SPILLWAY_X, (-5.9, -5), (CREST - 1.1, CREST), "concrete")
    for x in GATES:
        _gate(site.at(x))
    _deck(site.at(z=DECK))
    for x, y in ((-40, -46), (-10, -46)):
        site.at(x, y).drum((-0.5, 4), 0.12, "metal_dark", sides=6)
        parts.floodlight(site, (x, y, 4.3), (JAMMED, face(16), 16), 1800, 100)
    for x in GATES:
        site.entity("light", (x, -7.5, 41), light=420, _color=parts.MERCURY)
    site.entity("light", (JAMMED, -46, 1), light=700, _color=parts.MERCURY)  # on the spray


def _gate(site: Site) -> None:
    """The one that is jammed pours from the start. The script opens the others."""
    is_jammed = site.origin[0] == JAMMED
    leaf = (
        site.at(z=1.1)
        if is_jammed
        else site.brush_entity(
            "func_door", angle=-1, targetname="gates_open", locked=1, wait=-1, speed=12, lip=66
        )
    )
    x = around(0, GATE_WIDTH)
    leaf.box(x, (-1, -0.6), (37.7, 40.9), "metal_red")
    for z in (38.2, 39.3, 40.4):
        leaf.box(x, (-1.4, -1), around(z, 0.25), "metal_red")
    switched: dict[str, str | float] = {} if is_jammed else {"targetname": "gates_open", "off": 1}
    if is_jammed:
        site.entity("misc_model", (0, 0, 0), 90, model="models/props/dam_torrent.bam", clip="flow", solid=0)
    for across, y, width in ((-2.6, -42, 4), (2.6, -42, 4), (0, -46, 5)):
        vent(site, "steam", (across, y, RIVER + 0.8), width, **switched)
    for z in (0, 24):
        noise(site, "torrent", (0, face(z) - 2, z), 14, **switched)


def _deck(deck: Site) -> None:
    (west, east), (near, far) = DECK_X, DECK_Y
    deck.box(DECK_X, DECK_Y, (-0.6, 0), "concrete", top="concrete_floor")
    for x in PIERS:
        for y in (near + 0.8, far - 0.6):
            deck.box(around(x, 1.4), around(y, 1.1), (CREST - DECK, -0.6), "concrete_panels")
    for x in GATES:
        fittings.ceiling_light(deck.at(x, 7.6, -0.6), 260, health="5")
    steel.stairs(deck.at(west), FLIGHT_Y, 30, "metal_green", "metal_yellow")
    steel.stairs(deck.at(east, sum(FLIGHT_Y), turn=180), FLIGHT_Y, 30, "metal_green", "metal_yellow")
    for end in DECK_X:
        steel.railing(deck, [(end, near, 0), (end, FLIGHT_Y[0], 0)], "metal_yellow")
        steel.railing(deck, [(end, FLIGHT_Y[1], 0), (end, far, 0)], "metal_yellow")
    steel.railing(deck, [(west, near, 0), (east, near, 0)], "metal_yellow")
    parts.parapet(deck.at(y=far - 0.4), DECK_X)
    for x in (GATES[0], GATES[2]):
        deck.prop("dam_hoist", x, 7)
        deck.box(around(x, 3), around(near, 0.1), (0, 1.05), "metal_green")
        parts.lamp_post(deck.at(x, far - 0.7, turn=180), 400)
    parts.sign(deck.at(y=near), "洪水吐 SPILLWAY", JAMMED, -0.3, 4.4)
    deck.props(
        ("sandbags", -40.6, 6, 90),
        ("sandbags", -9.4, 6.6, 90),
        ("sandbags", -25, 3.2, 0),
        ("crate", -30.4, 4, 10),
    )
    loose.strew(deck, ("oil_cans", -32, 11.6), ("toolbox", -18, 8.6), ("lid_ammo", -30.4, 4, 1, 10))
    _cabin(deck.at(JAMMED - 3.5, 6.6))


def _cabin(site: Site) -> None:
    parts.hut(site, 7, 5.4, ([parts.window(1.9), parts.window(5)], [parts.door(3)], [], [parts.door(2.4)]))
    board = site.at(y=5.15)
    for x in (0.6, 4.2):
        picture(board, (x, x + 2.2), (1, 2.1), "metal_instruments", "metal_green", 0.2, 1.1)
    lock: dict[str, str | float] = {"targetname": "gate_switch", "key": "gates", "takes_key": 1}
    controls.switch(board.at(3.5, 0, 1.35), "gates_rising", "dam.switch.gates", wait=-1, **lock)
    fittings.ceiling_light(site.at(3.5, 2.7, 3), 190)
    noise(site, "motor", (3.5, 2.7, 0), 8, targetname="gates_rising", off=1)
    site.illusion.at(3.5, 2.7).drum((3.25, 3.7), 0.2, "light_molten", sides=8)
    site.entity("light", (3.5, 2.7, 4.2), light=300, _color=parts.ALARM)
