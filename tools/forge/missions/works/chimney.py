"""The great chimney, the jammer's aerials on it, and the transmitter that feeds them."""

import numpy as np

from forge.levels.kit import steel
from forge.levels.kit.site import Site, Span, around
from forge.missions.works import parts
from forge.missions.works.plan import CHIMNEY, CHIMNEY_HEIGHT, ROOF, TERRACE, TOWER, chimney_radius
from forge.missions.works.props.steelwork import RING_RADIUS
from forge.missions.works.surfaces import NAME, SIGNS

SIDES = 28
BANDS, BAND = 5, 4.4  # red and white, at the top
GALLERIES = (36.0, 61.5, 80.5)
LETTER, LETTERS_FROM, LETTERS_TURN = 4.6, 60.5, -2 * 360 / SIDES  # they face the road
STAGE_X, STAGE_Y = (5.0, 11.5), (-3.4, 3.4)


def build(works: Site) -> None:
    site = works.at(*CHIMNEY, TERRACE)
    _stack(site)
    _lettering(site.at(turn=LETTERS_TURN))
    for height in GALLERIES:
        site.prop("works_ring_gallery", 0, 0, height, scale=round(chimney_radius(height) / RING_RADIUS, 2))
    for height, turns in ((64, (-100, 80, -10)), (73, (-75, 110))):
        for turn in turns:
            site.at(turn=turn).prop("works_aerials", 0, chimney_radius(height), height, scale=1.25)
    parts.vent(site, "smoke", (0, 0, CHIMNEY_HEIGHT + 0.5), 6)
    _stage(site.at(z=ROOF - TERRACE))
    for y in (-0.5, -0.25, 0.25, 0.5):
        foot, head = ((chimney_radius(z) + 0.08, y, z) for z in (ROOF - TERRACE, 73))
        site.illusion.tube(foot, head, 0.07, "metal_dark", sides=4)


def _course(site: Site, z: Span, texture: str, proud: float = 0.0) -> None:
    site.drum(z, (chimney_radius(z[0]) + proud, chimney_radius(z[1]) + proud), texture, SIDES)


def _stack(site: Site) -> None:
    painted = CHIMNEY_HEIGHT - BANDS * BAND
    site.drum((0, 1.2), 7.6, "stone_wall", sides=8)
    site.drum((1.2, 5), 7.2, "brick", sides=8)
    site.drum((5, 5.9), (7.5, 6.2), "concrete", sides=8)
    _course(site, (5, painted), "brick")
    for band, z in enumerate(np.arange(painted, CHIMNEY_HEIGHT - 1, BAND)):
        _course(site, (z, z + BAND), "brick_painted" if band % 2 else "metal_red")
    _course(site, (CHIMNEY_HEIGHT - 1.2, CHIMNEY_HEIGHT + 0.2), "metal_dark", proud=0.35)
    for z in (13, 24, 30):
        _course(site, (z, z + 0.4), "metal_dark", proud=0.08)


def _lettering(site: Site) -> None:
    """The works' name runs down the stack, each character wrapped over its front facets."""
    side, rows, _ = SIGNS["paint_works_names"]
    margin = side / len(rows) / 10
    cell, row = (side - 2 * margin) / len(NAME), side / len(rows)
    angles = (np.arange(-2, 3) + 0.5) * 2 * np.pi / SIDES
    angles = np.append(-angles[-1], angles)
    for number in range(len(NAME)):
        top = LETTERS_FROM - number * LETTER
        rims = [(chimney_radius(z) + 0.04, z) for z in (top, top - LETTER)]
        half = rims[0][0] * np.sin(angles[-2])
        arc = [(r * np.sin(turn), -r * np.cos(turn), z) for r, z in rims for turn in angles[1:-1]]
        for face in site.illusion.hull(arc, "skip", front="paint_works_names"):
            face.u, face.v = site.axes @ (cell / 2 / half, 0, 0), np.array([0, 0, -row / LETTER])
            face.anchor = site.place((-half - (margin + number * cell) * 2 * half / cell, 0, top))


def _stage(deck: Site) -> None:
    """A platform on the stack, joined to the tower's roof by a footbridge."""
    (_, east), (south, north), reach = STAGE_X, STAGE_Y, TOWER[0] - CHIMNEY[0]
    deck.box((3.8, east), STAGE_Y, (-0.25, 0), "concrete", top="metal_tread")
    steel.grating(deck, (east, reach), (-1, 1), "metal_green")
    for side in (-1, 1):
        deck.box((east, reach), around(side, 0.14), (-0.4, -0.02), "metal_green")
        steel.railing(deck, [(reach, side, 0), (east, side, 0), (east, side * north, 0)], "metal_yellow")
        deck.box((4.1, east), around(side * north, 0.05), (-0.25, 1.25), "metal_cladding")
        deck.beam((4.9, side * 2.6, -6), (east - 0.4, side * 3, -0.25), 0.22, 0.22, "metal_green")
    deck.box((4.1, 7.4), (south, south + 0.3), (0, 2.8), "concrete_blocks")
    deck.moulding(
        (4.4, 7.8), [(south - 0.2, 2.8), (south - 0.2, 2.86), (north, 3.2), (north, 3.14)], "metal_corrugated"
    )
    deck.box(around(7.5, 0.1), around(north - 0.1, 0.1), (0, 3.14), "metal_green")
    deck.props(("crate_long", 8.6, -2.8, 4), ("cable_spool", 10.4, 2.4, 0), ("sandbags", 11, -2.2, 90))
    deck.prop("works_aerials", 7.6, north - 0.1, 1.25, scale=0.5)
    parts.sign(deck.at(7.8, turn=90), "DANGER", 0, 2.85, 1.2, board="metal_dark")
    _transmitter(deck.at(6.4, turn=90))


def _transmitter(front: Site) -> None:
    """Its burnt-out frame is hidden inside it until it is destroyed."""
    cabinets = front.brush_entity("func_breakable", targetname="jammer", health=220)
    for x in (-1.1, 0, 1.1):
        top = 2.3 - 0.3 * abs(x)
        cabinets.box(around(x, 1.04), (0, 0.9), (0.1, top), "metal_dark")
        parts.picture(
            cabinets, around(x, 0.9), (top - 0.55, top - 0.1), "metal_instruments", "metal_dark", scale=0.9
        )
        cabinets.box(around(x, 0.9), (-0.05, 0), (0.25, 0.7), "metal_green", front="metal_shutter")
        cabinets.box(around(x, 0.9), (-0.05, 0), (0.76, top - 0.62), "metal_green")
        for valve in (-0.27, 0, 0.27):
            cabinets.at(x + valve, -0.09).drum((0.9, 1.22), 0.05, "light_molten", sides=4)
        wreck = [
            (x - 0.45, 0),
            (x + 0.45, 0),
            (x + 0.45, 0.7 - x / 3),
            (x - 0.1, 1.3 + x / 2),
            (x - 0.45, 0.9),
        ]
        front.slab(wreck, (0.15, 0.85), "metal_dark")
        parts.pipe(front.illusion, [(x, 0.95, 1), (x, 0.95, 2.5), (x / 3, 1.05, 3.1)], 0.07, "metal_red")
    front.box((-1.7, 1.7), (-0.05, 1), (0, 0.1), "metal_hazard")
    parts.noise(front, "hum", (0, 0, 1.2), 4, targetname="jammer_signs")
    parts.noise(front, "fire", (0, 0, 1.2), 3, targetname="jammer_signs", off=1)
    for kind, width in (("fire", 1.3), ("sparks", 0.7), ("smoke", 1.0)):
        parts.vent(front, kind, (0, 0.2, 1.0), width, targetname="jammer_signs", off=1)
