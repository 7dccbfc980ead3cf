"""The start, the prisoners, what there is to pick up, and the places that the script listens to."""

from forge.levels.kit.beats import patrols
from forge.levels.kit.site import Site
from forge.missions.dam.plan import CELLS, CREST, DECK, GALLERY, LEDGE, PIT, TERRACE, UPPER
from forge.missions.works.parts import zone

START = (40.0, -150.0, 0.1)
# Each is an eye, a compass and a pitch, which is positive downward. The menu shows the first.
VIEWS = (((-6, -122, 3), 88, -9), ((49, -51, 6.4), 163, 5), ((66, 1, CREST + 1.7), 179, -1))
# Every other civilian is a woman, and Ueda is one.
SHIFT = {"ueda": (13, -4.4), "clerk": (15.4, -3.4), "wireman": (-5, -3.4), "fitter": (-7.6, -4)}
PATROLS = {
    "lane_beat": ((55, -103, 0), (54, -70, 0)),
    "river_beat": ((42.4, -78, 0), (42.4, -99, 0), (49.4, -99, 0), (49.4, -80, 0)),
    "bridge_beat": ((48, -66, TERRACE), (74, -66, TERRACE)),
    "terrace_beat": ((81, -70, TERRACE), (81, -100, TERRACE)),
    "floor_beat": ((40, -51, 0), (20, -51.4, 0)),
    "gallery_beat": ((38, -36.4, GALLERY), (10, -36.4, GALLERY)),
    "drain_beat": ((10, -13.6, 0), (36, -13.6, 0)),
    "cell_beat": ((16, -10.2, CELLS), (-12, -10.2, CELLS)),
    "ledge_beat": ((10, -19.2, LEDGE), (34, -19.2, LEDGE)),
    "road_beat": ((30, 0, CREST), (48, 0, CREST)),
    "crane_beat": ((20, 9.6, CREST), (4, 10.4, CREST)),
}
PICK_UPS = (
    ("weapon_pistol_suppressed", 49.7, -115.4, 0.78),
    ("item_health", 44, -113.4, 0.02),
    ("item_ammo", 36.4, -105, 0.02),
    ("item_health", 74.6, -80, 0),
    ("item_health", 90.6, -90.6, TERRACE),
    ("item_ammo", 86.6, -82, TERRACE),
    ("item_armour", 76.6, -49, 0.02),
    ("item_health", 57.6, -55.6, 0),
    ("weapon_shotgun", 27, -54, PIT),
    ("item_health", 0, -56, PIT),
    ("item_health", 1, -50.8, GALLERY),
    ("item_ammo", 1, -41.4, GALLERY),
    ("weapon_grenade", 0, -45, GALLERY),
    ("item_health", 52.6, -20, 0),
    ("item_health", 41, -36, GALLERY),
    ("item_health", 8, -12.5, 0),
    ("item_health", 11, -6.6, CELLS),
    ("item_ammo", 33, -10.6, 0),
    ("item_health", -27.8, -13.8, CELLS),
    ("weapon_flashbang", -26.4, -14, CELLS),
    ("item_ammo", 7.6, -4, CELLS),
    ("item_health", 27.4, -9.4, CELLS),
    ("item_health", -5.6, 9.8, LEDGE),
    ("item_ammo", 30, 6, UPPER),
    ("item_health", 69.6, 7.2, CREST),
    ("item_ammo", 64.4, 7.2, CREST),
    ("item_armour", 69.8, 9.6, CREST),
    ("weapon_sniper", 28.6, 34, CREST),
    ("item_health", -22, 5.6, DECK),
    ("item_health", -27.6, 7.6, DECK),
    ("item_ammo", -22.6, 7.6, DECK),
    ("item_ammo", -28, 5.6, DECK),
    ("weapon_grenade", -25, 7.6, DECK),
    ("weapon_claymore", -26.2, 7.6, DECK),
)
ZONES = {
    "forecourt": ((34, 43), (-128, -124), 0),
    "yard": ((34, 78), (-111, -107), 0),
    "hall": ((53, 59), (-56.8, -53), 0),
    "control_room": ((-2, 3.6), (-51.6, -40.4), GALLERY),
    "passage": ((50.7, 53.3), (-30, -26), 0),
    "stair_foot": ((-10, -7), (-14.6, -12), 0),
    "stair_head": ((-28.8, -24), (-14.6, -11.5), CELLS),
    "ledge": ((46, 51.4), (-20.6, -17), LEDGE),
    "adit": ((-6.3, -3.7), (-13, -8), LEDGE),
    "lobby": ((63, 71), (6.5, 12.4), CREST),
}


def build(site: Site) -> None:
    site.entity("info_player_start", START, 92)
    for eye, turn, pitch in VIEWS:
        site.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
    for name, place in SHIFT.items():
        site.entity("npc_civilian", (*place, CELLS + 0.1), 270, targetname=name)
    patrols(site, PATROLS)
    for kind, x, y, z in PICK_UPS:
        site.entity(kind, (x, y, z + 0.05), x * 40)
    for name, (across, along, floor) in ZONES.items():
        zone(site, name, across, along, floor)
