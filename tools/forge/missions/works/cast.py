"""The start, the gate's guards, what there is to pick up, and the places that the script listens to."""

from forge.levels.kit.beats import patrols
from forge.levels.kit.site import Site
from forge.missions.works import parts
from forge.missions.works.ore_cabin import DECK as CABIN
from forge.missions.works.plan import GALLERY, GATE, LOOKOUT, ROOF, STOREY, TERRACE

START = (GATE, -35.6, 0.1)  # in line with the bridge, the gate and the chimney
# Each is an eye, a compass and a pitch, which is positive downward. The menu shows the first.
VIEWS = (((-33, -31.4, 7.4), 74, -7), ((-23, 40, 1.7), 62, -14), ((7, 46, 1.7), 40, -10))
PATROLS = {
    # These two go the way round on which they never face the bridge, or the change house's back door.
    "yard_beat": ((-6, 23, 0), (6, 30, 0), (14, 21.5, 0)),
    "ore_beat": ((-18, 84, 0), (-9.5, 88, 0), (-9.5, 72.5, 0), (-17.5, 74, 0)),
    "hall_beat": ((7.2, 66, GALLERY), (7.2, 85, GALLERY)),
    "gate_beat": ((-8, 8.6, 0), (-8, 21, 0), (-20, 19.6, 0), (-8, 21, 0)),
    "siding_beat": ((-9.8, 56, 0), (-9.8, 68, 0)),
    "floor_beat": ((17, 59, 0), (14.5, 62, 0), (9.5, 61, 0), (9.5, 72, 0), (9.5, 61, 0)),
    "transformer_beat": ((-14, 106, TERRACE), (-5, 106.5, TERRACE)),
    "terrace_beat": ((4, 111, TERRACE), (16, 112.5, TERRACE)),
}
LORRIES = ((-11.5, 43.4, 70), (17, 29.5, -4), (2.5, 17, 8))  # a place and a turn
LEDGERS = ((-43, -41, LOOKOUT + 0.4), (-20.7, 47.9, 0.3), (8, 93.8, 1), (2.6, 121.2, ROOF + 0.4))
PICK_UPS = (
    ("weapon_pistol_suppressed", -5.6, -34.4, 0.42),
    ("weapon_stone", -5.0, -34.3, 0.42),
    ("item_armour", -10.8, 1.6, 0.02),
    ("item_health", 23.6, 30.4, 0.02),
    ("weapon_stone", -27.4, 38.6, 0.02),
    ("item_health", -24.6, 39, 0.02),
    ("item_armour", -35.4, 86.6, CABIN),
    ("item_health", -32.6, 88.4, CABIN),
    ("item_health", -17.8, 68.6, 0.02),
    ("item_armour", 2.4, 44.4, 0.02),
    ("weapon_stone", 2.8, 49.6, 0.02),
    ("item_health", 6.4, 60, GALLERY),
    ("item_armour", 28.6, 64.4, GALLERY),
    ("item_ammo", 26.6, 60.4, GALLERY),
    ("item_armour", 23, 94.2, TERRACE + 0.05),
    ("item_health", 24.4, 94.2, TERRACE + 0.05),
    ("item_health", -12.4, 103.4, TERRACE),
    ("item_ammo", -10, 103.4, TERRACE),
    ("item_armour", 19.6, 121.4, ROOF),
    ("item_health", 20.2, 119.6, TERRACE),
    ("item_health", 19.6, 115.4, TERRACE),
    ("item_armour", 35, 120.6, TERRACE),
    ("item_health", 34.8, 116.8, TERRACE),
    ("item_health", 38.4, 119.4, TERRACE + 0.05),
    ("item_ammo", 38.4, 117.6, TERRACE + 0.05),
    ("item_armour", 15, 91.6, 0.02),
    ("item_health", -4.4, 38.4, 0.02),
    ("item_health", -4.6, 27, 0.02),
    ("item_armour", -8.2, 33.8, 0.05),
    ("item_health", -16.2, 32.4, 0.05),
    ("item_armour", -20.6, 34.9, 0.05),
    ("item_health", -24, 34.9, 0.05),
    ("item_health", 14.6, 31, 0.02),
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
    "lorries": ((12, 34), (12, 36), 0),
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
    works.entity("info_player_start", START, 90)
    for eye, turn, pitch in VIEWS:
        works.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
    # They have their backs to the road.
    works.entity("npc_soldier", (GATE + 3.6, 14, 0.1), 60, targetname="sentry")
    works.entity("npc_soldier", (-17.4, 4.6, 0.1), 120, targetname="gatekeeper", weapon="pistol")
    works.entity("npc_soldier", (10, 22, 0.1), 0, targetname="rounds", target="yard_beat")
    patrols(works, PATROLS)
    for number, (x, y, turn) in enumerate(LORRIES, 1):
        works.entity(
            "misc_model", (x, y, 0), turn + 90, model="models/props/truck.bam", targetname=f"lorry_{number}"
        )
    for number, place in enumerate(LEDGERS, 1):
        keys = {"model": "models/loose/book_red.bam", "targetname": f"ledger_{number}"}
        works.entity("misc_model", place, 250, scale=1.4, **keys)
    for kind, x, y, z in PICK_UPS:
        amount = {"amount": 100} if kind == "item_armour" else {}
        works.entity(kind, (x, y, z + 0.05), x * 40, **amount)
    for name, (across, along, floor) in ZONES.items():
        parts.zone(works, name, across, along, floor)
