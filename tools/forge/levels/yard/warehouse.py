"""The brick goods shed from outside: walls, roof and loading dock."""

from collections.abc import Sequence

from forge.levels.kit import controls, fittings, furniture, grime, loose, roofs, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.levels.yard.plan import BALLAST, DOCK, DOCK_STEPS, GALLERY, SHED

BAY, BAYS = 5.0, 6
LENGTH, WIDTH, THICKNESS = BAY * BAYS, 16.0, 0.4
PITCH = roofs.Pitch(WIDTH, eaves=9.2, rise=4.2)
DOCK_WIDTH = 4.2


def _middle(bay: int) -> float:
    return (bay + 0.5) * BAY


def _high_window(x: float) -> Opening:
    return Opening(x, 2.5, 6.0, 8.2, rise=0.3)


def _low_window(x: float) -> Opening:
    return Opening(x, 2.0, 2.45, 4.1)


def _door(x: float) -> Opening:
    return Opening(x, 3.2, DOCK, 4.2)


def build(yard: Site) -> None:
    site = yard.at(*SHED)
    south, east, north, west = site.sides(LENGTH, WIDTH)
    site.box((0, LENGTH), (0, WIDTH), (-0.3, DOCK), "concrete", top="concrete_floor")
    _south_front(south)
    _north_front(north)
    _gable_end(west)
    _gable_end(east)
    lights = [Opening(_middle(bay), 2.0, 3.6, 6.6) for bay in (1, 4)]
    roofs.roof(site, (THICKNESS, LENGTH - THICKNESS), PITCH, 0.5, "metal_corrugated", lights)
    for bay in (1, 3, 5):
        _ventilator(site.at(bay * BAY, WIDTH / 2, PITCH.ridge))
    _dock(south)
    _canopy(south)


def _front(
    side: Site, length: float, windows: Sequence[Opening], doors: Sequence[Opening], piers: Sequence[float]
) -> None:
    """One wall, limewashed within over a painted dado, and its dressings."""
    openings = [*windows, *doors]
    walls.wall(
        side, (0, length), (0, THICKNESS), (DOCK, PITCH.eaves), "brick", openings, back="brick_painted"
    )
    dado = (THICKNESS, THICKNESS + 0.02)
    walls.wall(side, (THICKNESS, length - THICKNESS), dado, (DOCK, DOCK + 1.25), "concrete_painted", doors)
    walls.plinth(side, (-0.12, length + 0.12), DOCK, 0.12, "stone_wall")
    side.box((-0.07, length + 0.07), (-0.07, 0), (GALLERY - 0.26, GALLERY - 0.04), "concrete")
    walls.cornice(side, (0, length), PITCH.eaves - 0.05, "brick_grey")
    grime.streaks(side.at(z=PITCH.eaves - 0.45), (0, length), 1.5)
    grime.streaks(side.at(z=GALLERY - 0.24), (0, length), 0.9)
    grime.damp(side.at(y=-0.12, z=-0.05), (0, length), DOCK - 0.1)
    for window in windows:
        walls.works_window(side, window, THICKNESS)
    for x in piers:
        walls.pilaster(side, x, (DOCK, PITCH.eaves - 0.85), 0.7, 0.2, "brick")
        walls.plinth(side, around(x, 0.9), DOCK + 0.5, 0.32, "stone_wall")


def _long_front(side: Site, windows: Sequence[Opening], doors: Sequence[Opening]) -> None:
    _front(side, LENGTH, windows, doors, [0.35, *(bay * BAY for bay in range(1, BAYS)), LENGTH - 0.35])
    for x in (BAY - 0.62, LENGTH - BAY + 0.62):
        roofs.downpipe(side, x, (DOCK - 0.05, PITCH.eaves - 0.3), 0.5)


def _south_front(side: Site) -> None:
    doors = [_door(_middle(bay)) for bay in (1, 3, 5)]
    bridge_door = Opening(_middle(0), 1.5, GALLERY, GALLERY + 2.3)
    windows = [_high_window(_middle(bay)) for bay in range(1, BAYS)] + [
        _low_window(_middle(bay)) for bay in (0, 2, 4)
    ]
    _long_front(side, windows, [*doors, bridge_door])
    walls.head(side, bridge_door, THICKNESS)
    walls.frame(side, bridge_door, (-0.03, THICKNESS + 0.03), 0.08, "metal_green")
    fittings.wall_lamp(side, bridge_door.middle, bridge_door.top + 0.7)
    for number, (door, clearance) in enumerate(zip(doors, (2.6, 2.2, 0), strict=True), start=1):
        walls.roller_door(side, door, THICKNESS, clearance)
        fittings.sign(side.at(y=-0.2), str(number), door.middle - BAY / 2, 3.3, 0.62)
    fittings.sign(side, "NO SMOKING", _middle(2), 1.85, 1.6, board="metal_red")
    controls.switch(side.at(4.2, 0, DOCK + 1.15), "dock_lights", "yard.lights")
    fittings.switch_box(side, _middle(4) + 1.6, 2.3, conduit_to=4.8)


def _north_front(side: Site) -> None:
    door = _door(_middle(2))
    _long_front(side, [_high_window(_middle(bay)) for bay in range(BAYS)], [door])
    _entrance(side, door, clearance=2.3)
    grime.silt(side, (0, LENGTH), 1.8)
    fittings.sign(side, "KEEP CLEAR", _middle(3), 3.2, 3)


def _gable_end(side: Site) -> None:
    thirds = (3.0, WIDTH / 2, WIDTH - 3.0)
    door = _door(WIDTH / 2)
    windows = [_high_window(x) for x in thirds] + [_low_window(x) for x in thirds[::2]]
    _front(side, WIDTH, windows, [door], (0.35, 5.5, WIDTH - 5.5, WIDTH - 0.35))
    grime.silt(side, (0, WIDTH), 1.6)
    roofs.gable(side, PITCH, THICKNESS, "brick", parapet=0.55, back="brick_painted")
    fittings.sign(side, "北浜貨物", WIDTH / 2, 10.75, 6.4)
    fittings.sign(side, "FREIGHT DEPOT", WIDTH / 2, 9.6, 3.4)
    side.tube((WIDTH / 2, -0.1, 12.4), (WIDTH / 2, 0, 12.4), 0.62, "concrete", sides=16)
    side.tube((WIDTH / 2, -0.11, 12.4), (WIDTH / 2, 0, 12.4), 0.46, "metal_shutter", sides=16)
    _entrance(side, door, clearance=2.4)


def _entrance(side: Site, door: Opening, clearance: float) -> None:
    """A door with a landing, from which steps go down to the right."""
    walls.roller_door(side, door, THICKNESS, clearance)
    fittings.wall_lamp(side, door.middle, GALLERY + 0.35)
    left, right = around(door.middle, 4.2)
    side.box((left, right), (-2, 0), (-0.2, DOCK - 0.14), "concrete_blocks")
    side.box((left - 0.05, right), (-2.05, 0), (DOCK - 0.14, DOCK), "concrete")
    steel.steps(side.at(right, 0, DOCK, turn=180), (0, 2), DOCK_STEPS, "concrete")
    foot = right + (DOCK_STEPS - 1.5) * steel.TREAD
    path = [
        (left + 0.1, -0.15, DOCK),
        (left + 0.1, -1.9, DOCK),
        (right, -1.9, DOCK),
        (foot, -1.9, steel.RISER),
    ]
    steel.railing(side, path, "metal_yellow")


def _ventilator(site: Site) -> None:
    site.drum((-0.2, 0.9), 0.36, "metal_painted", sides=10)
    site.drum((0.85, 1.25), (0.66, 0.05), "metal_rust", sides=10)


def _dock(side: Site) -> None:
    side.box((0, LENGTH), (0.12 - DOCK_WIDTH, 0), (BALLAST, DOCK - 0.2), "stone_wall")
    side.box((0, LENGTH), (-DOCK_WIDTH, 0), (DOCK - 0.2, DOCK), "concrete", top="concrete_floor")
    fittings.marking(side.at(z=DOCK), (0.1, LENGTH - 0.1), around(0.45 - DOCK_WIDTH, 0.14))
    grime.streaks(side.at(y=0.12 - DOCK_WIDTH, z=DOCK - 0.2), (0, LENGTH), 1.2)
    grime.silt(side.at(z=DOCK), (0, LENGTH), 1.3)
    steel.steps(side.at(z=DOCK), (-3.2, -0.4), DOCK_STEPS, "concrete")
    steel.railing(side, [(-1.26, -3.1, steel.RISER), (0.1, -3.1, DOCK), (0.1, -4.05, DOCK)], "metal_yellow")
    side.slab(
        [(LENGTH, -0.2), (LENGTH, DOCK), (LENGTH + 5, 0), (LENGTH + 5, -0.2)],
        (0.12 - DOCK_WIDTH, -0.4),
        "concrete",
    )
    top = side.at(z=DOCK)
    top.prop("crate", 10.3, -1.0, turn=4)
    top.prop("crate_long", 13.2, -0.9)
    furniture.packing_case(top.at(15.4, -2.75, turn=86), 1.7, 1.2, 1.9)
    top.prop("pallet", 24.4, -2.7, turn=20)
    loose.load_pallet(top.at(24.4, -2.7, turn=20), "crates")
    loose.strew(
        top,
        ("lid_cartons", 10.3, -1, 1, 4),
        ("sack+sack", 13.2, -0.9, 0.395, 90),
    )
    for name, x, y in (("barrel", 20.9, -0.8), ("barrel_rusty", 21.6, -0.7), ("barrel", 21.3, -1.4)):
        top.prop(name, x, y, turn=x * 300)


def _canopy(side: Site) -> None:
    x, reach, high, low = (BAY - 0.3, LENGTH + 0.2), 3.9, 5.55, 4.85
    side.moulding(x, [(0, high), (0, high + 0.05), (-reach, low + 0.05), (-reach, low)], "metal_corrugated")
    roofs.gutter(side, x, -reach, low)
    for share in (0.3, 0.75):
        side.box(
            x, around(-reach * share, 0.08), around(high + (low - high) * share - 0.06, 0.12), "metal_green"
        )
    for bay in (1, 3, 5):
        fittings.hanging_lamp(
            side.at(_middle(bay), -1.6, high - 0.3), drop=0, light=150, targetname="dock_lights"
        )
    for bay in range(1, BAYS + 1):
        post = min(bay * BAY, LENGTH - 0.35)
        side.beam((post, 0, high - 0.2), (post, -reach, low - 0.2), 0.1, 0.18, "metal_green")
        side.beam((post, -0.2, 3.85), (post, -2.4, 4.9), 0.08, 0.1, "metal_green")
        side.beam((post, -0.2, 7.6), (post, -3.2, 5.0), 0.04, 0.04, "metal_dark")
