"""The jetty, the cache in the cave, and who guards them."""

from forge.levels.kit import loose
from forge.levels.kit.site import Site, around
from forge.levels.tarn.relief import CAVE_X, HAMLET_HEIGHT, WATER, Relief

SOLDIERS = ((151, 110, 80), (163, 107, 10), (206, 130, 50), (221, 169, 100), (CAVE_X - 1, 199, 200))
LOOSE: tuple[loose.Placed, ...] = (
    ("crates", 144.2, 112.4, 0, 90), ("jar", 144, 114), ("tub", 139, 110.4),
    ("firewood+firewood", 142.4, 110.6), ("firewood", 142.8, 110.4), ("casks", 155.7, 113.6, 0, 75),
    ("dustbin", 160.6, 111), ("basket", 147.4, 100.8), ("stool", 144.6, 101),
    ("bottle_crates", 156.5, 100.8, 0, 15), ("fuel_cans", 162, 101.4),
)  # fmt: skip
VIEWS = (
    (116, 101, 2.2, 42, -2),
    (150.4, 121, 1.9, 70, -4),
    (217, 160, 1.7, 75, -6),
)  # height, compass, pitch


def build(site: Site, relief: Relief) -> None:
    site.entity("info_player_start", relief.on_ground(112, 99, 0.3), 38)
    _jetty(site.at(150, 124, WATER + 1.2))
    for x, y, turn in SOLDIERS:
        site.entity("npc_soldier", relief.on_ground(x, y, 0.3), turn)
    for x, y, above, turn, pitch in VIEWS:
        site.entity("info_intermission", relief.on_ground(x, y, above), mangle=f"{pitch} {turn} 0")
    for y in (186, 200):
        site.entity("light", relief.on_ground(CAVE_X, y, 2.2), light=260, _color="255 196 130")
    site.prop("generator", *relief.on_ground(CAVE_X - 3.5, 202), turn=30)
    site.prop("crate", *relief.on_ground(CAVE_X - 1, 203.5), turn=12)
    site.entity("item_ammo", relief.on_ground(CAVE_X - 2, 201, 0.4))
    site.entity("item_health", relief.on_ground(CAVE_X - 1, 201.6, 0.4))
    loose.put(site, "lid_rations", *relief.on_ground(CAVE_X - 1, 203.5, 1), 12)
    loose.strew(site.at(z=HAMLET_HEIGHT), *LOOSE)
    site.prop("truck", *relief.on_ground(168, 103), turn=-70)


def _jetty(site: Site) -> None:
    site.box((-1.1, 1.1), (0, 18.2), (-0.1, 0), "wood_planks")
    loose.strew(
        site, ("bucket_zinc", 0.7, 17.4), ("stool", 0.1, 17.5), ("basket", -0.7, 16.6), ("tub", 0.75, 9)
    )
    for y in range(3, 19, 3):
        site.box((-1.25, 1.25), around(y - 0.3, 0.14), (-0.28, -0.1), "wood_old")
        for x in (-1.2, 1.2):
            site.at(x, y - 0.3).drum((-5.5, 0.55), 0.11, "wood_old", sides=8)
