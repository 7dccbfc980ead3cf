"""What `mozu check` does with each kind of file. Each adds to its findings, or raises ContentError."""

import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from mozu.app.bootstrap import bare_game
from mozu.app.campaign import Campaign
from mozu.app.saves.encoding import read_save
from mozu.app.tools.enemy_bodies import body_faults
from mozu.app.tools.level_lint import lint_level
from mozu.app.tools.table_lint import alias_faults, table_faults
from mozu.client.faces.rig import FaceRig
from mozu.core.content.files import CONTENT_FOLDERS, File, folded
from mozu.core.content.localization import languages, read_texts, texts_of
from mozu.core.content.mounts import CONTENT, is_from_mod
from mozu.core.content.schemas import SCHEMAS, read_schema, read_script_table
from mozu.core.content.tables import read_merged, read_table
from mozu.core.errors import ContentError, did_you_mean, located
from mozu.core.folders import user_folder
from mozu.core.settings import options
from mozu.core.settings.config import ConfigReader
from mozu.formats.images import read_image
from mozu.formats.map import read_map
from mozu.formats.model import Model, TextureImage
from mozu.formats.model_loader import load_model, read_model
from mozu.formats.model_textures import textures_of
from mozu.formats.morphs import rest_weights
from mozu.formats.mqx import read_mqx
from mozu.formats.recordings import VOICE_FOLDER
from mozu.formats.scores import read_score
from mozu.formats.sounds import SOUND_SUFFIXES, sound_file, sound_seconds
from mozu.formats.svg import read_svg
from mozu.formats.wad import read_wad
from mozu.formats.wavefront.mtl import read_mtl
from mozu.level.bundle import require_mods
from mozu.level.level import level_names, load_level
from mozu.level.materials import Material
from mozu.level.props import placed_meshes
from mozu.level.surfaces import StandIns
from mozu.level.terrain.legend import Legend
from mozu.level.wads import palette_for
from mozu.script.api.vocabulary import Vocabulary
from mozu.script.level_script import parse_script, script_beside
from mozu.script.lint.checks import lint_script
from mozu.sim.ai.spawning import UNARMED
from mozu.sim.definitions.aliases import Aliases
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.enemies import Difficulties, EnemyKind
from mozu.sim.definitions.layering import read_definition
from mozu.sim.definitions.scripts import LIBRARIES, places_of_script
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.factory import table_warnings, unknown_key_warnings
from mozu.sim.save_validation import resume_validated
from mozu.sim.start import new_game
from mozu.sim.state.game import GameState

WEAPON_MARKERS = ("sight_front", "sight_rear", "muzzle", "eject", "grip_left", "grip_right")

_MOST_STRANGERS = 200  # identifiers of a mod's own, each of which is compared with all of the game's
_PLAIN_TABLES: dict[str, Any] = {
    "aliases": Aliases,
    "materials": dict[str, Material],
    "difficulties": Difficulties,
    "stand_ins": StandIns,
    "terrain": Legend,
}


@dataclass(slots=True)
class Findings:
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)


def level(file: File, findings: Findings) -> None:
    entities = read_map(file)
    findings.facts = {"entities": len(entities), "brushes": sum(len(entity.brushes) for entity in entities)}
    built = load_level(file)
    faces, meshes = built.brush_surfaces.polygons, placed_meshes(built.props)
    findings.facts |= {
        "triangles": len(faces.fans()[0]) + sum(len(mesh.triangles) for mesh in meshes),
        "vertices": len(faces.points) + sum(len(mesh.positions) for mesh in meshes),
        "bounds": built.bounds.tolist(),
    }
    require_mods(built.entities[0])
    catalog, beside = load_catalog(), script_beside(file)
    findings.warnings += built.warnings + unknown_key_warnings(built, catalog)
    findings.warnings += lint_level(built, catalog, beside.text() if beside else "", vocabulary_for(file))
    if any(entity.keys.get("parent") or entity.keys.get("clip") for entity in built.entities):
        findings.warnings += new_game(built, catalog, GameState(1, "normal")).hierarchy.faults
    if beside:
        _script(beside, findings, [each.keys for each in built.entities])


def script(file: File, findings: Findings) -> None:
    entities = None
    if own_level := file.folder.find(f"{file.stem}.map"):
        with suppress(ContentError):  # that is the level's fault
            entities = [each.keys for each in read_map(own_level)]
    _script(file, findings, entities)


def _script(file: File, findings: Findings, entities: list[dict[str, str]] | None) -> None:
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


def model(file: File, findings: Findings) -> None:
    read = read_model(file)
    findings.facts = {"triangles": read.triangle_count, "joints": len(read.joints), "clips": len(read.clips)}
    if read.meshes:
        findings.facts["bounds"] = [[float(f"{end:.8g}") for end in corner] for corner in read.bounds()]
    elif not read.clips and not read.joints:
        raise ContentError(file, None, "this model is empty: it has no triangles, joints or clips")
    if morphs := rest_weights(read.meshes):
        findings.facts["morphs"] = len(morphs)
    if face := FaceRig.of(read):
        findings.facts["face"] = face.described()
    findings.warnings += read.warnings
    for picture in textures_of(read):
        try:
            read_image(picture)
        except ContentError as error:
            findings.warnings.append(str(error))
    # It has some, so it is meant for a weapon. A file of clips alone may move a marker.
    is_drone = any(joint.name.startswith("rotor_") for joint in read.joints)
    if read.meshes and not is_drone and len(_missing_markers(read)) < len(WEAPON_MARKERS):
        _require_markers(file, read, findings)


def material_library(file: File, findings: Findings) -> None:
    pbr_materials, findings.warnings = read_mtl(file)
    if not pbr_materials:
        raise ContentError(file, None, "this file has no materials ('newmtl' lines)")


def motion(file: File, findings: Findings) -> None:
    read = read_mqx(file)
    findings.facts, findings.warnings = {"clips": len(read.clips)}, read.warnings


def image(file: File, findings: Findings) -> None:
    height, width, _ = read_image(TextureImage(file)).shape
    findings.facts = {"width": width, "height": height}


def wad(file: File, findings: Findings) -> None:
    read = read_wad(file)
    findings.facts, palette = {"textures": len(read.names)}, read.palette() or palette_for(file.folder)
    if not read.names:
        findings.warnings.append(located(file, None, "this WAD has no textures"))
    for name in read.names:
        try:
            read.texture(name, palette)
        except ContentError as error:
            findings.errors.append(str(error))


def drawing(file: File, _: Findings) -> None:
    read_svg(file, 64)


def sound(file: File, findings: Findings) -> None:
    sound_seconds(file)
    if cause := _why_never_spoken(file):
        findings.warnings.append(located(file, None, cause))


def score(file: File, _: Findings) -> None:
    """Its samples are looked for beside it too, as its mod need not be mounted."""
    for name in read_score(file).sounds:
        beside = (file.folder.find(name + suffix) for suffix in SOUND_SUFFIXES)
        if not (sample := next(filter(None, beside), None) or sound_file(name)).exists:
            raise ContentError(file, _line_with(file, f'"{name}"'), f"there is no sound '{name}'")
        sound_seconds(sample)


def save(file: File, _: Findings) -> None:
    saved = read_save(file, file.read(), catalog := load_catalog())
    try:
        resume_validated(load_level(saved.bundle.mount()), catalog, saved.state)
    except ValueError as error:
        raise ContentError(file, None, f"this game cannot be resumed: {error}") from None


def settings(file: File, findings: Findings) -> None:
    game = bare_game(user_folder())
    reader = ConfigReader(game.settings, game.console.check)
    reader.read(file)
    findings.errors += reader.notes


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
    by_folder = {"weapons": _weapon, "enemies": _enemy, "languages": _language}
    inspection = by_folder.get(file.folder.name.lower())
    if file.folder.name.lower() == "config" and not file.is_loose:
        return  # no table of the game's, as `stray_warnings` says
    if inspection is None:
        keys = set(read_table(file, dict[str, Any]))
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
            findings.warnings.append(located(file, _line_with(file, name), cause))


def _weapon(file: File, findings: Findings) -> None:
    weapon = read_definition(file, WeaponKind, "config/weapons")
    _kind(file, weapon, findings)
    _named_model(file, weapon.clips, findings)
    _require_markers(file, _named_model(file, weapon.model, findings), findings)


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
                    located(file, _line_with(file, word), cause)
                )
    for name in (enemy.weapon, enemy.sidearm or UNARMED):
        if name not in (*weapons, UNARMED) and not file.folder.find(f"../weapons/{name}.toml"):
            cause = f"there is no weapon '{name}'{did_you_mean(name, weapons)}"
            findings.errors.append(located(file, _line_with(file, name), cause))


def _kind(file: File, kind: WeaponKind | EnemyKind, findings: Findings) -> None:
    """What weapons and enemies have in common: the names in them, and a script."""
    _warn_of_words(file, table_faults(kind, known := vocabulary_for(file)), findings)
    if not (name := kind.script):
        return
    folder = "config/weapons" if isinstance(kind, WeaponKind) else "config/enemies"
    places = [root.find(path) for root in reversed(known.roots) for path in places_of_script(folder, name)]
    places = [file.folder.find(name), file.folder.find(f"{name}.lua"), *places]
    if found := next((each for each in places if each and each.suffix == ".lua"), None):
        _script(found, findings, None)
    else:
        hint = did_you_mean(name, [each.name for each in known.files(folder, ".lua")])
        cause = f"there is no script '{name}' beside this file{hint}"
        findings.errors.append(located(file, _line_with(file, name), cause))


def _warn_of_words(file: File, faults: Iterable[tuple[str, str]], findings: Findings) -> None:
    """But for those that it only has from a file beneath it."""
    for word, cause in faults:
        if line := _line_with(file, f'"{word}"') or _line_with(file, word):
            findings.warnings.append(located(file, line, cause))


def _language(file: File, findings: Findings) -> None:
    english = texts_of(options.LANGUAGE.default)
    texts = read_texts(file)
    for identifier, text in texts.items():
        if lost := [
            blank for blank in re.findall(r"{\w+}", english.get(identifier, "")) if blank not in text
        ]:
            cause = f"'{identifier}' lacks {' and '.join(lost)}, which the English text has"
            findings.warnings.append(located(file, _line_with(file, identifier), cause))
    for identifier in [each for each in texts if each not in english][:_MOST_STRANGERS]:
        if hint := did_you_mean(identifier, english, closeness=0.9):
            cause = f"the game has no text '{identifier}'{hint}"
            findings.warnings.append(located(file, _line_with(file, identifier), cause))


def _why_never_spoken(file: File) -> str:
    """Of a mounted recording. Any words can be a text, so only a near miss is taken for a slip."""
    if not (found := re.search(f"(?i)^{VOICE_FOLDER}/(?:([^/]+)/)?", str(file))) or not is_from_mod(file):
        return ""
    codes = {folded(code): code for code in languages()}
    if (code := codes.get(folded(found[1] or ""))) is None:
        return f"a recording is played only from a language's folder: {', '.join(codes.values())}"
    texts = [folded(each) for each in texts_of(options.LANGUAGE.default) | texts_of(code)]
    text = folded(file.stem).partition("@")[0]
    hint = "" if text in texts else did_you_mean(text, texts, closeness=0.9)
    return hint and f"there is no text '{text}'{hint}"


def _named_model(table: File, name: str, findings: Findings) -> Model:
    model = load_model(_named_file(table, name))
    findings.warnings += model.warnings
    return model


def _named_file(table: File, name: str) -> File:
    """Looked for in the table's own mod too, which need not be mounted to be checked."""
    if name.startswith(("/", "\\")) or posixpath.normpath(name.replace("\\", "/")).startswith("../"):
        raise ContentError(table, _line_with(table, name), f"'{name}' leads outside the mod")
    file = table.folder.folder.folder.find(name) or CONTENT.find(name)
    if file is None:
        raise ContentError(table, _line_with(table, name), vocabulary_for(table).fault("file", name))
    return file


def _line_with(file: File, word: str) -> int | None:
    lines = enumerate(file.text().split("\n"), 1)
    return next((number for number, line in lines if word in line.partition("#")[0]), None)


def _missing_markers(weapon: Model) -> list[str]:
    return [name for name in WEAPON_MARKERS if all(marker.name != name for marker in weapon.markers)]


def _require_markers(file: File, weapon: Model, findings: Findings) -> None:
    if missing := _missing_markers(weapon):
        findings.warnings.append(
            located(file, None, f"the weapon's model lacks the markers {', '.join(missing)}")
        )
