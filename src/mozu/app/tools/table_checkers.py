"""What `mozu check` does with each kind of TOML file."""

import posixpath
import re
from collections.abc import Iterable
from typing import Any

from mozu.anim.humanoid.loading import load_or_rebuild
from mozu.app.campaign import Campaign
from mozu.app.operations import Rung, fault_of
from mozu.app.tools.enemy_bodies import body_faults
from mozu.app.tools.findings import Findings, line_with
from mozu.app.tools.script_checker import lint_file, vocabulary_for
from mozu.app.tools.table_lint import alias_faults, table_faults
from mozu.core.content.files import File
from mozu.core.content.localization import read_texts, texts_of
from mozu.core.content.mounts import CONTENT
from mozu.core.content.schemas import SCHEMAS, read_schema, read_script_table
from mozu.core.content.tables import read_merged, read_table
from mozu.core.errors import ContentError, did_you_mean, located
from mozu.core.settings import options
from mozu.formats.model import Model
from mozu.level.level import level_names
from mozu.level.materials import Material
from mozu.level.surfaces import StandIns
from mozu.level.terrain.legend import Legend
from mozu.level.terrain.mapping import MappingFile
from mozu.sim.ai.spawning import UNARMED
from mozu.sim.definitions.aliases import Aliases
from mozu.sim.definitions.armouries import Armoury
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.enemies import Difficulties, EnemyKind
from mozu.sim.definitions.layering import read_definition
from mozu.sim.definitions.scripts import places_of_script
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.factory import table_warnings

WEAPON_MARKERS = ("sight_front", "sight_rear", "muzzle", "eject", "grip_left", "grip_right")

_MOST_STRANGERS = 200  # identifiers of a mod's own, each of which is compared with all of the game's
_PLAIN_TABLES: dict[str, Any] = {
    "aliases": Aliases,
    "armouries": dict[str, Armoury],
    "materials": dict[str, Material],
    "difficulties": Difficulties,
    "stand_ins": StandIns,
    "terrain": Legend,
}


def table(file: File, findings: Findings) -> None:
    """Which table a file is follows from its place in the game's folders, or away from those, its keys."""
    if file.folder.name.lower() == "schemas":
        read_schema(file)
        return
    if schema := _schema_of(file):
        findings.warnings += table_warnings(load_catalog(), read_script_table(schema, file))
        return
    if file.stem.lower() in _PLAIN_TABLES:
        merged = read_merged(f"config/{file.stem}.toml", _PLAIN_TABLES[file.stem.lower()], file)
        lint = alias_faults if file.stem.lower() == "aliases" else table_faults
        _warn_of_words(file, lint(merged, vocabulary_for(file)), findings)
        return
    if file.stem.lower() == "campaign":
        _campaign(file, findings)
        return
    if file.stem.lower() == "ladder":
        _ladder(file, findings)
        return
    by_folder = {"weapons": _weapon, "enemies": _enemy, "languages": _language}
    inspection = by_folder.get(file.folder.name.lower())
    if file.folder.name.lower() == "config" and not file.is_loose:
        return  # no table of the game's, as `stray_warnings` says
    if inspection is None:
        keys = set(read_table(file, dict[str, Any]))
        if keys & set(MappingFile.__struct_fields__) or file.folder.name.lower() == "maps":
            read_table(file, MappingFile)
            return
        weapon_keys, enemy_keys = (
            len(keys & set(kind.__struct_fields__)) for kind in (WeaponKind, EnemyKind)
        )
        inspection = (
            _language if max(weapon_keys, enemy_keys) < 2 else _weapon if weapon_keys > enemy_keys else _enemy
        )
    inspection(file, findings)


def _schema_of(file: File) -> File | None:
    """Looked for beside it too, as its mod need not be mounted."""
    if file.folder.name.lower() in ("weapons", "enemies", "languages"):
        return None
    return file.folder.find(f"schemas/{file.stem}.toml") or CONTENT.find(f"{SCHEMAS}/{file.stem}.toml")


def _campaign(file: File, findings: Findings) -> None:
    campaign = read_merged("config/campaign.toml", Campaign, file)
    for name in filter(None, [campaign.training, *campaign.missions]):
        level = f"maps/{name.removesuffix('.map')}.map"
        if not CONTENT.find(level) and not file.folder.folder.find(level):
            cause = f"there is no level '{name}', so it is left out{did_you_mean(name, level_names())}"
            findings.warnings.append(located(file, line_with(file, name), cause))


def _ladder(file: File, findings: Findings) -> None:
    catalog = load_catalog()
    for name, rung in read_merged("config/ladder.toml", dict[str, Rung], file).items():
        is_beside = file.folder.folder.find(f"maps/{rung.level}.map") or file.folder.folder.find(
            f"modes/{rung.kind}.lua"
        )
        if (cause := fault_of(catalog, rung)) and not is_beside:
            findings.warnings.append(located(file, line_with(file, name), f"{name} is left out: {cause}"))


def _weapon(file: File, findings: Findings) -> None:
    weapon = read_definition(file, WeaponKind, "config/weapons")
    _kind(file, weapon, findings)
    _named_model(file, weapon.clips, findings)
    require_markers(file, _named_model(file, weapon.model, findings), findings)


def _enemy(file: File, findings: Findings) -> None:
    enemy, weapons = read_definition(file, EnemyKind, "config/enemies"), load_catalog().weapons
    _kind(file, enemy, findings)
    for name in enemy.models:
        _named_model(file, name, findings)
        if not enemy.is_drone:
            for is_error, word, cause in body_faults(
                enemy, name, _named_file(file, name), vocabulary_for(file)
            ):
                (findings.errors if is_error else findings.warnings).append(
                    located(file, line_with(file, word), cause)
                )
    for name in (enemy.weapon, enemy.sidearm or UNARMED):
        if name not in (*weapons, UNARMED) and not file.folder.find(f"../weapons/{name}.toml"):
            cause = f"there is no weapon '{name}'{did_you_mean(name, weapons)}"
            findings.errors.append(located(file, line_with(file, name), cause))


def _kind(file: File, kind: WeaponKind | EnemyKind, findings: Findings) -> None:
    """What weapons and enemies have in common: the names in them, and a script."""
    _warn_of_words(file, table_faults(kind, known := vocabulary_for(file)), findings)
    if not (name := kind.script):
        return
    folder = "config/weapons" if isinstance(kind, WeaponKind) else "config/enemies"
    places = [root.find(path) for root in reversed(known.roots) for path in places_of_script(folder, name)]
    places = [file.folder.find(name), file.folder.find(f"{name}.lua"), *places]
    if found := next((each for each in places if each and each.suffix == ".lua"), None):
        lint_file(found, findings, None)
    else:
        hint = did_you_mean(name, [each.name for each in known.files(folder, ".lua")])
        cause = f"there is no script '{name}' beside this file{hint}"
        findings.errors.append(located(file, line_with(file, name), cause))


def _warn_of_words(file: File, faults: Iterable[tuple[str, str]], findings: Findings) -> None:
    """But for those that it only has from a file beneath it."""
    for word, cause in faults:
        if line := line_with(file, f'"{word}"') or line_with(file, word):
            findings.warnings.append(located(file, line, cause))


def _language(file: File, findings: Findings) -> None:
    english = texts_of(options.LANGUAGE.default)
    texts = read_texts(file)
    for identifier, text in texts.items():
        if lost := [
            blank for blank in re.findall(r"{\w+}", english.get(identifier, "")) if blank not in text
        ]:
            cause = f"'{identifier}' lacks {' and '.join(lost)}, which the English text has"
            findings.warnings.append(located(file, line_with(file, identifier), cause))
    for identifier in [each for each in texts if each not in english][:_MOST_STRANGERS]:
        if hint := did_you_mean(identifier, english, closeness=0.9):
            cause = f"the game has no text '{identifier}'{hint}"
            findings.warnings.append(located(file, line_with(file, identifier), cause))


def _named_model(table: File, name: str, findings: Findings) -> Model:
    model = load_or_rebuild(_named_file(table, name))
    findings.warnings += model.warnings
    return model


def _named_file(table: File, name: str) -> File:
    """Looked for in the table's own mod too, which need not be mounted to be checked."""
    if name.startswith(("/", "\\")) or posixpath.normpath(name.replace("\\", "/")).startswith("../"):
        raise ContentError(table, line_with(table, name), f"'{name}' leads outside the mod")
    file = table.folder.folder.folder.find(name) or CONTENT.find(name)
    if file is None:
        raise ContentError(table, line_with(table, name), vocabulary_for(table).fault("file", name))
    return file


def missing_markers(weapon: Model) -> list[str]:
    return [name for name in WEAPON_MARKERS if all(marker.name != name for marker in weapon.markers)]


def require_markers(file: File, weapon: Model, findings: Findings) -> None:
    if missing := missing_markers(weapon):
        findings.warnings.append(
            located(file, None, f"the weapon's model lacks the markers {', '.join(missing)}")
        )
