"""The one texture that all the town's models share, so that neighbours are drawn in one call."""

from functools import partial

from forge.benchwork.sheet import Picture, Sheet, family
from forge.missions.town.models import artwork, lettering

_PICTURES: dict[str, Picture] = {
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
    **family(328, 80, lettering.board, lettering.BOARDS),
    **family(64, 200, lettering.upright, lettering.UPRIGHTS),
    **family(192, 80, lettering.curtain, lettering.CURTAINS),
    **family(48, 160, lettering.banner, lettering.BANNERS),
    **family(88, 128, lettering.poster, lettering.POSTERS),
    **family(160, 80, lettering.lantern, lettering.LANTERNS),
}
SHEET = Sheet("models/town/sheet_color.jpg", 2048, 1024, _PICTURES)
