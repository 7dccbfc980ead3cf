"""What `mozu check` has to say of a file."""

from dataclasses import dataclass, field
from typing import Any

from mozu.core.content.files import File


@dataclass(slots=True)
class Findings:
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)


def line_with(file: File, word: str) -> int | None:
    lines = enumerate(file.text().split("\n"), 1)
    return next((number for number, line in lines if word in line.partition("#")[0]), None)
