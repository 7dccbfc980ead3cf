"""Sends each key and button to the console, the menu, the chat line or the game, whichever has them."""

from collections.abc import Callable

from mozu.client.input import clipboard
from mozu.client.input.bindings import BoundKeys, KeyNames
from mozu.client.input.chat_line import ChatLine
from mozu.client.input.gamepad import Gamepads
from mozu.client.input.line_editor import LineEditor
from mozu.client.menus.menu import Menu
from mozu.client.ui.console_panel import ConsolePanel
from mozu.core.console.console import Console
from mozu.core.settings.keys import CHORDS, MOVES, PAD_SHIFT

_AT_ONCE = ("console", "screenshot", "pause", "chat", "chat_team")
_NEED_HANDS = ("+", "weapon_", "chat")  # how the commands begin that no key runs from a menu
_REPEATING = {key for keys in MOVES.values() for key in keys}
_SHORTCUT_KEYS, _ALT_KEYS = {"lcontrol", "rcontrol", "lmeta", "rmeta"}, {"lalt", "ralt"}
_FIRST_REPEAT, _REPEAT = 0.4, 0.08  # seconds


class InputRouter:
    def __init__(
        self,
        console: Console,
        panel: ConsolePanel,
        menu: Menu,
        chat: ChatLine,
        names: KeyNames,
        pads: Gamepads,
        intercept: Callable[[str, str], bool],
    ) -> None:
        """`intercept(key, command)` is asked before a key runs its command, and says whether it took it."""
        self.keys, self.pads, self.panel, self.menu = BoundKeys(console), pads, panel, menu
        self.chat = chat
        self.down: set[str] = set()
        self.keeps_pointer = False  # in play too, where the mouse is usually captured
        self._opener = ""  # the key that opened the line being typed, while it is still down
        self._console, self._names, self._intercept = console, names, intercept
        self._repeating, self._repeats_in = "", 0.0
        self._chords: dict[str, str] = {}  # those that are down, by their second buttons
        self._is_shift_put_off = False

    @property
    def is_playing(self) -> bool:
        return not self.panel.is_open and not self.menu.is_open and not self.chat.editor

    def type(self, text: str) -> None:
        """A character, by the keyboard's layout or an input method."""
        is_consoles = self.panel.is_open and any(self.keys.command_of(key) == "console" for key in self.down)
        is_openers = self._opener and text.lower() in (" ", self._names.of_key(self._opener).lower())
        # On Windows, Panda3D types the clipboard out by itself at Ctrl+V, and garbles all but Latin letters.
        if (editor := self._editor) and not (is_consoles or is_openers or self._is_shortcut):
            editor.type(text)

    def edit(self, button: str) -> None:
        """A key by what it means, and again each time that it repeats."""
        is_shifted = bool(self.down & {"lshift", "rshift"})
        if (button == "v" and self._is_shortcut) or (button == "insert" and is_shifted):
            if self.menu.is_open and not self._editor:
                self.menu.type_afresh()
            if editor := self._editor:
                editor.paste(clipboard.pasted())
        elif self.panel.is_open:
            self.panel.press(button)
        elif (editor := self._editor) and button not in ("arrow_up", "arrow_down"):
            editor.edit(button)

    @property
    def is_looking(self) -> bool:
        """With the mouse."""
        return self.is_playing and not self.keeps_pointer

    def press(self, key: str) -> None:
        if key not in self.down:  # or the system's key repeat would toggle things on and off
            self.down.add(key)
            self._names.is_pad_in_use = key.startswith(("pad_", "stick_"))
            was_typing = self._editor is not None
            self._route(key, self.keys.command_of(key))
            if not was_typing and self._editor and not self.panel.is_open:
                self._opener = key

    def release(self, key: str) -> None:
        self.down.discard(key)
        self.keys.release(key)
        self.menu.release(key)
        if key == self._repeating:
            self._repeating = ""
        if key == self._opener:
            self._opener = ""

    def release_all(self) -> None:
        for key in list(self.down):
            self.release(key)

    def point(self, x: float, y: float) -> None:
        if self.menu.is_open and not self.panel.is_open:
            self.menu.point(x, y)

    def pass_time(self, seconds: float) -> None:
        """Once a frame, after its keys."""
        self._repeats_in -= seconds
        self._read_pads()
        if not self.is_playing:
            self.keys.release_all()
        if self.menu.is_open:
            self.chat.close()
        if self._repeating and self._repeats_in <= 0 and self.menu.is_open and not self.panel.is_open:
            self._repeats_in = _REPEAT
            self.menu.press(self._repeating)

    @property
    def _editor(self) -> LineEditor | None:
        if self.panel.is_open:
            return self.panel.editor
        return self.menu.editor if self.menu.is_open else self.chat.editor

    @property
    def _is_shortcut(self) -> bool:
        """Windows gives AltGr as Ctrl and Alt."""
        return bool(self.down & _SHORTCUT_KEYS) and not self.down & _ALT_KEYS

    def _route(self, key: str, command: str) -> None:
        if self.panel.is_open:
            if key == "escape":
                self.panel.is_open = False
            elif command == "console" or (command == "screenshot" and len(key) > 1):
                self._run(key, command)
        elif self._editor and command == "screenshot" and len(key) > 1:
            self._run(key, command)
        elif self.chat.editor and not self.menu.is_open:
            self.chat.press(key)
        elif not self.menu.is_open:
            self._run(key, command)
        else:
            is_listening = self.menu.place.page.listen
            if key in _REPEATING and not is_listening:
                self._repeating, self._repeats_in = key, _FIRST_REPEAT
            if not self.menu.press(key) and not command.startswith(_NEED_HANDS):
                self._run(key, command)

    def _run(self, key: str, command: str) -> None:
        if not self._intercept(key, command):
            if command in _AT_ONCE:  # so that the very next key goes to the right place
                self._console.run_now(command)
            else:
                self.keys.press(key)

    def _press_button(self, button: str) -> None:
        """A chord lasts as long as its second button is down. One that is bound to nothing is no chord."""
        is_listening, chord = self.menu.is_open and self.menu.place.page.listen, CHORDS.get(button, "")
        if button == PAD_SHIFT and is_listening:  # it is the answer only if no other button follows
            self._is_shift_put_off = True
        elif chord and PAD_SHIFT in self.pads.down and (is_listening or self.keys.command_of(chord)):
            self._chords[button], self._is_shift_put_off = chord, False
            self.press(chord)
        else:
            self.press(button)

    def _read_pads(self) -> None:
        pads = self.pads
        before, count = pads.down, pads.count
        pads.read()
        for key in sorted(before - pads.down):
            if key == PAD_SHIFT and self._is_shift_put_off:
                self._is_shift_put_off = False
                self.press(key)
            self.release(self._chords.pop(key, key))
        for key in sorted(pads.down - before):
            self._press_button(key)
        self._names.is_pad_in_use |= any((*pads.move, *pads.look))
        if pads.move[1] <= 0:
            self.keys.unlatch("sprint")
        if pads.count < count and self._names.is_pad_in_use:  # a pulled cable must not get him killed
            self._names.is_pad_in_use = False
            if self.is_playing:
                self._console.run_now("pause")
