"""What each file was recorded from, and what the recogniser made of it. Needs no model."""

import csv
from pathlib import Path
from typing import NamedTuple

from forge.speech.lines import CHECKOUT, HERE, Line


class Entry(NamedTuple):
    digest: str  # of the line
    direction: int  # the one that was kept
    tries: int
    length: int  # in words or kana
    first_errors: int  # before any mending
    errors: int  # in the hearing for which it was kept
    heard: str  # if that had any


def _path(root: Path, language: str) -> Path:
    return root / HERE.relative_to(CHECKOUT) / f"recorded/{language}.tsv"


def read(root: Path, language: str) -> dict[str, Entry]:
    if not (path := _path(root, language)).exists():
        return {}
    _, *rows = csv.reader(path.read_text("utf-8").splitlines(), "excel-tab")
    return {
        name: Entry(digest, int(direction), int(tries), int(length), int(first), int(errors), heard)
        for name, digest, direction, tries, length, first, errors, heard in rows
    }


def write(root: Path, language: str, entries: dict[str, Entry]) -> None:
    (path := _path(root, language)).parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [("file", *Entry._fields), *((name, *entries[name]) for name in sorted(entries))]
        csv.writer(file, "excel-tab", lineterminator="\n").writerows(rows)


def unrecorded(root: Path, lines: list[Line], entries: dict[str, Entry]) -> list[Line]:
    """Those with no file, or whose text, reading, voice or manner has changed since it was made."""
    return [
        each
        for each in lines
        if not (
            each.name in entries and entries[each.name].digest == each.digest and each.path(root).exists()
        )
    ]


def orphans(root: Path, language: str, lines: list[Line]) -> list[Path]:
    return sorted(set((root / "sounds/voice" / language).glob("*")) - {each.path(root) for each in lines})
