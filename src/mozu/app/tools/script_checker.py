"""What `mozu check` does with a script."""

from contextlib import suppress

from mozu.app.tools.findings import Findings
from mozu.core.content.files import CONTENT_FOLDERS, File, folded
from mozu.core.errors import ContentError, located
from mozu.formats.map import read_map
from mozu.script.api.vocabulary import Vocabulary
from mozu.script.level_script import parse_script
from mozu.script.lint.checks import lint_script
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.scripts import LIBRARIES


def script(file: File, findings: Findings) -> None:
    entities = None
    if own_level := file.folder.find(f"{file.stem}.map"):
        with suppress(ContentError):  # that is the level's fault
            entities = [each.keys for each in read_map(own_level)]
    lint_file(file, findings, entities)


def lint_file(file: File, findings: Findings, entities: list[dict[str, str]] | None) -> None:
    parse_script(file)
    library = file.stem if folded(file.folder.path).endswith(f"/{LIBRARIES}") else ""
    for remark in lint_script(file.text(), vocabulary_for(file), entities, library):
        (findings.errors if remark.is_error else findings.warnings).append(
            located(file, remark.line, remark.cause)
        )


def vocabulary_for(file: File) -> Vocabulary:
    """With the words of the mod that it lies in, which need not be mounted to be checked."""
    folders = (file.folder, file.folder.folder)
    home = next((each.folder for each in folders if folded(each.name) in CONTENT_FOLDERS), None)
    return Vocabulary(load_catalog(), home if file.is_loose else None)
