"""Keys running the commands that they are bound to, and what keys are called on the device in use."""

from functools import cache

from mozu.client.screen import Screen
from mozu.core.console.console import Console
from mozu.core.console.parser import statements
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.keys import SIDED, keys_for
from mozu.core.settings.store import Settings

_MODES = {"+aim": options.AIM_MODE, "+crouch": options.CROUCH_MODE, "+prone": options.CROUCH_MODE}
_GETTING_UP = ("+sprint", "+jump", "+crouch")
_STICK_CLICKS = ("pad_ls", "pad_rs")  # nobody can hold one down while he steers


class BoundKeys:
    """A key that holds a control lets go of it again, unless another key still holds the same one."""

    def __init__(self, console: Console) -> None:
        self.latched: set[str] = set()  # controls that a toggle keeps on
        self._console = console
        self._held: dict[str, list[str]] = {}  # each key that is down, with the controls that it holds

    def command_of(self, key: str) -> str:
        bindings, key = self._console.settings.bindings, key.removeprefix("arrow_")
        return bindings.get(key, bindings.get(key[1:], "") if key[1:] in SIDED else "")

    def press(self, key: str) -> None:
        command = self.command_of(key)
        controls = [words[0][1:] for words in statements(command) if words[0].startswith("+")]
        if command == "+sprint":
            self.unlatch("aim", "crouch")
        if command in _GETTING_UP:
            self.unlatch("prone")
        if not self._toggles(key, command):
            self._held[key] = controls
            self.latched.difference_update(controls)
        elif controls[0] in self.latched:
            self.unlatch(*controls)
            return
        else:
            self.latched.update(controls)
        self._console.submit(command)

    def release(self, key: str) -> None:
        self._let_go(self._held.pop(key, []))

    def unlatch(self, *controls: str) -> None:
        were_on = [control for control in controls if control in self.latched]
        self.latched.difference_update(controls)
        self._let_go(were_on)

    def release_all(self) -> None:
        for key in list(self._held):
            self.release(key)

    def held_controls(self) -> set[str]:
        return self.latched.union(*self._held.values())

    def _toggles(self, key: str, command: str) -> bool:
        if command in _MODES:
            return self._console.settings[_MODES[command]] == "toggle"
        return command == "+sprint" and key in _STICK_CLICKS

    def _let_go(self, controls: list[str]) -> None:
        for control in controls:
            if control not in self.held_controls():
                self._console.submit(f"-{control}")


class KeyNames:
    def __init__(self, screen: Screen, settings: Settings, texts: Texts) -> None:
        self.is_pad_in_use = False
        self._settings, self._texts = settings, texts
        self._printed_on = cache(screen.key_label)  # asking the window system takes a while

    def of_key(self, key: str) -> str:
        return " + ".join(self._texts.get(f"key.{each}") or self._printed_on(each) for each in key.split("+"))

    def of_command(self, command: str) -> str:
        bindings = self._settings.bindings
        keys = keys_for(bindings, command, self.is_pad_in_use)
        if self.is_pad_in_use and not keys and (stick := self._texts.get(f"key.stick{command}")):
            return stick
        keys += keys_for(bindings, command, not self.is_pad_in_use)
        return self.of_key(keys[0]) if keys else self._texts("key.none")
