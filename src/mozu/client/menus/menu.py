"""A stack of pages, and how keys, buttons and the pointer move through it."""

import math
import string
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mozu.client.audio.soundscape import Click
from mozu.client.input.line_editor import LineEditor
from mozu.client.menus.page import Action, Page, Row
from mozu.core.settings.keys import MOVES

_MEANINGS = MOVES | {
    "accept": ("enter", "space", "pad_a"),
    "click": ("mouse1",),
    "back": ("escape", "backspace", "mouse3", "pad_b"),
    "remove": ("delete", "pad_x"),
    "previous tab": ("q", "page_up", "pad_lb"),
    "next tab": ("e", "page_down", "tab", "pad_rb"),
}
_MEANING_OF = {key: meaning for meaning, keys in _MEANINGS.items() for key in keys}
_PAD_LETTERS = string.ascii_lowercase + string.digits + ".:/-_ " + string.ascii_uppercase


class HitArea(NamedTuple):
    """Something that the pointer can be on, in pixels, as it was last drawn."""

    left: int
    top: int
    right: int
    bottom: int
    row: int | None = None
    act: Action | None = None  # if a click does not simply choose the row
    is_slider: bool = False
    needs_click: bool = False  # the pointer passes over it on its way elsewhere, and leaves the focus


@dataclass(slots=True)
class OpenPage:
    name: str
    build: Callable[[], Page]
    page: Page
    focus: int
    top: int = 0  # the first row in view
    age: float = 0.0  # seconds since it came into view
    editor: LineEditor | None = None  # while he types into the row that has the focus


class Menu:
    def __init__(self) -> None:
        self.stack: list[OpenPage] = []
        self.spots: list[HitArea] = []
        self.on_click: Callable[[Click], None] = lambda kind: None
        self._pointer = -1.0, -1.0
        self._dragged: HitArea | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.stack)

    @property
    def is_dragging(self) -> bool:
        return self._dragged is not None

    @property
    def root(self) -> str:
        return self.stack[0].name if self.stack else ""

    @property
    def place(self) -> OpenPage:
        return self.stack[-1]

    @property
    def row(self) -> Row:
        return self.place.page.rows[self.place.focus] if self.place.page.rows else Row("")

    @property
    def editor(self) -> LineEditor | None:
        return self.place.editor if self.stack and self.row.entry else None

    def push(self, name: str, build: Callable[[], Page]) -> None:
        page = build()
        self.stack.append(OpenPage(name, build, page, page.first_focus))
        self.spots, self._dragged = [], None

    def pop(self) -> None:
        self.stack.pop()
        self.spots, self._dragged = [], None
        if self.stack:
            self.place.age = 0.0
            self.rebuild()

    def close(self) -> None:
        while self.stack:
            if on_leave := self.stack.pop().page.on_leave:
                on_leave()

    def rebuild(self) -> None:
        """After anything that the page shows may have changed."""
        if self.stack:
            self.place.page = self.place.build()
            self.place.focus = max(min(self.place.focus, len(self.place.page.rows) - 1), 0)

    def pass_time(self, seconds: float) -> None:
        if self.stack:
            self.place.age += seconds
            if self.place.age > (self.place.page.seconds or math.inf):
                self.leave()

    def press(self, key: str) -> bool:
        """Says whether the key means anything here."""
        if self.editor and self._press_while_typing(self.editor, key):
            return True
        if not self.stack:
            return True
        page, row, meaning = self.place.page, self.row, _MEANING_OF.get(key)
        if page.listen and key != "escape":
            self.on_click("accept" if page.listen(key) else "refuse")
            return True
        match meaning:
            case "up" | "down" if page.rows:
                index, count = self.place.focus + (1 if meaning == "down" else -1), len(page.rows)
                self._focus(min(max(index, 0), count - 1) if key.startswith("wheel") else index % count)
            case "left" | "right" if row.step:
                self.step(1 if meaning == "right" else -1)
            case "left" | "right" if page.report and page.rows:
                self._focus((self.place.focus + (1 if meaning == "right" else -1)) % len(page.rows))
            case "previous tab" | "next tab" if page.tabs:
                self.choose_tab((page.tab + (1 if meaning == "next tab" else -1)) % len(page.tabs))
            case "accept":
                self.accept()
            case "click":
                self._click()
            case "remove" if row.remove:
                self._do(row.remove, "adjust")
            case "back" if page.can_leave:
                self.leave()
        return meaning is not None

    def release(self, key: str) -> None:
        if key == "mouse1":
            self._dragged = None

    def point(self, x: float, y: float) -> None:
        """A pointer that lies still leaves the focus to the keys."""
        if (x, y) != self._pointer:
            self._pointer = x, y
            if self._dragged:
                self._drag(self._dragged)
            elif (spot := self._spot()) and spot.row is not None and not (spot.needs_click or self.editor):
                self._focus(spot.row)

    def accept(self) -> None:
        if self.row.act:
            self._do(self.row.act, "accept")
        elif self.row.entry:
            self._start_typing(self.row.value)
        elif self.row.step and self.row.share is None:
            self.step(1)
        elif not self.row.step:
            self.on_click("refuse")

    def type_afresh(self) -> None:
        """Into the row that has the focus, or else the only one that takes text."""
        takers = [index for index, row in enumerate(self.place.page.rows) if row.entry]
        if self.row.entry or len(takers) == 1:
            self._focus(self.place.focus if self.row.entry else takers[0])
            self._start_typing("")

    def step(self, way: int) -> None:
        if step := self.row.step:
            self._do(lambda: step(way), "adjust")

    def adjust(self, action: Action) -> None:
        self._do(action, "adjust")

    def choose_tab(self, index: int) -> None:
        self._do(self.place.page.tabs[index][1], "move")

    def leave(self) -> None:
        on_leave = self.place.page.on_leave
        self.pop()
        self._do(on_leave or (lambda: None), "back")

    def _start_typing(self, text: str) -> None:
        assert self.row.entry
        self.place.editor = LineEditor(longest=self.row.entry.longest)
        self.place.editor.type(text)

    def _press_while_typing(self, editor: LineEditor, key: str) -> bool:
        """A key that leads elsewhere ends the typing, and is not taken."""
        entry, is_sent = self.row.entry, key in ("enter", "pad_a")
        assert entry
        if key in ("escape", "mouse3", "pad_b"):
            self.place.editor = None
        elif is_sent or key in ("mouse1", "arrow_up", "arrow_down"):
            self.place.editor, text = None, editor.text.strip()
            for act in filter(None, (entry.keep, entry.send if is_sent and text else None)):
                act(text)
            self.rebuild()
            return is_sent
        else:
            _type_on_pad(editor, key, entry.letters or _PAD_LETTERS)
        return True

    def _do(self, action: Action, sound: Click) -> None:
        action()
        self.on_click(sound)
        self.rebuild()

    def _focus(self, index: int) -> None:
        if index != self.place.focus and index < len(self.place.page.rows):
            self.place.focus = index
            self.on_click("move")

    def _spot(self) -> HitArea | None:
        x, y = self._pointer
        return next(
            (s for s in reversed(self.spots) if s.left <= x < s.right and s.top <= y < s.bottom), None
        )

    def _click(self) -> None:
        if spot := self._spot():
            self._focus(self.place.focus if spot.row is None else spot.row)
            if spot.is_slider:
                self._dragged = spot
                self._drag(spot)
            else:
                (spot.act or self.accept)()

    def _drag(self, spot: HitArea) -> None:
        before = self.row.value
        if self.row.slide:
            self.row.slide(min(max((self._pointer[0] - spot.left) / (spot.right - spot.left - 1), 0.0), 1.0))
            self.rebuild()
        if self.row.value != before:
            self.on_click("adjust")


def _type_on_pad(editor: LineEditor, button: str, letters: str) -> None:
    """Right adds a letter, up and down turn it, and left takes it away."""
    last, turn = editor.before[-1:], {"pad_up": 1, "pad_down": -1}.get(button, 0)
    if turn or button == "pad_left":
        editor.edit("backspace")
    if turn or button == "pad_right":
        editor.type(letters[(letters.find(last) + turn) % len(letters) if turn and last else 0])
