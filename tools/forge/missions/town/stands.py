"""The festival's viewing stands, which are the high ground of the canal, the school yard and the square."""

from itertools import product

import numpy as np

from forge.levels.kit import steel
from forge.levels.kit.site import Site, Span, around, grain_upright
from forge.missions.town.houses import tiled_roof
from forge.missions.town.models import put
from forge.missions.town.plan import CANAL_BED

_STEPS = 12
_DECK = _STEPS * steel.RISER
_EAVES = _DECK + 2.5  # the roof keeps anybody from leaping to a house's
_LENGTH, _STAIR = 3.0, 1.3
_PARAPET, _STRIPE = 0.95, 0.5


def build(town: Site) -> None:
    _stand(town.at(37, 47.7, turn=180), 9.4, stairs=(0, 9.4 - _STAIR), footing=CANAL_BED)
    _stand(town.at(29, 67, turn=90), 3, stairs=(3 - _STAIR,))
    _stand(town.at(49.8, 76, turn=270), 3, stairs=(0,))


def _stand(site: Site, width: float, stairs: tuple[float, ...], footing: float = 0.0) -> None:
    """A roofed deck. Its flights climb along X to its -X side, each from that far along Y."""
    deck = site.at(z=_DECK)
    deck.box((0, _LENGTH), (0, width), (-0.14, 0), "wood_old", top="wood_planks")
    for x, y in product((0.08, _LENGTH - 0.08), np.linspace(0.08, width - 0.08, round(width / 3) + 1)):
        grain_upright(site.box(around(x, 0.16), around(y, 0.16), (footing, _EAVES), "wood_cedar"))
    for y in stairs:
        steel.steps(deck, (y, y + _STAIR), _STEPS, "wood_old")
    south, east, north, west = deck.sides(_LENGTH, width)
    gaps = [(width - y - _STAIR, width - y) for y in stairs]
    for side, length, openings in (
        (south, _LENGTH, []),
        (east, width, []),
        (north, _LENGTH, []),
        (west, width, gaps),
    ):
        _parapet(side, length, openings)
        side.box((0, length), (0, 0.16), (_EAVES - _DECK - 0.16, _EAVES - _DECK), "wood_cedar")
    tiled_roof(site.at(_LENGTH, 0, _EAVES, turn=90), width, _LENGTH)
    for y in np.linspace(0, width, round(width / 4.5) + 2)[1:-1]:
        put(site, "red_lantern", _LENGTH / 2, y, _EAVES + 0.3)


def _parapet(side: Site, length: float, gaps: list[Span]) -> None:
    """Boards in the festival's red and white."""
    ends = [0.0, *sorted(end for gap in gaps for end in gap), length]
    for left, right in zip(ends[::2], ends[1::2], strict=True):
        if count := round((right - left) / _STRIPE):
            side.box((left, right), (-0.03, 0.11), (_PARAPET, _PARAPET + 0.06), "wood_cedar")
            side.box((left, right), (0, 0.08), (-0.14, _PARAPET), "plaster", back="wood_cedar")
            for x in np.linspace(left, right, count, endpoint=False):
                side.illusion.box((x, x + _STRIPE / 2), (-0.01, 0), (-0.14, _PARAPET), "metal_red")
