"""The hostage example's level: a street, a walled yard, and a lock-up with a guardroom and one cell."""

import numpy as np

from forge.levels.kit import doors, fences, fittings, furniture, grime, roofs, skyline, walls
from forge.levels.kit.document import Document
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening

_HALF, _STREET, _YARD, _WALL = 14, -12, 16, 3.2
_LENGTH, _DEPTH, _THICK = 12, 9, 0.4  # of the lock-up
_PITCH = roofs.Pitch(_DEPTH, 3.6, 2.2)
_GATEWAY, _DOOR = Opening(4, 4, 0, _WALL), Opening(3, 1.4, 0, 2.3)
_BARS, _CELL_DOOR = 5.4, Opening(7, 1.5, 0, 2.4)
_DRESSING = (
    ("truck", -9, -7.5, 90),
    ("barrier", 8.5, -3, 10),
    ("barrier", -1.5, -4.5, 80),
    ("sandbags", 4.5, 6, 0),
    ("container", -10.5, 7, 0),
    ("crate", -3.5, 5, 20),
    ("crate_long", -4.2, 6.6, 100),
    ("generator", 8.5, 14.5, 0),
    ("pallet", 11, 4, 15),
    ("tyres", 12.3, 2, 0),
    ("barrel", 1.8, 15.2, 0),
    ("barrel_rusty", 2.6, 15.1, 40),
    ("cable_spool", 10.5, 9.5, 0),
    ("tree_broadleaf", -10.5, 20, 0),
    ("tree_pine", 11, 22, 0),
    ("tree_broadleaf", 21, 6, 60),
    ("tree_pine", -19, 12, 0),
)


def lockup() -> Document:
    world = {"message": "The lock-up", "mods": "hostage", "sun": "232 24", "fog": "exp2 0.0001"}
    document = Document(world | {"loadout": "pistol_suppressed flashbang g36c"})
    _grounds(Site.new_layer(document, "Grounds"))
    _building(Site.new_layer(document, "Lock-up").at(-_LENGTH / 2, _YARD))
    _cast(Site.new_layer(document, "Mission"))
    return document


def _grounds(site: Site) -> None:
    across, north = (-_HALF, _HALF), _YARD + _DEPTH + 1
    site.box((-60, 60), (_STREET, -1.5), (-0.5, 0), "asphalt")
    site.box((-60, 60), (-1.5, 0), (-0.5, 0), "stone_paving")
    site.box((-60, 60), (0, 50), (-0.5, 0), "gravel")
    walls.wall(site, across, (0, 0.4), (0, _WALL), "brick", [_GATEWAY])
    for stretch in ((-_HALF, _GATEWAY.x[0]), (_GATEWAY.x[1], _HALF)):
        walls.coping(site, stretch, (0, 0.4), _WALL)
        grime.damp(site, stretch, 0.9)
    for x in _GATEWAY.x:
        site.box(around(x, 0.7), (-0.15, 0.55), (0, _WALL + 0.5), "concrete_blocks")
    fittings.sign(site, "立入禁止", 0, 1.8, 1.5, board="metal_red")
    for side, run in list(zip(site.at(-_HALF).sides(2 * _HALF, north), (2 * _HALF, north) * 2, strict=True))[
        1:
    ]:
        side.box((0, run), (-0.4, 0), (0, _WALL), "brick")
        walls.coping(side, (0, run), (-0.4, 0), _WALL)
    fences.road_closure(site.at(-_HALF, _STREET, turn=90), (0, -_STREET), 2.6)
    fences.road_closure(site.at(_HALF, turn=270), (0, -_STREET), 2.6)
    skyline.terrace(site.at(40, _STREET, turn=180), 80, 9, 2, "brick_facade")
    skyline.block(site.at(-40, 2), 18, 14, 3, "concrete_facade")
    skyline.sawtooth_works(site.at(-14, 36), 5, 12)
    skyline.block(site.at(26, 2), 20, 14, 2, "brick_facade")
    grime.patch(site.at(3, -4, turn=20), "stain_puddle", 3, 2)
    grime.patch(site.at(-5, -7), "stain_oil", 2.2, 1.6)
    fittings.lamp_post(site.at(7.5, -0.8, turn=180))
    for name, x, y, turn in _DRESSING:
        site.prop(name, x, y, turn=turn)


def _building(site: Site) -> None:
    windows = [Opening(x, 1.3, 1.2, 2.7) for x in (6.5, 9.5)]
    sides = zip(
        site.sides(_LENGTH, _DEPTH), (_LENGTH, _DEPTH) * 2, ([_DOOR, *windows], [], [], []), strict=True
    )
    for side, run, openings in sides:
        x = (0, run) if run == _LENGTH else (_THICK, run - _THICK)
        walls.wall(side, x, (0, _THICK), (0, _PITCH.eaves), "brick_grey", openings, back="brick_painted")
        if run == _DEPTH:
            roofs.gable(side, _PITCH, _THICK, "brick_grey")
    roofs.roof(site, (-0.3, _LENGTH + 0.3), _PITCH, 0.5, "roof_tiles")
    for window in windows:
        walls.works_window(site, window, _THICK)
    doors.hinged_door(site, _DOOR, _THICK, "metal_green")
    fittings.wall_lamp(site, 4.5, 2.7)
    inside = (_THICK, _LENGTH - _THICK), (_THICK, _DEPTH - _THICK)
    site.box(*inside, (0, 0.02), "concrete_floor")
    site.box(*inside, (3.3, 3.4), "plaster")
    for across, deep in ((3.5, 2.8), (8.5, 2.8), (7.0, 6.6)):
        fittings.ceiling_light(site.at(across, deep, 3.3), 130)
    furniture.table(site.at(9.6, 2, 0.02), 1.8, 0.9)
    furniture.lockers(site.at(_THICK, 2.2, 0.02, turn=90), 5)
    _cell(site.at(y=_BARS))


def _cell(site: Site) -> None:
    """Bars stop nobody's sight, and the door slides behind them."""
    left, right = _CELL_DOOR.x
    walls.wall(site, (_THICK, _LENGTH - _THICK), (0, 0.3), (0, 3.3), "brick_painted", [Opening(7, 6, 0, 2.4)])
    for x in ((4, left), (right, 10)):
        _bars(site, x, 0.08)
    _bars(
        site.brush_entity("func_door", 0, targetname="cell", key="cells", wait=-1, speed=60, lip=2),
        (left, right),
        0.2,
    )
    site.box((4, 9.8), (2.6, 3.2), (0.4, 0.47), "wood_planks")


def _bars(site: Site, x: tuple[float, float], y: float) -> None:
    site.box(x, around(y, 0.04), (0.02, 2.4), "clip")
    for at in np.linspace(x[0] + 0.02, x[1] - 0.02, round((x[1] - x[0]) / 0.18) + 1):
        site.box(around(at, 0.025), around(y, 0.025), (0.02, 2.4), "metal_dark")
    for z in (0.12, 1.05, 2.3):
        site.box(x, around(y, 0.05), around(z, 0.06), "metal_dark")


def _cast(site: Site) -> None:
    site.entity("info_player_start", (-3.5, -8.5, 0), 52)
    site.entity("npc_friend", (-5.6, -5.4, 0), 30, targetname="sato")
    site.entity("npc_soldier", (4.5, 7.5, 0), 150, targetname="sentry", weapon="uzi")
    site.entity("npc_soldier", (-6, 12, 0), 0, targetname="patrol", target="west")
    site.entity("path_corner", (-6, 12, 0), targetname="west", target="east", wait=3)
    site.entity("path_corner", (7, 12, 0), targetname="east", target="west", wait=3)
    site.entity("npc_soldier", (3.6, _YARD + 3.2, 0.02), 270, targetname="warden", weapon="shotgun")
    site.entity("npc_doctor", (0.2, _YARD + 7.2, 0.02), 270, targetname="aoki")
    site.entity("npc_engineer", (2.4, _YARD + 7.4, 0.02), 250, targetname="mori")
    site.entity("item_health", (3.6, _YARD + 2, 0.8))
    site.entity("item_ammo", (-5, _YARD + 1.2, 0.02))
