"""The streets' paving, the canal and its bridges."""

import numpy as np

from forge.levels.kit import fittings, grime
from forge.levels.kit.site import Site, Span, around
from forge.missions.town.models import put
from forge.missions.town.models.street import CROWN
from forge.missions.town.plan import BAY, CANAL, CANAL_BED, STREETS, TOWN, WATER

STONE_BRIDGE, FOOTBRIDGE = (44.0, 50.0), (14.0, 18.0)
_STAIRS = (8, 30, 56)  # where a flight down to the water begins, on both banks


def build(town: Site) -> None:
    west, east, south, north = TOWN
    for y in ((south, CANAL[2]), (CANAL[3], north)):
        town.box((west, east), y, (-2, 0), "stone_wall", top="gravel")
    for (left, right, near, far), paving in STREETS.values():
        town.box((left, right), (near, far), (-0.2, 0), paving)
    _canal(town)
    _bridge(town, STONE_BRIDGE, "stone_wall", "stone_paving", "stone")
    _bridge(town, FOOTBRIDGE, "wood_cedar", "wood_old", "red")
    _road_marks(town)


def _canal(town: Site) -> None:
    west, east, south, north = CANAL
    town.box((west, east), (south, north), (-2, CANAL_BED), "gravel")
    town.box((west, east), (south, north), (CANAL_BED, WATER), "water")
    for end in (town.at(west, south, turn=90), town.at(east, north, turn=270)):
        end.box((0, 6), (0, 8), (-2, 0), "stone_wall")
        culvert = [
            (3 + 1.6 * np.cos(turn), CANAL_BED + 1.25 * np.sin(turn)) for turn in np.linspace(0, np.pi, 7)
        ]
        end.slab(culvert, (-0.03, 0), "metal_dark")
    for y, inward in ((south, 1), (north, -1)):
        town.box((west, east), around(y - 0.15 * inward, 0.45), (-0.2, 0.06), "concrete_blocks")
        for x in _STAIRS:
            for step in range(5):
                tread = (x + 0.4 * step, x + 0.4 * step + 0.4) if step else (x - 1.6, x + 0.4)
                town.box(
                    tread, (y, y + 1.4 * inward), (CANAL_BED, -0.25 * step), "stone_wall", top="concrete"
                )
        for x in np.arange(west + BAY / 2, east, BAY):
            gaps = (STONE_BRIDGE, FOOTBRIDGE, *((stairs - 2, stairs) for stairs in _STAIRS))
            if not any(left < x < right for left, right in gaps):
                put(town, "railing_stone", x, y - 0.15 * inward, 0.06)


def _bridge(town: Site, x: Span, sides: str, deck: str, parapet: str) -> None:
    """It is humped, so that a man can wade under it."""
    middle = town.at(sum(x) / 2, sum(CANAL[2:]) / 2)
    across = around(0, x[1] - x[0])
    middle.box(across, (-1, 1), (CROWN - 0.22, CROWN), sides, top=deck)
    for half in (middle, middle.at(turn=180)):
        half.moulding(
            across, [(1, CROWN), (1, CROWN - 0.22), (3, -0.7), (3.5, -0.2), (3.5, 0.02)], sides, top=deck
        )
        put(half, f"parapet_{parapet}", across[1] - 0.12, turn=90)


def _road_marks(town: Site) -> None:
    for across, along in (
        ((8, 8.7), (0, 20)),
        ((13.3, 14), (0, 20)),
        ((56, 56.7), (50, 64)),
        ((61.3, 62), (50, 64)),
    ):
        town.box(across, along, (-0.2, 0), "concrete_blocks")  # the lids of the drains
    for x in (9.1, 12.9, 56.9, 61.1):
        fittings.marking(town, around(x, 0.12), (-14, 19) if x < 20 else (51, 63), "paint_white")
    for y in (76.9, 81.1):
        fittings.marking(town, (79, 124), around(y, 0.12), "paint_white")
    for x in np.arange(9.6, 12.6, 0.9):
        fittings.marking(town, around(x + 0.05, 0.45), (-3.5, -1), "paint_white")
    for x, y in ((11.4, 7), (26, 12), (42, 71), (59, 58), (86, 79)):
        grime.patch(town.at(x, y), "metal_manhole", 0.8, 0.8)
    for x, y in (
        (10, 3),
        (12.4, 15),
        (19, 23),
        (33, 22.4),
        (46, 29),
        (25.5, 6),
        (22, 55),
        (60, 74),
        (83, 78),
    ):
        grime.patch(town.at(x, y, turn=x * y), "stain_puddle", 3, 1.8)
