"""A recording of every spoken line. The models are loaded only if there is something to record."""

import importlib
from functools import partial
from pathlib import Path
from types import ModuleType

from forge.speech import manifest
from forge.speech.lines import DIRECTIONS, LANGUAGES, lines_of


def with_models(name: str) -> ModuleType:
    try:
        return importlib.import_module(f"forge.speech.{name}")
    except ModuleNotFoundError as error:
        raise SystemExit(
            f"Speech needs {error.name}: pip install -r tools/requirements-speech.txt"
        ) from error


def build(language: str, root: Path, tries: int = len(DIRECTIONS)) -> None:
    try:
        lines = lines_of(language)
    except ValueError as error:
        raise SystemExit(str(error)) from error
    for path in manifest.orphans(root, language, lines):
        path.unlink()
    entries = manifest.read(root, language)
    current = {each.name for each in lines} - {
        each.name for each in manifest.unrecorded(root, lines, entries)
    }
    entries = {name: entry for name, entry in entries.items() if name in current}
    for done in range(tries):
        is_settled = {name: not each.errors or each.tries > done for name, each in entries.items()}
        if due := [each for each in lines if not is_settled.get(each.name)]:
            with_models("studio").record(root, due, entries)
    manifest.write(root, language, entries)


RECIPES = {f"speech_{language}": partial(build, language) for language in LANGUAGES}
