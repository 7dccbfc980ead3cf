"""Where the scripts that belong to no level are found: modes, a mod's, a weapon's or enemy's, libraries."""

import re
from contextlib import suppress

from mozu.core.content.files import File, folded
from mozu.core.content.mounts import CONTENT, content, content_files
from mozu.core.errors import CommandError, ContentError, did_you_mean
from mozu.sim.definitions.catalog import Catalog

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


def scripts_for_every_level(catalog: Catalog) -> list[File]:
    """But for any that a weapon or an enemy has claimed."""
    claimed = scripts_of_kinds(catalog).values()
    return [file for file in content_files("scripts", ".lua") if file not in claimed]


def scripts_of_kinds(catalog: Catalog) -> dict[str, File]:
    """Those that are there, by the classes of the weapons and enemies."""
    found = {}
    for classname, name in catalog.scripts.items():
        with suppress(ContentError):
            found[classname] = script_of_kind(classname, name)
    return found


def script_of_kind(classname: str, name: str) -> File:
    """What its `script` names: a file beside its own, or else from the mod's root. Raises ContentError."""
    prefix, _, stem = classname.partition("_")
    folder = "config/weapons" if prefix == "weapon" else "config/enemies"
    for path in places_of_script(folder, name):
        if (file := CONTENT.find(path)) and file.suffix == ".lua":
            return file
    table = content(f"{folder}/{stem}.toml")
    key = re.search(r"^[ \t]*script\b", text := text_or_nothing(table), re.M | re.I)
    near = did_you_mean(name, [file.name for file in content_files(folder, ".lua")])
    line = text.count("\n", 0, key.start()) + 1 if key else None
    raise ContentError(table, line, f"there is no script '{name}' beside this file{near}")


def places_of_script(folder: str, name: str) -> list[str]:
    """Where a `script` in a file in this folder is looked for."""
    return [f"{folder}/{name}", f"{folder}/{name}.lua", name, f"scripts/{name}"]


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
