"""What keys and buttons are called, in the player's language and on the device in his hands."""

from functools import cache

from mozu.client.screen import Screen
from mozu.core.content.localization import Texts
from mozu.core.settings.keys import keys_for
from mozu.core.settings.store import Settings


class KeyNames:
    def __init__(self, screen: Screen, settings: Settings, texts: Texts) -> None:
        self.is_pad_in_use = False
        self._settings, self._texts = settings, texts
        self._printed_on = cache(screen.key_label)  # asking the window system takes a while

    def of_key(self, key: str) -> str:
        return self._texts.get(f"key.{key}") or self._printed_on(key)

    def of_command(self, command: str) -> str:
        bindings = self._settings.bindings
        keys = keys_for(bindings, command, self.is_pad_in_use)
        if self.is_pad_in_use and not keys and (stick := self._texts.get(f"key.stick{command}")):
            return stick
        keys += keys_for(bindings, command, not self.is_pad_in_use)
        return self.of_key(keys[0]) if keys else self._texts("key.none")
