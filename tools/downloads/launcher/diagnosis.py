"""From how the game ended to what the player is told."""

import re
import signal
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .manifest import first_missing

ENGLISH = "en-US"
_STOPPED = (-signal.SIGINT, -signal.SIGTERM, -1, -9, 0xC000013A)  # with a hang-up, a kill and Windows' Ctrl+C
_BAD_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
_OLD_PROCESSOR = re.compile(r"baseline optimizations")  # as NumPy says it
_NO_LIBRARY = re.compile(
    r"([\w+.-]+): cannot open shared object file|version [`']([\w.]+)' not found"
    r"|DLL load failed while importing (\w+)|Library not loaded: (\S+)"
)
_LANGUAGE_LINE = re.compile(r"""^\s*language\s*=?\s*["']?([\w-]+)""", re.MULTILINE | re.IGNORECASE)


@dataclass
class Ending:
    status: int = 0
    said: str = ""  # the end of standard error
    has_returned: bool = False
    error: str = ""  # the exception that stopped it
    text: str = ""  # and the game's own words for that
    values: dict[str, str] = field(default_factory=dict)

    @property
    def is_failure(self) -> bool:
        """Not a failed console command, which the game has shown; nor Task Manager, whose status is 1."""
        return bool(self.error) or not (self.has_returned or self.status in (0, 1, *_STOPPED))


def diagnose(ending: Ending, home: Path, users: Path) -> tuple[str, dict[str, str]]:
    """A text's identifier, and what fills its blanks. `users` is the user's folder."""
    said = f"{ending.error}\n{ending.said}"
    if missing := first_missing(home):
        return "launch.incomplete", {"detail": missing}
    if ending.status in _BAD_INSTRUCTION or _OLD_PROCESSOR.search(said):
        return "launch.processor", {}
    if ending.error and ending.text in ("", "error.no_opengl") and (lacking := _NO_LIBRARY.search(said)):
        return "launch.library", {"name": lacking[lacking.lastindex or 0]}
    if ending.text:
        return ending.text, ending.values
    if ending.error:
        return "launch.fault", {"folder": str(users / "crashes"), "detail": ending.error[:400]}
    if ending.status == 2:
        return "launch.arguments", {"detail": ending.said.strip().rpartition("\n")[2]}
    return "launch.crash", {"file": str(users / "mozu.log")}


def explain(ending: Ending, home: Path, users: Path) -> str:
    """In the player's language."""
    text, values = diagnose(ending, home, users)
    texts = read_texts(home / "game", ENGLISH) | read_texts(home / "game", _language(home / "game", users))
    filled = {name: texts.get(value, value) for name, value in values.items()}
    template = texts.get(text) or "\n".join([text, *(f"{{{name}}}" for name in values)])
    return re.sub(r"\{(\w+)\}", lambda blank: filled.get(blank[1], ""), template).strip()


def read_texts(game: Path, language: str) -> dict[str, str]:
    with suppress(OSError, ValueError):
        return tomllib.loads((game / "languages" / f"{language}.toml").read_text("utf-8"))
    return {}


def _language(game: Path, users: Path) -> str:
    """That of his settings, or else his system's."""
    with suppress(Exception):  # whatever broke the game
        from mozu.core.content.text import decode
        from mozu.core.system_language import nearest_language, system_languages

        config = users / "config.txt"
        chosen = _LANGUAGE_LINE.findall(decode(config.read_bytes()))[-1:] if config.is_file() else []
        codes = [file.stem for file in game.glob("languages/*.toml")]
        return nearest_language([*chosen, *system_languages()], codes) or ENGLISH
    return ENGLISH
