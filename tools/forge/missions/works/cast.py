"""The start, the gate's guards, what there is to pick up, and the places that the script listens to."""

from forge.levels.kit.site import Site
from forge.missions.works import parts
from forge.missions.works.ore_cabin import DECK as CABIN
from forge.missions.works.plan import GALLERY, GATE, LOOKOUT, ROOF, STOREY, TERRACE

START = (-40.4, -34.6, LOOKOUT)
# Each is an eye, a compass and a pitch, which is positive downward. The menu shows the first.
VIEWS = (((-33, -31.4, 7.4), 74, -7), ((-23, 40, 1.7), 62, -14), ((7, 46, 1.7), 40, -10))
PATROLS = {
    "yard_beat": ((-6, 23, 0), (14, 21.5, 0), (6, 30, 0)),
    "ore_beat": ((-18, 84, 0), (-17.5, 74, 0), (-9.5, 72.5, 0), (-9.5, 88, 0)),
    "hall_beat": ((7.2, 66, GALLERY), (7.2, 85, GALLERY)),
    "terrace_beat": ((4, 111, TERRACE), (16, 112.5, TERRACE)),
}
PICK_UPS = (
    ("weapon_uzi", -15.6, 2.7, 0.8),
    ("item_health", -18.6, 5.6, 0.05),
    ("weapon_shotgun", -9.1, 31, 0.5),
    ("item_ammo", -13.6, 27.2, 0.05),
    ("item_health", -26.5, 31, 1.05),
    ("weapon_grenade", -25, 34.8, 0.05),
    ("weapon_grenade", -14.4, 46.4, 0.45),
    ("item_ammo", -30.6, 53.4, 0),
    ("item_health", -31.2, 84.6, CABIN + 0.8),
    ("item_ammo", -35.6, 88.2, CABIN),
    ("item_health", 2.6, 50.6, 0),
    ("item_ammo", 9.6, 52, 0),
    ("item_health", 29.6, 63.8, GALLERY),
    ("weapon_grenade", 29.6, 60.8, GALLERY),
    ("item_health", 15.6, 86.5, 0),
    ("weapon_g36c", 27.9, 92.3, TERRACE + 0.8),
    ("item_ammo", 32.2, 91.4, TERRACE + 0.05),
    ("item_health", 32.4, 92.4, TERRACE + 0.05),
    ("item_health", 22.6, 125, TERRACE),
    ("item_ammo", 22.8, 120.4, TERRACE + STOREY + 0.45),
    ("item_health", 21.6, 128.6, TERRACE + 2 * STOREY),
    ("weapon_rocket", 17.6, 120.2, ROOF + 0.45),
    ("item_ammo", 15.4, 121, ROOF),
    ("item_health", 14, 122, ROOF),
)
ZONES = {
    "bridge": ((-11, -5), (-26, -24), 0),
    "gate": ((-12, -4), (-1, 2), 0),
    "forecourt": ((-30, 34), (20, 25.5), 0),
    "lockers": ((-14.5, -6), (27, 35.5), 0),
    "alley": ((-6, 4), (32, 36), 0),
    "ore_yard": ((-44, 4), (37, 41), 0),
    "loot": ((-26, -12), (42, 54), 0),
    "hall": ((5, 9), (43, 52), 0),
    "control_room": ((22.5, 33), (89, 95), TERRACE),
    "tower": ((13, 23.5), (119, 129), TERRACE),
    "roof": ((12, 24), (118, 130), ROOF),
    "office": ((36.6, 42.5), (114.5, 122.5), TERRACE),
}


def build(works: Site) -> None:
    works.entity("info_player_start", (*START[:2], START[2] + 0.1), 62)
    for eye, turn, pitch in VIEWS:
        works.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
    # They have their backs to the road.
    works.entity("npc_soldier", (GATE + 3.6, 14, 0.1), 60, targetname="sentry")
    works.entity("npc_soldier", (-17.4, 4.6, 0.1), 120, targetname="gatekeeper", weapon="pistol")
    works.entity("npc_soldier", (10, 22, 0.1), 0, targetname="rounds", target="yard_beat")
    for name, corners in PATROLS.items():
        names = [name, *(f"{name}_{number}" for number in range(2, len(corners) + 1))]
        for corner, own, following in zip(corners, names, [*names[1:], name], strict=True):
            works.entity("path_corner", corner, targetname=own, target=following, wait=3)
    for kind, x, y, z in PICK_UPS:
        works.entity(kind, (x, y, z + 0.05), x * 40)
    for name, (across, along, floor) in ZONES.items():
        parts.zone(works, name, across, along, floor)
