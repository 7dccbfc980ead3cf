"""Keys running the commands that they are bound to."""

from collections.abc import Collection

from mozu.core.console import Console
from mozu.core.keys import SIDED
from mozu.core.lines import statements


class BoundKeys:
    """A key that holds a control lets go of it again, unless another key still holds the same one."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._held: dict[str, list[str]] = {}  # each key that is down, with the controls that it holds

    def command_of(self, key: str) -> str:
        bindings, key = self._console.settings.bindings, key.removeprefix("arrow_")
        return bindings.get(key, bindings.get(key[1:], "") if key[1:] in SIDED else "")

    @property
    def down(self) -> Collection[str]:
        return self._held.keys()

    def press(self, key: str) -> None:
        if key not in self._held:  # or the system's key repeat would toggle things on and off
            command = self.command_of(key)
            self._held[key] = [words[0][1:] for words in statements(command) if words[0].startswith("+")]
            self._console.submit(command)

    def release(self, key: str) -> None:
        for control in self._held.pop(key, ()):
            if not any(control in controls for controls in self._held.values()):
                self._console.submit(f"-{control}")

    def release_controls(self) -> None:
        for key in [key for key, controls in self._held.items() if controls]:
            self.release(key)

    def release_all(self) -> None:
        for key in list(self._held):
            self.release(key)

    def held_controls(self) -> set[str]:
        return {control for controls in self._held.values() for control in controls}
