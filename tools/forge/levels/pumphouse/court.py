"""The paved court: its fountain, the bell, the guards' post and the transformer."""

from forge.levels.kit import controls, fittings, grime, loose, roofs, skyline
from forge.levels.kit.site import Site, around, grain_upright
from forge.levels.pumphouse.plan import BASIN_X, FOUNTAIN, GATE, HOUSE

BELFRY = (21.5, 6.5)
BUSHES = (
    (1.3, 4),
    (1.5, 14.5),
    (1.2, 19),
    (4.5, 1.4),
    (15, 1.3),
    (19, 1.5),
    (26, 1.6),
    (43.4, 23),
    (43, 2),
    (38, 37),
)
TUFTS = (
    (3.2, 6),
    (3.1, 12),
    (6, 2.6),
    (12, 2.5),
    (17.2, 2.7),
    (23, 2.4),
    (31, 3),
    (37, 2.6),
    (33, 23),
    (39, 24),
    (2.8, 21),
)


def build(works: Site) -> None:
    paving = {"texture": "concrete", "top": "stone_paving"}
    works.box((HOUSE[0] - 0.5, BASIN_X[0] - 0.5), (3, HOUSE[1]), (-0.3, 0), **paving)
    works.box(around(GATE, 2.6), (0, 3), (-0.3, 0), **paving)
    works.box((HOUSE[0] + 20, 36), (HOUSE[1], 36), (-0.3, -0.02), "gravel")
    _fountain(works.at(*FOUNTAIN))
    _belfry(works.at(*BELFRY, turn=-35))
    _guard_post(works)
    _transformer(works.at(29, 29))
    skyline.chimney(works.at(38.5, 31), 24, 1.7)
    for x, y in ((5.6, 8.5), (5.4, 17.5)):
        works.at(x, y).drum((0, 0.35), 1.25, "stone_wall", sides=8)
        works.at(x, y).drum((0.35, 0.37), 1.05, "dirt", sides=8)
        works.prop("tree_broadleaf", x, y, 0.3, turn=y * 40, scale=0.8)
    for name, places in (("bush", BUSHES), ("grass_tuft", TUFTS)):
        for x, y in places:
            works.prop(name, x, y, -0.05, turn=x * y * 7, solid=0)
    for x in (9.5, 26.4):
        fittings.lamp_post(works.at(x, 21, turn=180))


def _fountain(site: Site) -> None:
    site.drum((0, 0.1), 2.9, "concrete", sides=12)
    site.prop("fountain", 0, 0, 0.1)
    site.drum((0.15, 0.52), 1.62, "water", sides=18)
    site.drum((1.5, 1.57), 0.78, "water", sides=12)
    site.entity("env_fountain", (0, 0, 2.2), targetname="pumps", height=44)
    grime.patch(site.at(2.9, -2.2, turn=40), "stain_puddle", 2.6, 1.6)


def _belfry(site: Site) -> None:
    for x in (-0.7, 0.7):
        site.box(around(x, 0.45), around(0, 1.9), (0, 0.25), "concrete")
        grain_upright(site.box(around(x, 0.22), around(0, 0.22), (0.25, 3.75), "wood_old"))
        site.beam((x, 0.8, 0.25), (x, 0, 1.8), 0.12, 0.12, "wood_old")
        site.box(around(x, 0.16), around(0, 1.7), (3.6, 3.76), "wood_old")
    roofs.roof(
        site.at(y=-0.8), (-1.2, 1.2), roofs.Pitch(1.6, 3.76, 0.6), 0.25, "wood_old", front="roof_tiles"
    )
    site.entity("misc_bell", (0, 0, 3.2), turn=90, targetname="bell", target="give_signal")
    controls.switch(site.at(-0.7, -0.11, 1.3), "bell", "pumphouse.ring")


def _guard_post(works: Site) -> None:
    for x, y, turn in ((17.6, 19.2, 8), (19.6, 19.7, 20), (10.4, 19.4, -8)):
        works.prop("sandbags", x, y, turn=turn)
    for x, y in ((21.2, 22.9), (21.9, 22.6), (24.9, 23.6), (25.6, 26.4)):
        works.entity("misc_barrel", (x, y, 0), turn=x * 300)
    for x, y, z, size, turn in ((7.4, 22.6, 0, 1.2, 6), (8.8, 22.8, 0, 1.0, -9), (18, 9.2, 0, 1.1, 25)):
        controls.crate(works.at(x, y, z, turn=turn), size)
    loose.strew(works, ("ammo_boxes", 18.6, 20.3), ("stool", 10.6, 20.4), ("rations", 11.4, 20.3))
    loose.strew(works, ("crates", 19.2, 23.4), ("fire_point", 11.4, 23.5), ("ball", 9.5, 15.5))
    loose.strew(
        works,
        ("flower_pot", 16.2, 23.4),
        ("dustbin", 5.2, 23.3),
        ("carton_large+carton_fruit", 8.8, 22.8, 0.98, -9),
    )
    works.entity("item_ammo", (8.8, 21.6, 0.1))


def _transformer(site: Site) -> None:
    """Its pen has lost a panel, and whoever walks in is shocked."""
    site.box((0, 3), (0, 3), (-0.3, 0.12), "concrete")
    site.box((0.8, 2.2), (1, 2.2), (0.12, 1.7), "metal_green")
    for step in range(6):
        site.box(around(0.9 + step * 0.24, 0.05), (0.75, 2.45), (0.35, 1.45), "metal_green")
    for x in (1.05, 1.5, 1.95):
        site.at(x, 1.6).drum((1.7, 2.25), (0.11, 0.05), "tile", sides=6)
        fittings.cable(site, (x, 1.6, 2.25), (-5, x + 1.5, 6.5), 0.4)
    for side in site.sides(3, 3)[1:]:
        side.prop("fence", 1.5, 0, 0.1)
    fittings.sign(site.at(y=0.75), "DANGER", 1.5, 1.15, 0.9, board="metal_dark")
    site.brush_entity("trigger_hurt", dmg=20).box((0.6, 2.4), (0.6, 2.6), (0.1, 2.4), "trigger")
    site.entity("env_sound", (1.5, 1.6, 1), sound="motor", volume=0.6, radius=48)
