"""What is printed, woven and glazed on loose things."""

import numpy as np

from forge.benchwork.easel import Easel
from forge.benchwork.sheet import Sheet, family
from forge.missions.town.models import artwork, lettering
from forge.missions.town.models.lettering import GOLD, GREEN, INDIGO, INK, OAK, PAPER, RED, SKY
from forge.surfaces.surface import Color

_KRAFT, _ORANGE = (176, 138, 92), (226, 126, 36)
# Each is its words, their colour, the ground's, and that of the disc behind them.
_WRAPPERS = {
    "peaches": ("白桃", RED, SKY, (250, 206, 170)),
    "mackerel": ("さば", INDIGO, RED, PAPER),
    "tea": ("新茶", INK, GREEN, GOLD),
    "paint": ("ペンキ", INDIGO, PAPER, GOLD),
    "beer": ("麦酒", RED, PAPER, GOLD),
    "sake": ("檜の雫", INK, PAPER, (222, 206, 170)),
    "medicine": ("薬", GREEN, PAPER, (250, 250, 246)),
    "cask": ("酒", INK, (216, 198, 150), RED),
    "extinguisher": ("消火器", INK, RED, PAPER),
}
_PACKETS = {
    "crackers": ("せんべい", PAPER, _ORANGE, OAK),
    "soap": ("洗剤", INDIGO, SKY, PAPER),
    "oil": ("機械油", INK, (168, 172, 170), GOLD),
    "rice": ("新米", INK, (206, 184, 138), PAPER),
}
_CARTONS = {"fruit": ("みかん", GREEN, _ORANGE), "fragile": ("われもの注意", RED, _KRAFT)}


def wrapper(easel: Easel, text: str, ink: Color, ground: Color, disc: Color) -> None:
    """It goes right round, so it says the same on both sides."""
    easel.fill(ground)
    for y in (0.07, 0.93):
        easel.line(disc, 2, (0, y), (1, y))
    for x in (0.25, 0.75):
        easel.oval(disc, (x - 0.16, 0.14, x + 0.16, 0.86))
        easel.write(text, ink, (x - 0.08, 0.22, x + 0.08, 0.78), is_upright=True)
    easel.mottle(3, 3, 0.035)


def packet(easel: Easel, text: str, ink: Color, ground: Color, disc: Color) -> None:
    easel.fill(ground)
    easel.oval(disc, (0.12, 0.08, 0.88, 0.8))
    easel.write(text, ink, (0.3, 0.16, 0.7, 0.72), is_upright=True)
    easel.fill(RED, (0, 0.86, 1, 0.93))
    easel.mottle(4, 4, 0.04)


def carton(easel: Easel, text: str, ink: Color, mark: Color) -> None:
    easel.fill(_KRAFT)
    easel.oval(mark, (0.08, 0.26, 0.32, 0.62))
    for x in (0.15, 0.25) if mark == _KRAFT else ():
        easel.shape(INK, (x, 0.26), (x + 0.045, 0.42), (x - 0.045, 0.42))
        easel.line(INK, 3, (x, 0.4), (x, 0.62))
    easel.write(text, ink, (0.36, 0.28, 0.94, 0.6))
    easel.line(ink, 3, (0.06, 0.78), (0.94, 0.78))
    easel.mottle(0.6, 30, 0.025)
    easel.mottle(12, 12, 0.035)


def weave(easel: Easel) -> None:
    easel.fill((130, 130, 130))
    for column, row in np.ndindex(25, 10):
        left, tone = (column - row % 2 / 2) / 24, int(easel.random.uniform(205, 255))
        easel.fill((tone,) * 3, (left + 0.003, row / 10 + 0.012, left + 0.037, row / 10 + 0.088))


def staves(easel: Easel) -> None:
    artwork.plain(easel)
    for stave in range(16):
        easel.fill((int(easel.random.uniform(205, 245)),) * 3, (stave / 16, 0, (stave + 1) / 16, 1))
        easel.line((120, 112, 104), 1, (stave / 16, 0), (stave / 16, 1))
    easel.mottle(0.6, 20, 0.05)


def washi(easel: Easel) -> None:
    easel.fill((238, 230, 210))
    easel.mottle(3, 3, 0.02)
    easel.bars((150, 112, 72), 2.5, 4, 7)


def glaze(easel: Easel) -> None:
    """A dark one, which has run down from the shoulder."""
    easel.fill((140, 88, 52))
    easel.fill((58, 42, 34), (0, 0, 1, 0.24))
    for x, length in easel.random.uniform((0.03, 0.3), (0.97, 0.7), (18, 2)):
        easel.oval((58, 42, 34), (x - 0.018, 0, x + 0.018, length))
    easel.mottle(2, 5, 0.07)


def porcelain(easel: Easel) -> None:
    easel.fill((234, 236, 232))
    for y in (0.06, 0.86):
        easel.line(INDIGO, 3, (0, y), (1, y))
    for petal in range(8):
        x = (petal + 0.5) / 8
        easel.oval((62, 96, 168), (x - 0.04, 0.28, x + 0.04, 0.64))
        easel.oval((234, 236, 232), (x - 0.015, 0.4, x + 0.015, 0.52))


def daruma(easel: Easel) -> None:
    """One eye is still to be painted in."""
    easel.fill(RED)
    easel.oval((240, 214, 184), (0.14, 0.14, 0.36, 0.52))
    for x in (0.205, 0.295):
        easel.oval((250, 250, 250), (x - 0.025, 0.25, x + 0.025, 0.36))
        easel.line(INK, 3, (x - 0.035, 0.22), (x + 0.035, 0.22))
    easel.oval(INK, (0.283, 0.28, 0.307, 0.335))
    easel.line(INK, 3, (0.19, 0.46), (0.25, 0.41), (0.31, 0.46))
    easel.write("福", GOLD, (0.19, 0.58, 0.31, 0.86))


def stencil(easel: Easel) -> None:
    easel.fill((78, 86, 58))
    easel.write("7.62 × 39", GOLD, (0.12, 0.2, 0.88, 0.5))
    easel.write("700 CARTRIDGES", GOLD, (0.12, 0.6, 0.88, 0.78))
    easel.mottle(3, 3, 0.07)


def wireless(easel: Easel) -> None:
    easel.fill((206, 196, 170))
    for y in np.linspace(0.14, 0.86, 9):
        easel.line(OAK, 2, (0.06, y), (0.56, y))
    easel.fill(INK, (0.62, 0.14, 0.94, 0.42))
    easel.line(RED, 1.5, (0.74, 0.14), (0.74, 0.42))
    for x in (0.64, 0.81):
        easel.oval(OAK, (x, 0.58, x + 0.12, 0.8))


SHEET = Sheet(
    "models/loose/sheet_color.jpg",
    1024,
    768,
    {
        "plain": (96, 96, artwork.plain),
        "grain": (192, 128, artwork.grain),
        "painted_doors": (200, 200, artwork.painted_doors),
        "shoji": (96, 64, artwork.shoji),
        "washi": (128, 200, washi),
        "weave": (192, 64, weave),
        "staves": (192, 64, staves),
        "glaze": (128, 96, glaze),
        "porcelain": (128, 48, porcelain),
        "daruma": (192, 96, daruma),
        "stencil": (96, 56, stencil),
        "wireless": (96, 56, wireless),
        **family(160, 72, wrapper, _WRAPPERS),
        **family(72, 96, packet, _PACKETS),
        **family(144, 96, carton, _CARTONS),
        **family(160, 80, lettering.lantern, lettering.LANTERNS),
    },
)
