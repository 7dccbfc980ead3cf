"""Who and what waits along the way. maps/valley.lua calls up each squad at its posts as the player nears."""

from collections.abc import Sequence

from forge.levels.kit.site import Site
from forge.missions.valley import plan
from forge.missions.valley.places.farm import TOWER, TOWER_HEIGHT
from forge.missions.valley.places.mine import FLARES
from forge.missions.valley.relief import Relief

# Each post is where a soldier stands, or several places between which he walks. A third number is a height.
_SQUADS: dict[str, Sequence[Sequence[Sequence[float]]]] = {
    "road_drone": ([(538, 250), (560, 214), (528, 280)],),
    "picket": ([(519, 271.5)], [(531, 260), (527, 285)], [(512.5, 264)], [(521.5, 273.6)]),
    "farm": (
        [(plan.FARM[0] + TOWER[0], plan.FARM[1] + TOWER[1] - 0.6, plan.FARM[2] + TOWER_HEIGHT)],
        [(506.5, 516.5)],
        [(498, 511), (512, 508.5), (520, 520)],
        [(496, 528, 20.5)],
        [(527, 508), (531, 492)],
        [(511, 536)],
        [(484, 506), (481, 526)],
        [(521, 531)],
    ),
    "road": ([(547, 465), (556, 444)], [(565.4, 423)], [(472, 471), (520, 474)], [(561, 430.5)]),
    "field_drone": ([(530, 440), (470, 432), (500, 462)],),
    "farm_relief": ([(523, 584)], [(525, 585)], [(522, 581)], [(527, 583)], [(520, 583)], [(528, 579)]),
    "bridge": ([(522, 590)], [(524, 600, 16.6), (524, 616, 17.7)]),
    "shore": ([(520.8, 657)], [(529, 658.5)], [(536, 668), (552, 660)], [(513, 662)], [(536, 688)]),
    "ford_drone": ([(566, 646), (564, 598), (540, 622)],),
    "mine": (
        [(533, 731.5, 17.5)],
        [(525, 729, 17.5), (527, 735, 17.5)],
        [(530, 739, 17.5)],
        [(523, 743, 17.5)],
    ),
    "next_watch": ([(512, 778)], [(509, 779.5)], [(506, 780.5)]),
    "steps": ([(488.6, 841.8, 37.5)], [(491.4, 830.8, 33)], [(531.5, 834), (526, 816)]),
    "court": (
        [(483.5, 876)],
        [(497, 883)],
        [(508, 875), (499, 869)],
        [(476, 872)],
        [(494.6, 888.7, 43.2)],
        [(504, 890), (503, 902)],
        [(478, 890)],
    ),
    "relief": ([(490, 806)], [(488.5, 803)], [(491.5, 802)], [(518, 808.5)], [(514, 805.5)]),
    "flank": ([(518, 808.5)], [(514, 805.5)], [(510, 804)], [(506, 803.4)], [(502, 803)], [(490, 804)]),
    "last": ([(490, 800)], [(488.5, 794)], [(491.5, 792)], [(494, 787)], [(510, 804)], [(506, 803.4)]),
    "shrine_drone": ([(490, 800), (490, 868), (474, 874)],),
}
_SUPPLIES = (
    ("weapon_binoculars", 573.2, 188.4),
    ("weapon_smoke", 572.6, 189.8),
    ("item_health", 564.6, 427.6),
    ("item_ammo", 563.4, 425.6),
    ("item_health", 492, 429),
    ("item_health", 514, 536.6),
    ("item_ammo", 516.4, 550.6),
    ("weapon_smoke", 517.4, 551),
    ("item_health", 514.4, 567.6),
    ("item_health", 490, 902.6),
    ("item_health", 484, 902.6),
    ("item_health", 538, 696),
    ("item_ammo", 542, 696),
    ("item_health", 500, 867),
    ("item_health", 479.6, 882),
    ("item_ammo", 510, 874),
    ("weapon_grenade", 469, 863.4, 42.9),
    ("weapon_m16a2", 511.5, 267, 53.8),
    ("item_ammo", 512, 269.4),
    ("item_health", 513.4, 264.8),
    ("item_ammo", 501.2, 351.4, 52.2),
    ("item_health", 497.8, 530.4, 20.85),
    ("item_ammo", 495, 526.6, 20.5),
    ("weapon_grenade", 510, 536),
    ("item_health", 528.6, 590.2),
    ("item_health", 513.6, 665.4),
    ("item_ammo", 514.6, 665.2),
    ("item_health", 523.6, 733.2, 18.3),
    ("item_ammo", 529.6, 736, 17.6),
    ("weapon_flare", 493, 800),
    ("item_health", 493, 831, 33.1),
    ("weapon_flare", 487, 842, 37.6),
    ("item_health", 488.6, 893, 43.3),
    ("item_ammo", 491.4, 893, 43.3),
    ("item_health", 469, 865.8, 42.9),
    ("item_ammo", 469, 864.6, 42.9),
)
# Lines across the whole valley, by their Y, so that no way north misses one.
_LINES = {"woods": 205, "crest": 300, "descent": 385, "fields": 470, "shore": 562, "across": 652}
_LINES |= {"daylight": 764, "steps": 812, "court": 855}
_VIEWS = (
    (489.6, 864.5, 43.7, 81, -11),
    (519, 606, 18.1, 142, -2),
    (503, 352, 53.8, 97, 9),
    (490, 788, 24.4, 90, -14),
)  # compass, pitch


def build(site: Site, relief: Relief) -> None:
    def at(x: float, y: float, z: float | None = None) -> tuple[float, float, float]:
        return x, y, (relief.height_at(x, y) if z is None else z) + 0.15

    site.entity("info_player_start", at(*plan.START), 112)
    for x, y, z, compass, pitch in _VIEWS:
        site.entity("info_intermission", (x, y, z), mangle=f"{pitch} {compass} 0")
    for squad, posts in _SQUADS.items():
        for number, beat in enumerate(posts, 1):
            names = [f"{squad}_post_{number}{letter}" for letter in ("", "b", "c")[: len(beat)]]
            for place, name, following in zip(beat, names, [*names[1:], names[0]], strict=True):
                onward: dict[str, str | float] = {"target": following, "wait": 5} if len(beat) > 1 else {}
                site.entity("path_corner", at(*place), None, targetname=name, **onward)
    x, y = plan.FAR_TOWER
    perch = at(x, y - 0.6, relief.height_at(x, y) + TOWER_HEIGHT)
    site.entity("path_corner", perch, None, targetname="far_tower_post_1")
    for kind, *spot in _SUPPLIES:
        site.entity(kind, at(*spot))
    site.entity("weapon_sniper", at(504.9, 352.4, 53), 10, targetname="rifle", amount=25)
    flares = plan.CHAMBER[0] + FLARES[0], plan.CHAMBER[1] + FLARES[1] - 0.4, 18.3
    site.entity("weapon_flare", at(*flares), targetname="flares", amount=4)
    site.entity("weapon_smoke", at(494.3, 598.8, plan.WATER + 0.6), amount=3)
    site.entity("env_birds", (496, 800, 30), targetname="crows", count=45)
    site.brush_entity("trigger_once", targetname="adit").box((536, 544), (703, 705), (16, 22), "trigger")
    site.at(*at(*plan.WAYSIDE)).brush_entity("trigger_once", targetname="cache").drum(
        (-2, 3), 3, "trigger", 8
    )
    for name, y in _LINES.items():
        site.brush_entity("trigger_once", targetname=name).box((325, 635), (y, y + 2), (5, 75), "trigger")
