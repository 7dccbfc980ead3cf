"""Where the scripts that belong to no level are found: modes, those for every level, and their libraries."""

import re

from mozu.core.content.files import File, folded
from mozu.core.content.mounts import CONTENT, content_files
from mozu.core.errors import CommandError, ContentError, did_you_mean

BUILT_IN_MODES = ("mission", "backdrop")  # which have no file
LIBRARIES = "scripts/lib"
_LIBRARY_NAME = re.compile(r"[\w-]{1,40}", re.ASCII)  # so that Lua's messages show all of it


def mode_files() -> dict[str, File]:
    """By the modes' names."""
    files = {folded(file.stem): file for file in content_files("modes", ".lua")}
    return {name: file for name, file in files.items() if name not in BUILT_IN_MODES}


def mode_names() -> list[str]:
    return list(mode_files())


def find_mode(name: str) -> str:
    """Its name as the state has it. Raises CommandError."""
    names, wanted = mode_names(), folded(name).removeprefix("modes/").removesuffix(".lua")
    if wanted not in names:
        raise CommandError(f"there is no mode '{name}'{did_you_mean(wanted, names)}")
    return wanted


def scripts_for_every_level() -> list[File]:
    return content_files("scripts", ".lua")


def find_library(name: str) -> File:
    """Raises CommandError."""
    if not _LIBRARY_NAME.fullmatch(name):
        raise CommandError(f"a library's name is up to 40 letters, digits, _ and -, not '{name}'")
    if file := CONTENT.find(f"{LIBRARIES}/{name}.lua"):
        return file
    names = [file.stem for file in content_files(LIBRARIES, ".lua")]
    raise CommandError(f"there is no {LIBRARIES}/{name}.lua{did_you_mean(name, names)}")


def with_libraries(files: list[File]) -> list[File]:
    """Those too that they name outright, and so on."""
    found = list(files)
    for file in found:
        found += [each for each in libraries_named_in(text_or_nothing(file)) if each not in found]
    return found


def libraries_named_in(text: str) -> list[File]:
    names = dict.fromkeys(re.findall(r"""game\.require\s*\(?\s*["']([\w-]+)["']""", text))
    return [file for name in names if (file := CONTENT.find(f"{LIBRARIES}/{name}.lua"))]


def text_or_nothing(file: File) -> str:
    """Running it says why it cannot be read."""
    try:
        return file.text()
    except ContentError:
        return ""
