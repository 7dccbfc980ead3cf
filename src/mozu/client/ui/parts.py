"""What a panel is made of: texts, bars and icons, in rows and columns, on plates.

Parts are values, so the HUD can tell when one has changed. Their lengths are designed pixels. A part lays
itself out as a Block in real pixels, in which nothing overlaps but a plate and what is on it.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from panda3d.core import GeomNode

from mozu.client.ui import shapes
from mozu.client.ui.canvas import INK, WHITE, Align, Color, faded
from mozu.client.ui.lettering import outline_width, text_width
from mozu.client.ui.word_wrap import shorten, wrap
from mozu.core.content.files import File

SMALL, BODY, LARGE, HEADLINE = 13, 17, 28, 38  # the sizes of text
LEAST_TEXT = 12  # pixels, whatever the window and `hud_scale`
PLATE = faded(INK, 0.78)  # dark enough for every colour of text, with pure white behind it
_TROUGH = 0.2  # the opacity of a bar's empty part
_LONGEST = 3000  # characters
_LEADING, _MOST_EVENED = 1.3, 4


class Style(NamedTuple):
    unit: float  # pixels to a designed one
    tallest: int  # the pixels that the window has for a panel
    most_rows: int  # of any one text

    def px(self, size: float) -> int:
        return max(round(size * self.unit), 1) if size else 0

    def letters(self, size: float) -> int:
        return max(round(size * self.unit), LEAST_TEXT)


class Figure(NamedTuple):
    """A shape, by its middle."""

    shape: GeomNode
    x: float
    y: float
    color: Color
    scale: tuple[float, float] = (1.0, 1.0)
    turn: float = 0.0  # degrees clockwise


class Words(NamedTuple):
    text: str
    left: int
    baseline: int
    pixels: int
    color: Color
    is_outlined: bool


class Block(NamedTuple):
    width: int
    height: int
    strokes: tuple[Figure | Words, ...] = ()
    inner: tuple[tuple[int, int, "Block"], ...] = ()  # each with its left and top
    text: str = ""
    baseline: int = 0
    opacity: float = 1.0

    @property
    def is_cut(self) -> bool:
        return self.text.endswith("…") or any(block.is_cut for _, _, block in self.inner)

    def walk(self, x: int = 0, y: int = 0, opacity: float = 1.0) -> Iterator[tuple[int, int, float, "Block"]]:
        """This and all that is in it, the lowest first."""
        yield x, y, (opacity := opacity * self.opacity), self
        for left, top, block in self.inner:
            yield from block.walk(x + left, y + top, opacity)


class Part(Protocol):
    def lay(self, style: Style, room: int, fill: int, /) -> Block:
        """No wider than `room`, if it can. One that stretches is at least as wide as `fill`."""

    def __hash__(self) -> int: ...


@lru_cache(1024, typed=True)
def laid(part: Part, style: Style, room: int, fill: int = 0) -> Block:
    return part.lay(style, room, fill)


def _indent(align: str, spare: int) -> int:
    return {"centre": spare // 2, "right": spare}.get(align, 0)


class Text(NamedTuple):
    """It wraps into `rows`. What is left over is cut short, or with `progress` is shown a page at a time."""

    text: str
    size: float = BODY
    color: Color = WHITE
    rows: int = 1
    align: Align = "left"
    is_outlined: bool = False  # for text that is on no plate
    progress: float | None = None  # from 0 to 1
    leading: float = _LEADING  # figures need no more than 1

    def lay(self, style: Style, room: int, fill: int) -> Block:
        pixels = style.letters(self.size)
        edge, step = outline_width(pixels) * self.is_outlined, round(pixels * self.leading)
        room, most = max(room - 2 * edge, pixels), min(self.rows, style.most_rows)
        every = _wrapped(self.text[:_LONGEST], pixels, room)
        rows, shown = (
            (every, self.text[:_LONGEST]) if len(every) <= most else self._page(every, most, pixels, room)
        )
        if self.progress is not None:  # every page is as large as the largest, so that the panel keeps still
            fill = max(fill, *(text_width(row, pixels) + 2 * edge for row in every))
        widths = [text_width(row, pixels) + 2 * edge for row in rows]
        width, first = max(fill, *widths), edge + round(step / 2 + 0.37 * pixels)
        strokes = tuple(
            Words(
                row,
                edge + _indent(self.align, width - own),
                first + index * step,
                pixels,
                self.color,
                self.is_outlined,
            )
            for index, (row, own) in enumerate(zip(rows, widths, strict=True))
            if row
        )
        return Block(width, min(len(every), most) * step + 2 * edge, strokes, (), shown, first)

    def _page(self, rows: list[str], most: int, pixels: int, room: int) -> tuple[list[str], str]:
        space = " " * (" " in self.text)
        if self.progress is None:
            rest = f"{rows[most - 1]}{space}{rows[most]}…"
            rows = [*rows[: most - 1], shorten(rest, room, lambda each: text_width(each, pixels))]
        else:
            row = min(int((len(rows) + 0.5) * self.progress), len(rows) - 1)  # the last stays a little longer
            rows = rows[row - row % most :][:most]
        return rows, space.join(rows)


@lru_cache(256)
def _wrapped(text: str, pixels: int, room: int) -> list[str]:
    """A few rows are made about as long as one another, so that no word is left alone on the last."""

    def rows_in(width: int) -> list[str]:
        return wrap(text, width, lambda each: text_width(each, pixels))

    rows = rows_in(room)
    if 1 < len(rows) <= _MOST_EVENED and "\n" not in text:
        even = text_width(text, pixels) // len(rows)
        for width in range(even + 2 * pixels, room, 2 * pixels):
            if len(narrower := rows_in(width)) == len(rows):
                return narrower
    return rows


class Bar(NamedTuple):
    """It takes the width that is to spare."""

    share: float
    color: Color = WHITE
    height: float = 4
    width: float = 40  # at least

    def lay(self, style: Style, room: int, fill: int) -> Block:
        width, height = max(min(style.px(self.width), room), fill), max(style.px(self.height), 2)
        filled = round(width * min(max(self.share, 0.0), 1.0))
        boxes = (width * (filled < width), faded(WHITE, _TROUGH)), (filled, self.color)
        strokes = (
            Figure(shapes.card(), own / 2, height / 2, color, (own, height)) for own, color in boxes if own
        )
        return Block(width, height, tuple(strokes))


class Icon(NamedTuple):
    glyph: shapes.Glyph
    size: float = BODY
    color: Color = WHITE
    turn: float = 0.0  # degrees clockwise

    def lay(self, style: Style, room: int, fill: int) -> Block:
        side = style.letters(self.size)
        shape = shapes.picture(shapes.glyph, self.glyph, side)
        return Block(side, side, (Figure(shape, side / 2, side / 2, self.color, (side, side), self.turn),))


class Picture(NamedTuple):
    """A mod's own icon."""

    file: File
    size: float = BODY

    def lay(self, style: Style, room: int, fill: int) -> Block:
        side = style.letters(self.size)
        shape = shapes.picture(shapes.fitted, self.file, side)
        return Block(side, side, (Figure(shape, side / 2, side / 2, (1.0, 1.0, 1.0, 1.0), (side, side)),))


class Row(NamedTuple):
    """Spare width goes to the part numbered `stretches`. When there is too little, the widest gives way."""

    parts: tuple[Part, ...]
    gap: float = 8
    stretches: int | None = None
    align: Literal["middle", "baseline", "top"] = "middle"

    def lay(self, style: Style, room: int, fill: int) -> Block:
        gap, blocks = style.px(self.gap), [laid(part, style, room) for part in self.parts]
        gaps = gap * (len(blocks) - 1)
        for index in sorted(range(len(blocks)), key=lambda index: -blocks[index].width):
            if (excess := gaps + sum(block.width for block in blocks) - room) > 0:
                share = min(blocks[index].width, (room - gaps) // len(blocks))
                blocks[index] = laid(self.parts[index], style, max(blocks[index].width - excess, share))
        if self.stretches is not None and (spare := fill - gaps - sum(block.width for block in blocks)) > 0:
            own = blocks[self.stretches].width + spare
            blocks[self.stretches] = laid(self.parts[self.stretches], style, own, own)
        lines = [
            {"middle": each.height // 2, "baseline": each.baseline, "top": 0}[self.align] for each in blocks
        ]
        inner, x = [], 0
        for block, line in zip(blocks, lines, strict=True):
            inner.append((x, max(lines) - line, block))
            x += block.width + gap
        return Block(x - gap, max(y + block.height for _, y, block in inner), (), tuple(inner))


class Column(NamedTuple):
    parts: tuple[Part, ...]
    gap: float = 2
    align: Align | Literal["fill"] = "fill"

    def lay(self, style: Style, room: int, fill: int) -> Block:
        is_filled, gap = self.align == "fill", style.px(self.gap)
        blocks = [laid(part, style, room, fill * is_filled) for part in self.parts]
        width, inner, y = max(fill, *(block.width for block in blocks)), [], 0
        for part, block in zip(self.parts, blocks, strict=True):
            own = laid(part, style, room, width) if is_filled and block.width < width else block
            inner.append((_indent(self.align, width - own.width), y, own))
            y += own.height + gap
        return Block(max(x + block.width for x, _, block in inner), y - gap, (), tuple(inner))


class Flow(NamedTuple):
    """Side by side, in as few even rows as there is room for."""

    parts: tuple[Part, ...]
    gap: float = 4

    def lay(self, style: Style, room: int, fill: int) -> Block:
        widths, count = [laid(part, style, room).width + style.px(self.gap) for part in self.parts], 1
        for lines in range(1, len(widths) + 1):
            count = -(-len(widths) // lines)
            if all(sum(widths[at : at + count]) <= room for at in range(0, len(widths), count)):
                break
        rows = (
            Row(self.parts[at : at + count], self.gap, None, "top") for at in range(0, len(widths), count)
        )
        return Column(tuple(rows), self.gap, "centre").lay(style, room, 0)


class Plate(NamedTuple):
    """The ground that keeps text legible."""

    part: Part
    width: float = 0  # at least
    padding: tuple[float, float] = (12, 7)
    color: Color = PLATE
    opacity: float = 1.0  # of it and all that is on it

    def lay(self, style: Style, room: int, fill: int) -> Block:
        x, y = map(style.px, self.padding)
        fill = max(min(style.px(self.width), room), fill)
        block = laid(self.part, style, max(room, fill) - 2 * x, max(fill - 2 * x, 0))
        width, height = max(block.width + 2 * x, fill), block.height + 2 * y
        ground = Figure(shapes.rounded(width, height, style.px(4)), width / 2, height / 2, self.color)
        return Block(width, height, (ground,), ((x, y, block),), opacity=self.opacity)


def key_cap(name: str) -> Part:
    return Plate(Text(name, 15, INK, align="centre"), 24, (6, 2), WHITE)


def fade(left: float, over: float) -> float:
    """An opacity that falls through the last of some time, in few steps, as each is drawn anew."""
    return round(min(max(left / over, 0.0), 1.0) * 16) / 16
