"""Where a level's own script is found, and whether a script parses."""

from mozu.core.content.files import File, folded
from mozu.core.content.text import decode
from mozu.core.errors import ContentError
from mozu.level.bundle import Bundle
from mozu.script.sandbox import syntax_fault


def script_beside(level: File) -> File | None:
    return level.folder.find(f"{level.stem}.lua")


def script_in(bundle: Bundle) -> str | None:
    """The text of the one that lay beside the level when the game began."""
    name = folded(f"{bundle.level.folder.path}/{bundle.level.stem}.lua")
    texts = (decode(data) for path, data in bundle.files.items() if folded(path).removesuffix(".gz") == name)
    return next(texts, None)


def parse_script(file: File) -> None:
    """Runs none of it. Raises ContentError."""
    if fault := syntax_fault(file.text()):
        raise ContentError(file, fault.line, fault.cause)
