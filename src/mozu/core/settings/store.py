"""The current value of every setting and key binding, and where each came from."""

from collections.abc import Callable
from typing import Any, TypeVar

from mozu.core.errors import CommandError, did_you_mean
from mozu.core.settings.keys import key_named
from mozu.core.settings.options import ALL, PRESET, PRESETS, Setting

T = TypeVar("T")


def setting_named(name: str) -> Setting[Any]:
    if name.lower() not in ALL:
        raise CommandError(f"there is no setting '{name}'{did_you_mean(name, [*ALL, 'bind'])}")
    return ALL[name.lower()]


class Settings:
    def __init__(self) -> None:
        self.bindings: dict[str, str] = {}
        self.origins: dict[str, str] = {}  # by a setting's name, or "bind KEY"
        self.chosen: set[str] = set()  # those that somebody set, as against a line left as it shipped
        self._values: dict[Setting[Any], Any] = {setting: setting.default for setting in ALL.values()}
        self._watchers: list[tuple[tuple[Setting[Any], ...], Callable[[], None]]] = []

    def __getitem__(self, setting: Setting[T]) -> T:
        return self._values[setting]

    def watch(self, on_change: Callable[[], None], *settings: Setting[Any]) -> None:
        self._watchers.append((settings, on_change))

    def assign(self, name: str, text: str, origin: str) -> None:
        """Raises CommandError, and then changes nothing."""
        setting = setting_named(name)
        self.set(setting, setting.parse(text), origin)

    def set(self, setting: Setting[T], value: T, origin: str) -> None:
        self._change({setting: value}, origin)
        if setting is PRESET and value in PRESETS:
            self._change(PRESETS[value], f"r_preset {value}, from {origin}")

    def suggest(self, values: dict[Setting[Any], Any], origin: str) -> None:
        """Changes only the settings that nobody has chosen."""
        self._change({s: value for s, value in values.items() if s.name not in self.chosen}, origin)

    def bind(self, key: str, command: str, origin: str) -> None:
        key = key_named(key)
        self.bindings[key] = command
        self.origins[f"bind {key}"] = origin

    def _change(self, values: dict[Setting[Any], Any], origin: str) -> None:
        changed = {setting for setting, value in values.items() if self._values[setting] != value}
        self._values |= values
        self.origins |= {setting.name: origin for setting in values}
        self.chosen |= {setting.name for setting in values}
        for watched, on_change in self._watchers:
            if not changed.isdisjoint(watched):
                on_change()
