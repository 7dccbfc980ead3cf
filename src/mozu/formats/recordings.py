"""Finds the recordings of spoken texts: sounds/voice/LANGUAGE/IDENTIFIER.ogg, or IDENTIFIER@SPEAKER.ogg."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from mozu.core.content.files import File, folded
from mozu.core.content.localization import languages, read_texts
from mozu.core.content.mounts import CONTENT, is_from_mod, versions
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.formats.sounds import SOUND_SUFFIXES, sound_seconds

VOICE_FOLDER = "sounds/voice"
_ANYBODY = ""

Takes = dict[str, File]  # of one text, by speaker


class Recordings:
    """A language's folder is listed once, when it is first needed."""

    def __init__(self) -> None:
        self._takes: dict[str, dict[str, Takes]] = {}  # by language and text
        self._seconds: dict[File, float] = {}

    def find(
        self, text: str, language: str, names: Sequence[str] = (), number: int | None = 0
    ) -> File | None:
        """The take of the first of `names` that has one. A language with no take has the English one.

        The name `soldier` also stands for `soldier1`, `soldier2` and so on, among which `number` chooses.
        It also chooses among other speakers' takes if there is no better; without it, those are never given.
        """
        takes = self._of(text, language) or self._of(text, options.LANGUAGE.default)
        for name in map(folded, names):
            if name in takes:
                return takes[name]
            if numbered := [file for speaker, file in takes.items() if speaker.rstrip("0123456789") == name]:
                return numbered[(number or 0) % len(numbered)]
        if _ANYBODY in takes or number is None or not takes:
            return takes.get(_ANYBODY)
        return list(takes.values())[number % len(takes)]

    def longest(self, text: str) -> float:
        """The seconds of its longest take in any language; 0 if it has none."""
        files = (file for language in self._languages for file in self._of(text, language).values())
        return max(map(self.seconds_of, files), default=0.0)

    def seconds_of(self, file: File) -> float:
        """0 for a damaged one, which is reported when it is played."""
        if file not in self._seconds:
            self._seconds[file] = 0.0
            with suppress(ContentError):
                self._seconds[file] = sound_seconds(file)
        return self._seconds[file]

    @cached_property
    def _languages(self) -> list[str]:
        return list(languages())

    def _of(self, text: str, language: str) -> Takes:
        if language not in self._takes:
            self._takes[language] = _takes_in(language)
        return self._takes[language].get(folded(text), {})


def _takes_in(language: str) -> dict[str, Takes]:
    """A mod's takes of a text replace all those before it. Its other words for a text silence the game's."""
    ours: dict[str, Takes] = {}
    by_layer: dict[int, dict[str, Takes]] = {}
    for file in CONTENT.files_in(f"{VOICE_FOLDER}/{language}"):
        if file.suffix in SOUND_SUFFIXES:
            text, _, speaker = folded(file.stem).partition("@")
            texts = by_layer.setdefault(file.layer, {}) if is_from_mod(file) else ours
            texts.setdefault(text, {})[speaker] = file
    for text in _reworded(language):
        ours.pop(folded(text), None)
    return ours | {text: takes for layer in sorted(by_layer) for text, takes in by_layer[layer].items()}


def _reworded(language: str) -> set[str]:
    first, *later = versions(f"languages/{language}.toml")
    reworded: set[str] = set()
    for file in later:
        with suppress(ContentError):
            recorded = read_texts(first)
            reworded |= {text for text, words in read_texts(file).items() if words != recorded.get(text)}
    return reworded
