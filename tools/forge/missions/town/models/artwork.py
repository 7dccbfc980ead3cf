"""The pictures that are not lettering: windows, goods on shelves, and what hangs on walls."""

import numpy as np

from forge.benchwork.easel import Easel
from forge.missions.town.models.lettering import GOLD, GREEN, INDIGO, INK, OAK, PAPER, RED, SKY
from forge.surfaces.surface import Color

_WRAPPERS = (RED, GOLD, GREEN, SKY, PAPER, (222, 120, 40), INDIGO, (226, 150, 160))
_LAMPLIT = (255, 204, 132)


def plain(easel: Easel) -> None:
    easel.mottle(8, 8, 0.025)


def grain(easel: Easel) -> None:
    easel.fill((232, 232, 232))
    easel.mottle(24, 0.6, 0.07)
    easel.mottle(30, 4, 0.04)


def shoji(easel: Easel) -> None:
    easel.fill(_LAMPLIT)
    easel.mottle(5, 5, 0.015)
    easel.bars((120, 76, 40), 2, 8, 5)
    easel.light_from(0.4, 0.45)


def drapes(easel: Easel) -> None:
    easel.fill((255, 216, 156))
    easel.shape((150, 110, 70), (0.46, 0.2), (0.54, 0.2), (0.6, 0.32), (0.4, 0.32))
    easel.line((150, 110, 70), 1, (0.5, 0), (0.5, 0.2))
    easel.shape((226, 150, 84), (0, 0), (0.42, 0), (0.32, 1), (0, 1))
    easel.shape((226, 150, 84), (1, 0), (0.62, 0), (0.7, 1), (1, 1))
    easel.mottle(1.5, 40, 0.07)
    easel.light_from(0.5, 0.35)


def night_glass(easel: Easel) -> None:
    easel.fill((44, 60, 84))
    for left, width in ((0.25, 0.16), (0.47, 0.05), (0.9, 0.1)):
        easel.shape((60, 80, 108), (left, 0), (left + width, 0), (left + width - 0.3, 1), (left - 0.3, 1))
    easel.mottle(12, 12, 0.07)


def ward(easel: Easel) -> None:
    """Frosted glass, and the shadows on it of the doctor and a bed."""
    shadow = (128, 122, 104)
    easel.fill((250, 246, 220))
    easel.oval(shadow, (0.27, 0.2, 0.36, 0.36))
    easel.shape(
        shadow,
        (0.26, 0.37),
        (0.35, 0.35),
        (0.39, 0.5),
        (0.49, 0.64),
        (0.47, 0.67),
        (0.37, 0.58),
        (0.38, 1),
        (0.2, 1),
        (0.21, 0.5),
    )
    easel.oval(shadow, (0.8, 0.64, 0.89, 0.76))
    easel.shape(
        shadow, (0.44, 0.76), (0.5, 0.7), (0.62, 0.73), (0.78, 0.68), (0.94, 0.77), (0.94, 0.86), (0.44, 0.86)
    )
    easel.line(shadow, 2, (0.95, 1), (0.95, 0.2), (0.88, 0.2), (0.88, 0.55), (0.74, 0.7))
    easel.oval(shadow, (0.86, 0.23, 0.9, 0.36))
    easel.mottle(1, 1, 0.02)
    easel.light_from(0.55, 0.4)


def books(easel: Easel) -> None:
    """Four shelves of them, a few of each series together."""
    rows, spines = 4, (OAK, INDIGO, (120, 40, 36), (60, 84, 66), (190, 176, 144), (150, 116, 70), PAPER)
    easel.fill((40, 32, 26))
    for row in range(rows):
        left, foot = 0.01, (row + 0.97) / rows
        while left < 0.95:
            width, tall = easel.random.uniform(0.014, 0.03), easel.random.uniform(0.6, 0.92) / rows
            color, label = easel.pick(*spines), easel.pick(PAPER, PAPER, GOLD, INK)
            for _ in range(easel.random.integers(1, 5)):
                easel.fill(color, (left, foot - tall, left + width * 0.86, foot))
                easel.fill(
                    label, (left + width * 0.15, foot - tall * 0.75, left + width * 0.7, foot - tall * 0.45)
                )
                left += width
    easel.mottle(1.5, 12, 0.08)


def groceries(easel: Easel, ground: Color = (52, 42, 32)) -> None:
    """Four shelves of tins, bottles and cartons."""
    easel.fill(ground)
    for row, group in np.ndindex(4, 4):
        foot, color, kind = (row + 0.97) / 4, easel.pick(*_WRAPPERS), easel.random.integers(3)
        for left in group / 4 + 0.012 + np.arange(3) * 0.078:
            if kind == 0:
                for top in (foot - 0.15, foot - 0.072):
                    easel.fill((190, 194, 196), (left, top, left + 0.064, top + 0.072))
                    easel.fill(color, (left, top + 0.012, left + 0.064, top + 0.06))
            elif kind == 1:
                easel.fill(OAK, (left + 0.022, foot - 0.2, left + 0.042, foot))
                easel.oval(OAK, (left + 0.006, foot - 0.16, left + 0.058, foot - 0.08))
                easel.fill(color, (left + 0.006, foot - 0.11, left + 0.058, foot))
            else:
                easel.fill(color, (left, foot - 0.17, left + 0.068, foot))
            easel.oval(easel.pick(PAPER, GOLD), (left + 0.016, foot - 0.065, left + 0.05, foot - 0.015))


def display(easel: Easel) -> None:
    groceries(easel, _LAMPLIT)
    easel.bars((110, 76, 46), 3, 1, 4)
    easel.light_from(0.5, 0.1)


def drinks(easel: Easel) -> None:
    easel.fill((226, 240, 250))
    for row in range(3):
        top = row / 3 + 0.05
        for left in np.arange(0.05, 0.9, 0.115):
            easel.fill(easel.pick(*_WRAPPERS[:4], OAK), (left, top, left + 0.08, top + 0.17))
            easel.fill(PAPER, (left, top + 0.06, left + 0.08, top + 0.1))
        easel.fill((40, 44, 52), (0, top + 0.19, 1, top + 0.26))
        for left in np.arange(0.065, 0.9, 0.115):
            easel.fill(easel.pick(SKY, SKY, RED), (left, top + 0.21, left + 0.05, top + 0.24))


def drawers(easel: Easel, columns: int, rows: int) -> None:
    grain(easel)
    easel.bars((70, 66, 62), 2.5, columns, rows)
    for column, row in np.ndindex(columns, rows):
        x, y = (column + 0.5) / columns, (row + 0.5) / rows
        easel.fill((60, 56, 52), (x - 0.16 / columns, y - 0.012, x + 0.16 / columns, y + 0.018))


def fuji(easel: Easel) -> None:
    for step in range(24):
        easel.fill((84 + 5 * step, 156 + 3 * step, 220), (0, step / 32, 1, 1))
    easel.shape(
        (70, 100, 160), (0.12, 0.74), (0.34, 0.46), (0.46, 0.14), (0.54, 0.14), (0.66, 0.46), (0.9, 0.74)
    )
    snow = [(0.39 + 0.0275 * step, 0.33 + 0.08 * (step % 2)) for step in range(9)]
    easel.shape((244, 246, 250), (0.46, 0.14), *snow, (0.54, 0.14))
    for x, y in easel.random.uniform((0, 0.5), (1, 0.62), (9, 2)):
        easel.oval((236, 242, 248), (x - 0.08, y, x + 0.08, y + 0.045))
    easel.fill((46, 122, 170), (0, 0.72, 1, 1))
    for x, y in easel.random.uniform((0, 0.76), (1, 1), (40, 2)):
        easel.line((190, 222, 236), 1, (x, y), (x + 0.04, y))
    for x in (0.06, 0.93):
        pine(easel, x, GREEN)


def pine(easel: Easel, x: float, needles: Color) -> None:
    easel.line(OAK, 5, (x, 1), (x + 0.03, 0.75), (x - 0.02, 0.58), (x + 0.02, 0.4))
    for across, y in easel.random.uniform((-0.08, 0.34), (0.08, 0.7), (9, 2)):
        easel.oval(needles, (x + across - 0.06, y, x + across + 0.06, y + 0.06))


def painted_doors(easel: Easel) -> None:
    easel.fill((222, 204, 156))
    for x, y in easel.random.uniform(0, 1, (7, 2)):
        easel.oval((206, 168, 84), (x - 0.25, y, x + 0.25, y + 0.08))
    easel.oval(RED, (0.68, 0.14, 0.82, 0.28))
    pine(easel, 0.28, (52, 84, 60))
    easel.bars(INK, 4, 2, 1)


def scroll(easel: Easel) -> None:
    easel.fill((96, 104, 84))
    easel.fill(PAPER, (0.14, 0.16, 0.86, 0.88))
    easel.write("山高水長", INK, (0.26, 0.2, 0.74, 0.84), is_upright=True)


def notices(easel: Easel) -> None:
    easel.fill((70, 104, 84))
    for index in range(8):
        left, top = np.array([index % 4 / 4, index // 4 / 2]) + easel.random.uniform(0.02, 0.05, 2)
        easel.fill(
            easel.pick(PAPER, PAPER, (236, 214, 140), (200, 220, 230)), (left, top, left + 0.19, top + 0.41)
        )
        easel.fill(easel.pick(RED, INDIGO, INK), (left + 0.03, top + 0.04, left + 0.16, top + 0.1))
        for y in np.arange(top + 0.16, top + 0.38, 0.05):
            easel.line((120, 116, 108), 1, (left + 0.03, y), (left + easel.random.uniform(0.1, 0.17), y))


def dial(easel: Easel) -> None:
    easel.fill((250, 240, 210))
    for turn in np.arange(12) * np.pi / 6:
        way = np.array([np.sin(turn), np.cos(turn)])
        easel.line(INK, 3, tuple(0.5 + 0.36 * way), tuple(0.5 + 0.45 * way))
    easel.line(INK, 4, (0.4, 0.27), (0.5, 0.5), (0.8, 0.33))


def tools(easel: Easel) -> None:
    easel.fill((156, 124, 84))
    for index in range(22):
        x, top = (index % 11 + 0.7) / 11.4, index // 11 * 0.48 + 0.1
        foot = top + easel.random.uniform(0.16, 0.34)
        easel.line(easel.pick(INK, RED, (170, 174, 178)), 3, (x, top), (x, foot))
        easel.oval((70, 72, 76), (x - 0.022, top - 0.04, x + 0.022, top + 0.03))


def eye_chart(easel: Easel) -> None:
    easel.fill((244, 244, 236))
    for row, letters in enumerate(("C い", "こ C り", "つ C へ C", "C く に C と")):
        easel.write(letters, INK, (0.12, 0.06 + 0.24 * row, 0.88, 0.26 + 0.205 * row))
