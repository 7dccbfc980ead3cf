"""The files that repeat the game's own definitions, written from them so that they cannot drift."""

from collections.abc import Callable
from pathlib import Path

from forge.manual.reference import config_text, reference_text
from mozu.app.tools.editor.lua_definitions import DEFINITIONS, definitions_text


def _writing(name: str, text: Callable[[], str]) -> Callable[[Path], None]:
    def write(root: Path) -> None:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text(), encoding="utf-8", newline="\n")

    return write


RECIPES = {
    "config.txt": _writing("config/config.txt", config_text),
    "reference": _writing("docs/reference.md", reference_text),
    "definitions": _writing(DEFINITIONS, definitions_text),
}
