"""Every house in Minase, street by street. houses.py explains the letters."""

from forge.levels.kit.site import Site
from forge.missions.town.houses import (
    BLUE,
    BOARDED,
    CREAM,
    EARTH,
    JADE,
    MORTAR,
    OCHRE,
    STOREHOUSE,
    TIMBER,
    House,
    Room,
    build_house,
)
from forge.missions.town.rooms import homes, public, shops

HIGH_STREET = (
    House((0, 8, 0, 6), "E", TIMBER, "LGl|||cLpm", "sweets"),
    House((0, 8, 6, 12), "E", MORTAR, "sVs", "electric", "photo"),
    House((0, 8, 12, 18), "E", EARTH, "lgL", has_gable_in_front=True),
    House((0, 8, 18, 26), "E", BOARDED, "sGGp", "fish"),
    House(
        (14, 24, 0, 8),
        "W",
        OCHRE,
        "VDDV|VpWcm|.Dw.",
        "grocer",
        room=Room(shops.grocer, "tile_floor", wainscot="pine"),
    ),
    House((14, 24, 8, 12), "W", TIMBER, "gL", upright="tobacco", has_gable_in_front=True),
    House(
        (14, 24, 12, 20),
        "W",
        CREAM,
        "WWDW||w.D.|WDWpW",
        "post",
        "",
        True,
        Room(public.post_office, "tile_floor", wainscot="pine"),
    ),
    House((24, 32, -6, 2), "N", STOREHOUSE, "..g."),
    House((28, 36, 2, 10), "W", EARTH, "lGm."),
)
LANTERN_STREET = (
    House(
        (28, 36, 10, 20),
        "N",
        MORTAR,
        "sDsw|.m.D.",
        "workshop",
        room=Room(shops.workshop, "concrete_floor", "concrete_blocks"),
    ),
    House((36, 42, 10, 20), "N", TIMBER, "sGl", "tools", has_gable_in_front=True),
    House((42, 50, 12, 20), "N", JADE, "VVsp", upright="drugs"),
    House((0, 8, 26, 36), "N", EARTH, "Lg"),
    House((8, 14, 26, 36), "S", BOARDED, "LGL||lgW", upright="sake", has_gable_in_front=True),
    House(
        (14, 22, 26, 36),
        "S",
        TIMBER,
        "LDLl||m.DL",
        "noodles",
        "noodles",
        room=Room(shops.noodle_shop, "tile_floor", "plaster_worn"),
    ),
    House((22, 28, 26, 36), "S", EARTH, "lgL||Lgl"),
    House((28, 34, 26, 36), "S", JADE, "pDW||D.m", "bar", "bar", room=Room(shops.bar, walls="wood_cedar")),
    House(
        (34, 44, 26, 36),
        "S",
        BOARDED,
        "lDLLl|.LpL.|LlD.L",
        room=Room(homes.family_home, "grass_tatami", "plaster_worn"),
    ),
    House((50, 56, 12, 20), "W", EARTH, ""),
    House(
        (50, 56, 20, 26),
        "W",
        BLUE,
        "WDW||..D",
        "police",
        "",
        True,
        Room(public.police_box, "concrete_floor", wainscot="blue"),
    ),
    House((50, 56, 26, 36), "W", STOREHOUSE, "q.g.p"),
    House((56, 62, 12, 20), "N", TIMBER, ".Gl"),
    House((60, 68, 20, 28), "W", BOARDED, "lmgL"),
    House((60, 68, 28, 36), "N", TIMBER, ".LGl"),
)
CANAL_SIDE = (
    House((-4, 4, 36, 50), "E", STOREHOUSE, "g.L.L.g"),
    House((66, 74, 36, 50), "W", TIMBER, "GlLLLlg"),
    House((0, 8, 50, 60), "S", EARTH, "..lg"),
    House(
        (8, 20, 50, 60),
        "S",
        TIMBER,
        "LLLDLL|.LlL.|.DlL.l",
        "inn",
        "inn",
        room=Room(homes.inn, "grass_tatami"),
    ),
    House(
        (24, 36, 50, 60),
        "S",
        BOARDED,
        "lLDLLl||mD....|.kqk.",
        "bath",
        "",
        True,
        Room(homes.bath_house, walls="tile", wainscot="blue"),
    ),
    House((36, 44, 50, 60), "S", OCHRE, "VVgs", upright="coffee"),
    House((44, 50, 50, 56), "S", EARTH, "LGL"),
    House((50, 56, 50, 56), "S", BOARDED, "lgL", has_gable_in_front=True),
    House((62, 70, 50, 56), "S", TIMBER, "Lg"),
)
SCHOOL = (
    House((-2, 6, 60, 68), "E", BOARDED, "lLgm"),
    House((-2, 6, 68, 76), "E", STOREHOUSE, ".g.p", has_gable_in_front=True),
    House((6, 16, 76, 86), "S", CREAM, "WwGcw", has_gable_in_front=True),
    House(
        (16, 30, 76, 84), "S", CREAM, "WDWWWWW|WD.W", "school", room=Room(public.classroom, wainscot="pine")
    ),
    House((28, 38, 84, 92), "S", EARTH, ".lGm"),
    House((36, 42, 60, 68), "N", TIMBER, "Lgl"),
    House(
        (42, 48, 60, 68),
        "N",
        JADE,
        "WDW|||..DW",
        "barber",
        room=Room(shops.barber, "tile_floor", wainscot="blue"),
    ),
    House(
        (36, 48, 74, 84),
        "E",
        EARTH,
        "lLDLl||.D.m.|.Lg.L.",
        room=Room(homes.tea_house, "grass_tatami", "plaster_worn"),
    ),
)
SQUARE = (
    House((40, 48, 84, 92), "E", BOARDED, "LGlm"),
    House((48, 56, 56, 64), "N", MORTAR, "VVsg", upright="photo"),
    House((62, 70, 56, 64), "N", TIMBER, "VDVl|.qD.", "books", room=Room(shops.bookshop)),
    House((70, 78, 56, 64), "N", BOARDED, "lGLp", has_gable_in_front=True),
    House((78, 88, 64, 70), "W", OCHRE, "sVV", upright="tobacco"),
    House((78, 88, 70, 76), "W", EARTH, "LGl", has_gable_in_front=True),
    House(
        (78, 88, 82, 92),
        "W",
        STOREHOUSE,
        ".LDL.|.p.q.|...D.",
        "brewery",
        "sake",
        True,
        Room(shops.brewery, "concrete_floor"),
    ),
    House((48, 56, 92, 100), "S", TIMBER, "lgLl"),
    House(
        (56, 70, 92, 102), "S", BLUE, "WDWWWDW", "clinic", "clinic", room=Room(public.clinic, wainscot="mint")
    ),
    House((70, 78, 92, 100), "S", CREAM, "ssgq", "brigade", has_gable_in_front=True),
    House((88, 98, 68, 76), "N", BOARDED, "lLgmp"),
    House((92, 98, 82, 92), "S", TIMBER, "LGl", has_gable_in_front=True),
    House((78, 88, 92, 98), "E", STOREHOUSE, "g"),
    House((88, 98, 96, 102), "S", EARTH, "Gl.m"),
    House((98, 106, 82, 96), "S", STOREHOUSE, ".q.."),
    House((98, 108, 68, 76), "N", EARTH, "lgl.m"),
)


def build(town: Site, houses: tuple[House, ...]) -> None:
    for house in houses:
        build_house(town, house)
