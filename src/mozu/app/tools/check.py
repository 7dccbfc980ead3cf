"""`mozu check`: reads files as the game would, and says what is wrong with each."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from mozu.app.tools import inspections
from mozu.app.tools.inspections import Findings
from mozu.core.console.output import print_json
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.core.errors import ContentError
from mozu.formats.images import IMAGE_SUFFIXES
from mozu.formats.models import MODEL_SUFFIXES

_INSPECTIONS: dict[str, Callable[[File, Findings], None]] = {
    ".map": inspections.level,
    **dict.fromkeys(MODEL_SUFFIXES, inspections.model),
    ".lua": inspections.script,
    ".sav": inspections.save,
    ".mtl": inspections.material_library,
    ".mqx": inspections.motion,
    ".svg": inspections.drawing,
    **dict.fromkeys(IMAGE_SUFFIXES, inspections.image),
    **dict.fromkeys((".ogg", ".wav"), inspections.sound),
    **dict.fromkeys((".txt", ".prc"), inspections.settings),
    ".toml": inspections.table,
}


def run_check(files: list[str], as_json: bool, mods: Sequence[Path], user_folder: Path) -> int:
    """Returns the exit status: 1 if any file has an error."""
    mount_content(mods, user_folder)
    status = 0
    for name in files:
        findings = inspect(File.on_disk(name))
        (_report if as_json else _tell)(name, findings)
        status |= bool(findings.errors)
    return status


def inspect(file: File) -> Findings:
    findings = Findings()
    try:
        _INSPECTIONS.get(file.suffix, _unknown)(file, findings)
    except ContentError as error:
        findings.errors.append(str(error))
    return findings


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
