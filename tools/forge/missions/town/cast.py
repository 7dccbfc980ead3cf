"""The player's start, the first soldiers, their beats, and what lies about. town.lua brings on the rest."""

from forge.levels.kit.site import Site, around
from forge.missions.town.models import Lamp, put, shine
from forge.missions.town.plan import CANAL_BED

# Each is an eye, a compass and a pitch, which is positive downward.
VIEWS = (((64.5, 67.6, 1.7), 101, -14), ((12.5, 22.2, 1.62), 15, -7), ((28, 38.6, 1.7), 28, -5))
LOOTERS = (((11.4, 12.6), 100, "ak47"), ((18.5, 2.9), 0, "shotgun"), ((12.6, 17.5), 120, "uzi"))
BEATS = {
    "lanterns": ((41, 24), (22, 22)),
    "quay": ((42, 48.6), (22, 48.6)),
    "south_quay": ((28, 37.4), (10, 37.4)),
    "yard": ((33, 66), (24, 62.6), (25, 72)),
}
# A Jizō in an out-of-the-way corner, with a wish beside him: each is a place and a turn.
WISHES = (
    (25, 2.5, 0, 180),
    (59, 20.5, 0, 180),
    (42.6, 40.5, CANAL_BED, 180),
    (35.5, 82.6, 0, 270),
    (97.5, 93, 0, 270),
)
SUPPLIES = (
    *(
        ("item_ammo", 19, 1.2),
        ("item_health", 22.6, 13),
        ("item_ammo", 30, 12.5),
        ("item_health", 20.5, 27.2),
    ),
    *(
        ("weapon_grenade", 32, 33),
        ("item_ammo", 52.5, 48.6),
        ("item_health", 41, 49.2),
        ("item_health", 34, 51.2),
    ),
    *(
        ("item_ammo", 10, 51.4),
        ("item_health", 45.5, 61.2),
        ("item_ammo", 83, 88.5),
        ("item_health", 64, 62.8),
    ),
)


def build(town: Site) -> None:
    town.entity("info_player_start", (11.6, -10, 0.1), 90)
    for eye, turn, pitch in VIEWS:
        town.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
    for index, ((x, y), turn, weapon) in enumerate(LOOTERS, 1):
        town.entity("npc_soldier", (x, y, 0.2), turn, targetname=f"looter_{index}", weapon=weapon)
    for name, corners in BEATS.items():
        for index, (x, y) in enumerate(corners):
            following = f"{name}_{(index + 1) % len(corners)}"
            town.entity("path_corner", (x, y, 0.2), targetname=f"{name}_{index}", target=following, wait=3)
    for kind, x, y in SUPPLIES:
        town.entity(kind, (x, y, 0.3))
    carton = "models/loose/carton_small.bam"
    town.entity(
        "item_key",
        (17.8, 56, 0.3),
        targetname="medicine",
        message="town.medicine",
        color="green",
        model=carton,
    )
    for number, (x, y, z, turn) in enumerate(WISHES, 1):
        _wish(town.at(x, y, z, turn), f"wish_{number}")


def _wish(site: Site, name: str) -> None:
    put(site, "jizo")
    shine(site, Lamp((0.2, -0.5, 0.9), 70))
    site.illusion.box(around(0.5, 0.05), (0, 0.05), (0, 1.25), "wood_old")
    tablet = site.brush_entity("func_button", targetname=name, prompt="town.wish.read").at(0.5, 0, 0.95)
    tablet.slab([(-0.17, 0), (0.17, 0), (0.17, 0.2), (0, 0.28), (-0.17, 0.2)], (-0.03, 0), "wood_plywood")
