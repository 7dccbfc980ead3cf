"""`mozu convert --bones`: a TOML file of `"their name" = "our name"` lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.content.tables import read_table
from mozu.core.errors import ContentError, did_you_mean, located
from mozu.formats.model import Joint, Model
from mozu.formats.model_loader import load_model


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
