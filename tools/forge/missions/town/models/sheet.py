"""The one texture that all the town's models share, so that neighbours are drawn in one call."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from forge.missions.town.models import artwork, lettering
from forge.missions.town.models.easel import Easel
from forge.missions.town.models.lettering import INK, RED
from mozu.core.arrays import F64

PATH = "models/town/sheet_color.jpg"
_WIDTH, _HEIGHT = 2048, 1024
_MARGIN = 4  # pixels of its own edge round each picture, for the mipmaps

_Row = tuple[int, int, Callable[[Easel], None]]


def _draw_row(draw: Callable[..., None], row: tuple, easel: Easel) -> None:
    draw(easel, *row)


def _family(width: int, height: int, draw: Callable[..., None], rows: dict) -> dict[str, _Row]:
    return {
        f"{draw.__name__}_{name}": (width, height, partial(_draw_row, draw, row))
        for name, row in rows.items()
    }


_LANTERNS = {"red": ("酒", INK, (250, 62, 26)), "white": ("祭", RED, (255, 196, 110))}
PICTURES: dict[str, _Row] = {
    "plain": (96, 96, artwork.plain),
    "grain": (192, 128, artwork.grain),
    "shoji": (192, 128, artwork.shoji),
    "drapes": (160, 96, artwork.drapes),
    "night_glass": (96, 96, artwork.night_glass),
    "ward": (256, 160, artwork.ward),
    "groceries": (256, 160, artwork.groceries),
    "books": (256, 160, artwork.books),
    "display": (192, 160, artwork.display),
    "drinks": (128, 128, artwork.drinks),
    "drawers": (96, 128, partial(artwork.drawers, columns=2, rows=5)),
    "lockers": (160, 128, partial(artwork.drawers, columns=5, rows=5)),
    "fuji": (496, 200, artwork.fuji),
    "painted_doors": (200, 200, artwork.painted_doors),
    "scroll": (64, 160, artwork.scroll),
    "notices": (160, 96, artwork.notices),
    "dial": (96, 96, artwork.dial),
    "tools": (192, 96, artwork.tools),
    "eye_chart": (48, 96, artwork.eye_chart),
    "menu": (320, 96, lettering.menu),
    "blackboard": (400, 128, lettering.blackboard),
    "calligraphy": (256, 128, lettering.calligraphy),
    **_family(328, 80, lettering.board, lettering.BOARDS),
    **_family(64, 200, lettering.upright, lettering.UPRIGHTS),
    **_family(192, 80, lettering.curtain, lettering.CURTAINS),
    **_family(48, 160, lettering.banner, lettering.BANNERS),
    **_family(88, 128, lettering.poster, lettering.POSTERS),
    **_family(160, 80, lettering.lantern, _LANTERNS),
}


@cache
def _corners() -> dict[str, tuple[int, int]]:
    """On shelves, the tallest first."""
    corners, x, y, bottom = {}, 0, 0, 0
    for name in sorted(PICTURES, key=lambda name: -PICTURES[name][1]):
        width, height = (side + 2 * _MARGIN for side in PICTURES[name][:2])
        if x + width > _WIDTH:
            x, y = 0, bottom
        corners[name], x, bottom = (x, y), x + width, max(bottom, y + height)
    assert bottom <= _HEIGHT, "the pictures do not fit on the sheet"
    return corners


def uvs_in(name: str, places: F64) -> F64:
    """From places on one picture, where (0, 0) is its bottom left, to places on the sheet."""
    (x, y), (width, height, _) = _corners()[name], PICTURES[name]
    corner = x + _MARGIN, _HEIGHT - y - _MARGIN - height
    return (corner + places * (width, height)) / (_WIDTH, _HEIGHT)


def write_sheet(root: Path) -> None:
    sheet = Image.new("RGB", (_WIDTH, _HEIGHT), (128, 128, 128))
    for name, (width, height, draw) in PICTURES.items():
        draw(easel := Easel(name, width, height))
        padded = np.pad(np.asarray(easel.picture()), ((_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)), "edge")
        sheet.paste(Image.fromarray(padded), _corners()[name])
    (root / PATH).parent.mkdir(parents=True, exist_ok=True)
    sheet.save(root / PATH, quality=84, optimize=True)
