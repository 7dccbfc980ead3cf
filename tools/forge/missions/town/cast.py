"""The player's start, the first soldiers, their beats, and what lies about. town.lua brings on the rest."""

from forge.levels.kit.site import Site

# Each is an eye, a compass and a pitch, which is positive downward.
VIEWS = (((64.5, 67.6, 1.7), 101, -14), ((12.5, 22.2, 1.62), 15, -7), ((28, 38.6, 1.7), 28, -5))
LOOTERS = (((11.4, 12.6), 100, "ak47"), ((18.5, 2.9), 0, "shotgun"), ((12.6, 17.5), 120, "uzi"))
BEATS = {
    "lanterns": ((41, 24), (22, 22)),
    "quay": ((40, 48.4), (22, 48.4)),
    "yard": ((32, 66), (24, 63), (24, 72)),
}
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
