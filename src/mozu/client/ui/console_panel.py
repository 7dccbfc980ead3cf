"""The console as it drops over the picture: all that is logged, and one line of input with history."""

import logging
from collections import deque

from mozu.client.input.line_editor import LineEditor
from mozu.client.ui.canvas import AMBER, FAINT, INK, RED, WHITE, Box, Canvas, Color, Label, faded
from mozu.core.console.console import Console

_KEPT_LINES = 2000
_LONGEST_LINE = 4000
_MOST_ROWS = 40
_SCROLL = {"page_up": 10, "page_down": -10, "wheel_up": 3, "wheel_down": -3}


class ConsolePanel(logging.Handler):
    def __init__(self, canvas: Canvas, console: Console) -> None:
        super().__init__()
        self.is_open = False
        self._canvas, self._console, self.editor = canvas, console, LineEditor(console.completions)
        self._sheet = sheet = canvas.sheet("console", 50)
        self._back, self._field, self._rule, self._cursor = (Box(sheet) for _ in range(4))
        self._rows = [Label(canvas, sheet, 15) for _ in range(_MOST_ROWS)]
        self._prompt, self._more = Label(canvas, sheet, 15), Label(canvas, sheet, 15, "right")
        self._lines: deque[tuple[str, Color]] = deque(maxlen=_KEPT_LINES)
        self._scrolled = 0  # rows back from the newest
        self._drawn: tuple[object, ...] = ()
        self._printed = 0
        console.on_report = lambda line: self.print(line, FAINT)

    def emit(self, record: logging.LogRecord) -> None:
        self.print(
            record.getMessage(),
            RED if record.levelno >= logging.ERROR else AMBER if record.levelno >= logging.WARNING else WHITE,
        )

    def print(self, text: str, color: Color) -> None:
        self._lines += [(line[:_LONGEST_LINE], color) for line in text.split("\n")]
        self._printed += 1

    def press(self, key: str) -> None:
        if key == "enter":
            line, self._scrolled = self.editor.enter(), 0
            self.print(f"> {line}", FAINT)
            self._console.submit(line)
        elif key == "tab" and (choices := self.editor.complete()):
            self.print("   ".join(choices), FAINT)
        elif key in _SCROLL:
            self._scrolled = max(self._scrolled + _SCROLL[key], 0)
        else:
            self.editor.edit(key)

    def update(self) -> None:
        canvas, editor = self._canvas, self.editor
        self._sheet.show() if self.is_open else self._sheet.hide()
        wanted = canvas.width, canvas.height, self._printed, self._scrolled, editor.before, editor.after
        if self.is_open and wanted != self._drawn:
            self._drawn = wanted
            self._lay_out()

    def _lay_out(self) -> None:
        canvas, margin, step = self._canvas, self._canvas.px(14), round(self._prompt.pixels * 1.35)
        bottom, width = canvas.height // 2, canvas.width - 2 * margin
        field = bottom - step - canvas.px(10)
        self._back.show(0, 0, canvas.width, field, faded(INK, 0.88))
        self._field.show(0, field, canvas.width, bottom - field, faded(INK, 0.96))
        self._rule.show(0, bottom, canvas.width, canvas.px(2), AMBER)
        rows = self._visible_rows(min(field // step, _MOST_ROWS), width)
        for index, label in enumerate(self._rows):
            text, color = rows[index] if index < len(rows) else ("", WHITE)
            label.show(text, margin, field - canvas.px(9) - index * step, color)
        before, baseline = f"> {self.editor.before}", bottom - canvas.px(10)
        slid = max(self._prompt.width_of(before) - width, 0)
        self._prompt.show(before + self.editor.after, margin - slid, baseline)
        cursor = margin - slid + self._prompt.width_of(before)
        self._cursor.show(
            cursor,
            baseline - self._prompt.pixels + 1,
            canvas.px(1.5),
            self._prompt.pixels + canvas.px(3),
            AMBER,
        )
        self._more.show(
            f"↓ {self._scrolled}" if self._scrolled else "", canvas.width - margin, baseline, AMBER
        )

    def _visible_rows(self, count: int, width: int) -> list[tuple[str, Color]]:
        """The newest first."""
        rows: list[tuple[str, Color]] = []
        for text, color in reversed(list(self._lines)):
            if len(rows) >= self._scrolled + count:
                break
            rows += [(row, color) for row in reversed(self._prompt.wrapped(text, width))]
        self._scrolled = max(min(self._scrolled, len(rows) - count), 0)
        return rows[self._scrolled : self._scrolled + count]
