"""Every text that a player sees is an identifier, looked up in languages/."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress

from mozu.core.content.files import File
from mozu.core.content.mounts import content_files, versions
from mozu.core.content.phrases import Words, text_of, values_of
from mozu.core.content.tables import read_table
from mozu.core.errors import ContentError, did_you_mean
from mozu.core.settings import options
from mozu.core.settings.keys import keys_for
from mozu.core.settings.store import Settings

_BLANK = re.compile(r"\{(key:)?([^{}]+)\}")
_BARE_IDENTIFIER = re.compile(
    r"""(?s:"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))|^[ \t]*+([\w.-]++)(?=[ \t]*+=)""", re.M
)
log = logging.getLogger(__name__)


class _LanguageFile(File):
    def text(self) -> str:
        """With every identifier in quotes, or TOML would take `menu.quit` for a table."""
        return _BARE_IDENTIFIER.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], super().text())


def read_texts(file: File) -> dict[str, str]:
    """By identifier. Raises ContentError."""
    return read_table(_LanguageFile(file.path), dict[str, str])


class Texts:
    """The chosen language, over English. An identifier that neither has shows as itself."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._texts: dict[str, str] = {}
        self.name_key: Callable[[str], str] = self._first_key  # a view knows the keyboard and the gamepad
        settings.watch(self.load, options.LANGUAGE)
        self.load()

    def __call__(self, words: Words, /, **blanks: object) -> str:
        """Fills in each `{name}`, and for `{key:COMMAND}` the key that runs the command."""
        if "{" not in (text := self._unfilled(words)):
            return text
        blanks |= {name: self._texts.get(each, each) for name, each in values_of(words).items()}

        def filled(blank: re.Match[str]) -> str:
            return self.name_key(blank[2]) if blank[1] else str(blanks.get(blank[2], blank[0]))

        return _BLANK.sub(filled, text)

    def blanks_of(self, words: Words) -> set[str]:
        return blanks_in(self._unfilled(words))

    def get(self, identifier: str, otherwise: str = "") -> str:
        return self(identifier) if identifier in self._texts else otherwise

    def names_a_key(self, words: Words) -> bool:
        return "{key:" in self._unfilled(words)

    def load(self) -> None:
        self._texts = {}
        for code in dict.fromkeys((options.LANGUAGE.default, self._settings[options.LANGUAGE])):
            for file in versions(f"languages/{code}.toml"):
                try:
                    self._texts |= read_texts(file)
                except ContentError as error:
                    known = [each.stem for each in content_files("languages", ".toml")]
                    log.warning("%s%s", error, "" if code in known else did_you_mean(code, known))

    def _unfilled(self, words: Words) -> str:
        return self._texts.get(text := text_of(words), text)

    def _first_key(self, command: str) -> str:
        return next(iter(keys_for(self._settings.bindings, command, on_pad=False)), command).title()


def blanks_in(text: str) -> set[str]:
    return {name for is_key, name in _BLANK.findall(text) if not is_key}


def texts_of(code: str) -> dict[str, str]:
    """The game's and the mods', by identifier. A file that cannot be read adds none."""
    texts: dict[str, str] = {}
    for file in versions(f"languages/{code}.toml"):
        with suppress(ContentError):
            texts |= read_texts(file)
    return texts


def languages() -> dict[str, str]:
    """Each code in languages/, with what that language calls itself."""
    found = {file.stem: texts_of(file.stem) for file in content_files("languages", ".toml")}
    return {code: texts.get("language.name", code) for code, texts in found.items() if texts}
