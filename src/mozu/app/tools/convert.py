"""`mozu convert`: one file to another format, chosen by the two suffixes.

`--bones` takes a TOML file of `"their name" = "our name"` lines.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mozu.core.content.files import File
from mozu.core.content.mounts import content, mount_content
from mozu.core.content.tables import read_table
from mozu.core.errors import ContentError, MozuError, did_you_mean, located
from mozu.core.folders import write_atomically
from mozu.formats.dds import encode_dds
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import IMAGE_SUFFIXES, read_image
from mozu.formats.model import Joint, Model, TextureImage
from mozu.formats.model_loader import MODEL_SUFFIXES, load_model, read_model
from mozu.formats.mqx import read_mqx
from mozu.formats.panda.writer import write_bam
from mozu.level.level import load_level
from mozu.level.scenery.faces import level_as_model

_MODEL_SOURCES = (*MODEL_SUFFIXES, ".mqx", ".map")
_SOURCES = {".bam": _MODEL_SOURCES, ".glb": _MODEL_SOURCES, ".dds": IMAGE_SUFFIXES}  # of each target


def soldier_skeleton() -> list[Joint]:
    return load_model(content("models/people/soldier.bam")).joints


def renamed_bones(model: Model, bone_map: File) -> Model:
    """A bone that the map does not mention keeps its name. Raises ContentError."""
    table = read_table(bone_map, dict[str, Any])
    names = dict(_pairs(bone_map, table["bones"] if isinstance(table.get("bones"), dict) else table))
    joints = [replace(joint, name=names.get(joint.name, joint.name)) for joint in model.joints]
    for name, count in Counter(joint.name for joint in joints).items():
        if count > 1:
            raise ContentError(bone_map, None, f"{count} bones would be named '{name}'")
    clips = [
        replace(
            clip, tracks=[replace(track, bone=names.get(track.bone, track.bone)) for track in clip.tracks]
        )
        for clip in model.clips
    ]
    ours = [joint.name for joint in soldier_skeleton()]
    causes = [
        f"the soldier has no bone '{name}'{did_you_mean(name, ours)}"
        for name in names.values()
        if name not in ours
    ]
    moving = dict.fromkeys(track.bone for clip in model.clips for track in clip.tracks)
    if unmapped := [bone for bone in moving if bone not in names and bone not in ours]:
        causes.append(f"these bones move, but are not renamed: {', '.join(unmapped)}")
    warnings = model.warnings + [located(bone_map, None, cause) for cause in causes]
    return replace(model, joints=joints, clips=clips, warnings=warnings)


def _pairs(file: File, table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):  # TOML reads Blender's `arm.L`, unquoted, as a table
            yield from _pairs(file, value, f"{prefix}{key}.")
        elif isinstance(value, str) and value:
            yield prefix + key, value
        else:
            raise ContentError(file, None, f"'{prefix}{key}' needs a bone's name in quotation marks")


def run_convert(source: str, target: str, bones: str | None, mods: Sequence[Path] = ()) -> int:
    """Returns the exit status. The target is written whole, or left as it was."""
    mount_content(mods)
    try:
        _convert(File.on_disk(source), Path(target).absolute(), File.on_disk(bones) if bones else None)
    except MozuError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"error: {target} cannot be written: {error.strerror or error}", file=sys.stderr)
        return 1
    print(f"wrote {target}", file=sys.stderr)
    return 0


def _convert(source: File, target: Path, bones: File | None) -> None:
    suffix = target.suffix.lower()
    if source.suffix not in _SOURCES.get(suffix, ()):
        ways = f"{', '.join(_MODEL_SOURCES)} to .bam or .glb, and images to .dds"
        raise MozuError(f"'{source.name}' cannot become '{target.name}'; convert turns {ways}")
    if suffix == ".dds":
        if bones:
            raise MozuError("--bones is for models and clips, not images")
        is_normal_map = any(name.lower().endswith("_normal") for name in (source.stem, target.stem))
        write_atomically(target, encode_dds(read_image(TextureImage(source)), is_normal_map))
        return
    model = read_as_model(source)
    model = renamed_bones(model, bones) if bones else model
    for warning in model.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if suffix == ".glb":
        write_atomically(target, write_glb(model))
    else:
        write_bam(_fitted_to_soldier(model), target)


def read_as_model(source: File) -> Model:
    """A level or a Keynote file too. Raises ContentError."""
    if source.suffix == ".map":
        return level_as_model(load_level(source))
    return read_mqx(source) if source.suffix == ".mqx" else read_model(source)


def _fitted_to_soldier(model: Model) -> Model:
    """Panda3D plays a clip only on a matching hierarchy, and a file of clips may have none, or a part."""
    if model.meshes or not model.clips:
        return model
    skeleton = soldier_skeleton()
    ours, theirs = {joint.name for joint in skeleton}, {track.bone for c in model.clips for track in c.tracks}
    has_hierarchy = any(joint.parent >= 0 for joint in model.joints)
    fits = 2 * len(theirs & ours) > len(theirs) if has_hierarchy else theirs & ours
    if not fits:
        return model
    clips = [
        replace(clip, tracks=[track for track in clip.tracks if track.bone in ours]) for clip in model.clips
    ]
    return Model(joints=skeleton, clips=clips)
