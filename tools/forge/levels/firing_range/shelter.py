"""The covered firing line, with the armoury's benches behind it."""

from collections.abc import Mapping
from itertools import accumulate

from forge.levels.firing_range.plan import GROUND
from forge.levels.kit import fittings, furniture, grime, loose, roofs, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening

HALF_LENGTH, BACK = 14.0, -9.0
PITCH = roofs.Pitch(10.0, eaves=3.5, rise=1.7)
POSTS = (-14, -10, -6, -2, 2, 6, 10, 14)
START = (2.3, -7.4, 0.1)  # facing the first rifle

BENCH_HEIGHT = 0.85
# What lies on each bench, from the left, and the width of its place.
LEFT_BENCH = {
    **dict.fromkeys(("stone", "smoke", "flashbang", "flare", "mine", "claymore", "grenade"), 0.95),
    **dict.fromkeys(("rocket", "lmg", "sniper"), 1.45),
}
RIGHT_BENCH = {
    **dict.fromkeys(("ak47", "m16a2", "g36c", "uzi", "shotgun"), 1.45),
    **dict.fromkeys(("pistol", "pistol_suppressed", "club", "binoculars"), 0.95),
}
_LABELS = {"ak47": "AK-47", "pistol_suppressed": "SUPPRESSED"}
# Each is an eye, a compass and a pitch, which is positive downward.
VIEWS = (((0.6, -7.6, 1.62), 68, 4), ((-9, 16, 1.7), 300, -3), ((-24, -3, 1.62), 135, 0))


def build(site: Site) -> None:
    site.box(
        around(0, 2 * HALF_LENGTH + 1.6),
        (BACK - 1.2, 1.8),
        (GROUND - 0.3, 0),
        "concrete",
        top="concrete_floor",
    )
    _frame(site.at(y=BACK))
    _back_wall(site.at(y=BACK))
    _firing_points(site)
    _bench(site.at(-1.6 - sum(LEFT_BENCH.values()), -4.6), LEFT_BENCH)
    _bench(site.at(1.6, -4.6), RIGHT_BENCH)
    _stores(site.at(y=BACK + 0.3, turn=180))
    site.entity("info_player_start", START, 90)
    for eye, turn, pitch in VIEWS:
        site.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")


def _frame(site: Site) -> None:
    x = around(0, 2 * HALF_LENGTH + 1.2)
    lights = [Opening(middle, 2.4, 1.4, 4.2) for middle in (-12, -8, -4, 0, 4, 8, 12)]
    roofs.roof(site, x, PITCH, 0.7, "metal_corrugated", lights)
    roofs.purlins(site, x, PITCH, 4, "wood_old")
    for post in POSTS:
        roofs.truss(site.at(post), PITCH, "wood_planks", panels=6)
        for y, inward in ((0.2, 1), (PITCH.span - 0.2, -1)):
            site.box(around(post, 0.2), around(y, 0.2), (0.25, PITCH.eaves - 0.2), "wood_planks")
            site.box(around(post, 0.36), around(y, 0.36), (0, 0.25), "concrete")
            site.beam((post, y, 2.35), (post, y + 0.8 * inward, 3.15), 0.1, 0.12, "wood_planks")
    for y in (0.2, PITCH.span - 0.2):
        site.box(x, around(y, 0.14), (PITCH.eaves - 0.28, PITCH.eaves - 0.02), "wood_planks")
    for post in (-10, -6, -2, 2, 6, 10):
        fittings.ceiling_light(site.at(post, 4.4, PITCH.eaves - 0.41, turn=90), light=150)
    for end in (site.at(HALF_LENGTH + 0.2, turn=90), site.at(-HALF_LENGTH - 0.2, PITCH.span, turn=270)):
        roofs.gable(end, PITCH, 0.08, "wood_old")
        fittings.sign(end, "RANGE", PITCH.span / 2, PITCH.eaves + 0.55, 2.8, board="metal_green")


def _back_wall(site: Site) -> None:
    x, door = (-HALF_LENGTH, HALF_LENGTH), Opening(0, 2.4, 0, 2.5)
    windows = [Opening(middle, 2.4, 1.9, 2.9) for middle in (-12, -8, -4, 4, 8, 12)]
    walls.wall(site, x, (-0.1, 0.2), (0, PITCH.eaves - 0.28), "brick", [door, *windows], back="brick_painted")
    walls.head(site.at(y=-0.1), door, 0.3)
    for window in windows:
        walls.sill(site.at(y=-0.1), window, 0.3)
        walls.glazing_bars(site, window, 0.05)
    fittings.sign(site.at(y=-0.15), "ARMOURY", 0, 2.95, 2.2, board="metal_green")
    for span in ((x[0], door.x[0]), (door.x[1], x[1])):
        walls.plinth(site.at(y=-0.1), span, 0.55, 0.06, "concrete")
        grime.damp(site.at(y=-0.1, z=0.55), span, 0.7)
    for post in POSTS:
        walls.pilaster(site.at(y=-0.1), post, (0, 2.9), 0.45, 0.14, "brick_grey")
    fittings.wall_lamp(site.at(y=-0.1), 2.5, 2.6)


def _firing_points(site: Site) -> None:
    """A rest in every bay but the middle one, through which one walks down the range."""
    fittings.marking(site, (-HALF_LENGTH, HALF_LENGTH), around(0, 0.12))
    for x, y in ((-8, -1), (4.4, -0.8), (-5, -6.4), (9, -6.6)):
        grime.patch(site.at(x, y, turn=50 * x), "stain_oil", 2.4, 1.8)
    for x in (-12, -4, 8):
        site.prop("sandbags", x, 0.9)
    for x in (-8, 4, 12):
        furniture.table(site.at(x, 0.6), 2.2, 0.8, height=0.95)
        site.entity("item_ammo", (x + 0.75, 0.6, 1.0), 20 * x)
    for x in (-10, -6, 6, 10):
        screen = [(-1.2, 0.25), (-1.2, 1.5), (-0.5, 2.0), (0.7, 2.0), (0.7, 0.25)]
        site.moulding(around(x, 0.05), screen, "wood_plywood")
        site.box(around(x, 0.08), (-1.26, -1.18), (0, 1.52), "wood_old")
    fittings.sign(site.at(y=0.72), "安全第一", 0, PITCH.eaves - 0.45, 1.7, board="metal_dark")
    for x, text in ((-2, "NO SMOKING"), (2, "DANGER")):
        fittings.sign(site.at(y=0.7), text, x, 1.75, 0.6, board="metal_red")


def _bench(site: Site, weapons: Mapping[str, float]) -> None:
    """Runs along X from the origin, and is reached from its front."""
    edges = [0.0, *accumulate(weapons.values())]
    length = edges[-1]
    site.box((0, length), (-0.4, 0.4), (BENCH_HEIGHT - 0.06, BENCH_HEIGHT), "wood_planks", top="wood_plywood")
    site.box((0, length), (0.4, 0.44), (BENCH_HEIGHT - 0.06, BENCH_HEIGHT + 0.2), "metal_green")
    site.box((0.05, length - 0.05), (-0.34, 0.36), (0.16, 0.2), "wood_old")
    for edge in edges:
        for y in (-0.32, 0.34):
            leg = min(max(edge, 0.08), length - 0.08)
            site.box(around(leg, 0.06), around(y, 0.06), (0, BENCH_HEIGHT - 0.06), "metal_green")
    for index, (weapon, width) in enumerate(weapons.items()):
        x = edges[index] + width / 2
        site.entity(f"weapon_{weapon}", (x, 0, BENCH_HEIGHT + 0.1), 180)
        fittings.sign(
            site.at(y=0.4), _LABELS.get(weapon, weapon.upper()), x, BENCH_HEIGHT + 0.11, min(width - 0.1, 1.0)
        )
        if index % 3 != 1 and width > 1:
            site.prop("crate_long", x, 0.02, 0.2, scale=0.9)


def _stores(wall: Site) -> None:
    """Along the inside of the back wall."""
    for x, item, text, color in (
        (-3.6, "item_ammo", "AMMUNITION", "metal_dark"),
        (3.6, "item_health", "FIRST AID", "metal_green"),
    ):
        furniture.table(wall.at(x, -0.35), 2.4, 0.7, BENCH_HEIGHT)
        fittings.sign(wall.at(y=0.1), text, x, 1.5, 1.5, board=color)
        for along in (-0.75, 0, 0.75):
            wall.entity(item, (x + along, -0.35, BENCH_HEIGHT + 0.1), 90 + 14 * along)
    furniture.lockers(wall.at(6.4, 0.1), 7)
    wall.prop("shelf", -8, -0.25, scale=0.9, turn=180)
    wall.prop("crate", -12.6, -0.6, turn=6)
    wall.prop("crate_long", -11.2, -0.4, turn=-4)
    loose.strew(
        wall,
        ("ammo_box+ammo_box", -11.2, -0.4, 0.395, 180),
        ("lid_cartons", -12.6, -0.6, 1, 6),
        ("fire_point", 11, -0.2),
    )
    wall.prop("barrel", 12.9, -0.4)
    fittings.switch_box(wall.at(y=0.1), 1.65, 1.5, conduit_to=PITCH.eaves - 0.3)
