"""What `mozu check` does with each kind of file. Each adds to its findings, or raises ContentError."""

import re
from contextlib import closing
from pathlib import Path

from mozu.anim.humanoid.loading import load_or_rebuild
from mozu.app.bootstrap import bare_game
from mozu.app.demos.playback import CUT_OFF, Playback, open_demo
from mozu.app.saves.encoding import read_save
from mozu.app.tools.findings import Findings, line_with
from mozu.app.tools.level_lint import lint_level
from mozu.app.tools.rig_lint import lint_rig
from mozu.app.tools.script_checker import lint_file, vocabulary_for
from mozu.app.tools.table_checkers import WEAPON_MARKERS, missing_markers, require_markers
from mozu.client.faces.rig import FaceRig
from mozu.core.content.files import File, folded
from mozu.core.content.localization import languages, texts_of
from mozu.core.content.mounts import is_from_mod
from mozu.core.errors import ContentError, did_you_mean, located
from mozu.core.folders import user_folder
from mozu.core.settings import options
from mozu.core.settings.config import ConfigReader
from mozu.formats.images import read_image
from mozu.formats.map import read_map
from mozu.formats.model import TextureImage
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
from mozu.level.level import load_level
from mozu.level.props import placed_meshes
from mozu.level.wads import palette_for
from mozu.script.level_script import script_beside
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.factory import unknown_key_warnings
from mozu.sim.save_validation import resume_validated
from mozu.sim.start import new_game
from mozu.sim.state.game import GameState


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
        lint_file(beside, findings, [each.keys for each in built.entities])


def model(file: File, findings: Findings) -> None:
    read = load_or_rebuild(file)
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
    if read.meshes and not is_drone and len(missing_markers(read)) < len(WEAPON_MARKERS):
        require_markers(file, read, findings)
    elif read.joints and not is_drone:
        findings.facts["rig"], warnings = lint_rig(file)
        findings.warnings += warnings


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
            raise ContentError(file, line_with(file, f'"{name}"'), f"there is no sound '{name}'")
        sound_seconds(sample)


def save(file: File, _: Findings) -> None:
    saved = read_save(file, file.read(), catalog := load_catalog())
    try:
        resume_validated(load_level(saved.bundle.mount()), catalog, saved.state)
    except ValueError as error:
        raise ContentError(file, None, f"this game cannot be resumed: {error}") from None


def demo(file: File, findings: Findings) -> None:
    """Plays all of it."""
    with closing(bare_game(user_folder())) as game:
        playback = Playback(game, opened := open_demo(Path(file.filename.to_os_specific())))
        findings.facts = {"ticks": opened.length}
        while playback.now < opened.length:
            playback.advance()
            game.unread_events.clear()
    if not opened.is_finished:
        findings.warnings.append(located(file, None, CUT_OFF))


def settings(file: File, findings: Findings) -> None:
    game = bare_game(user_folder())
    reader = ConfigReader(game.settings, game.console.check)
    reader.read(file)
    findings.errors += reader.notes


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
