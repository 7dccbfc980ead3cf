"""`mozu check`: reads files as the game would, and says what is wrong with each."""

import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mozu.app.stray_files import stray_warnings
from mozu.app.tools import checkers, script_checker, table_checkers
from mozu.app.tools.findings import Findings
from mozu.core.console.stdio import print_json
from mozu.core.content.files import CONTENT_FOLDERS, File
from mozu.core.content.mounts import CONTENT, mod_of, mount_content, mounted_mods
from mozu.core.errors import ContentError, legible, located
from mozu.formats.images import IMAGE_SUFFIXES
from mozu.formats.model_loader import MODEL_SUFFIXES
from mozu.sim.definitions import catalog

_INSPECTIONS: dict[str, Callable[[File, Findings], None]] = {
    ".map": checkers.level,
    **dict.fromkeys(MODEL_SUFFIXES, checkers.model),
    ".lua": script_checker.script,
    ".score": checkers.score,
    ".sav": checkers.save,
    ".demo": checkers.demo,
    ".mtl": checkers.material_library,
    ".mqx": checkers.motion,
    ".wad": checkers.wad,
    ".svg": checkers.drawing,
    **dict.fromkeys(IMAGE_SUFFIXES, checkers.image),
    **dict.fromkeys((".ogg", ".wav"), checkers.sound),
    **dict.fromkeys((".txt", ".prc"), checkers.settings),
    ".toml": table_checkers.table,
}
_SHADERS = ".vert", ".frag", ".glsl"  # only a driver can check them


def run_check(files: list[str], as_json: bool, mods: Sequence[Path], user_folder: Path) -> int:
    """Returns the exit status: 1 if any file has an error."""
    mount_content(mods, user_folder)
    errors: set[str] = set()
    with _broken_kinds() as broken:
        for name in files:
            file = File.on_disk(name)
            if file.suffix == ".zip" or (file.suffix not in _INSPECTIONS and os.path.isdir(name)):
                findings = _inspect_mod(Path(name), mods, user_folder)
            else:
                findings = inspect(file)
            (_report if as_json else _tell)(name, findings)
            errors.update(findings.errors)
    for cause in dict.fromkeys(each for each in broken if each not in errors):
        print(f"warning: {cause}", file=sys.stderr)
    return int(bool(errors))


@contextmanager
def _broken_kinds() -> Iterator[list[str]]:
    """Holds back the catalog's warnings, which it would give again for each file that needs it."""
    causes: list[str] = []

    def hold(record: logging.LogRecord) -> bool:
        causes.append(record.getMessage())
        return False

    catalog.log.addFilter(hold)
    try:
        yield causes
    finally:
        catalog.log.removeFilter(hold)


def inspect(file: File) -> Findings:
    findings = Findings()
    try:
        _INSPECTIONS.get(file.suffix, _unknown)(file, findings)
    except ContentError as error:
        findings.errors.append(str(error))
    return findings


def _inspect_mod(path: Path, others: Sequence[Path], user_folder: Path) -> Findings:
    """All of its files that the game reads, with it laid over the others."""
    try:
        mount_content([*others, path], user_folder)
        folders = [each for each in CONTENT.children() if each.name.lower() in CONTENT_FOLDERS]
        own = [file for each in folders for file in _files_below(each) if mod_of(file) is mounted_mods[-1]]
        found = [inspect(file) for file in own if _is_content(file)]
        strays = stray_warnings(mounted_mods[-1])
        if not (found or any(file.suffix in _SHADERS for file in own)):
            cause = f"this is no mod: it has nothing to check in {', '.join(CONTENT_FOLDERS)}"
            return Findings([located(path, None, cause)], strays)
    except ContentError as error:
        return Findings([str(error)])
    finally:
        mount_content(others, user_folder)
    errors = dict.fromkeys(error for each in found for error in each.errors)
    warnings = dict.fromkeys(warning for each in found for warning in each.warnings)
    return Findings(list(errors), [*strays, *warnings], {"files": len(found)})


def _files_below(folder: File, depth: int = 8) -> list[File]:
    """The depth ends a ring of links."""
    children = [child for child in folder.children() if not child.name.startswith(".")] if depth else []
    return [
        file for child in children for file in ([child] if child.exists else _files_below(child, depth - 1))
    ]


def _is_content(file: File) -> bool:
    """A mod's notes are no settings."""
    return file.suffix in _INSPECTIONS and (file.suffix != ".txt" or file.stem.lower() == "config")


def _unknown(file: File, _: Findings) -> None:
    file.read()  # that it is absent, or a folder, is the likelier mistake
    raise ContentError(
        file, None, f"this kind of file cannot be checked; these can: {' '.join(_INSPECTIONS)}"
    )


def _report(name: str, findings: Findings) -> None:
    verdict = {
        "file": name,
        "ok": not findings.errors,
        "errors": findings.errors,
        "warnings": findings.warnings,
    }
    print_json(verdict | findings.facts)


def _tell(name: str, findings: Findings) -> None:
    for warning in findings.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    for error in findings.errors:
        print(f"error: {error}", file=sys.stderr)
    counts = "".join(f", {key}: {value:,}" for key, value in findings.facts.items() if isinstance(value, int))
    print(f"{name}: {'has errors' if findings.errors else 'ok'}{counts}", file=sys.stderr)
    for part in ("rig", "face"):
        for what, names in findings.facts.get(part, {}).items():
            print(legible(f"  {part} {what}: {', '.join(names) or 'none'}"), file=sys.stderr)
