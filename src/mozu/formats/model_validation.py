"""The bounds of a sensible model, whatever format it came from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.model import Clip, Mesh, Model

MAX_NUMBER = 1e9
MAX_VERTICES = 20_000_000
MAX_CLIP_SECONDS = 24 * 3600


def validate_model(model: Model, file: File) -> None:
    """Raises ContentError for anything that would crash or poison the code that trusts a model."""
    faults = [(f"the mesh '{mesh.name}'", _mesh_fault(mesh, len(model.joints))) for mesh in model.meshes]
    faults += [(f"the clip '{clip.name}'", _clip_fault(clip)) for clip in model.clips]
    for joint in model.joints:
        numbers = np.array([*joint.translation, *joint.rotation, *joint.scale])
        faults.append((f"the joint '{joint.name}'", _number_fault(numbers)))
    for marker in model.markers:
        faults.append((f"the marker '{marker.name}'", _number_fault(np.r_[marker.position, marker.rotation])))
    for part, fault in faults:
        if fault:
            raise ContentError(file, None, f"{part} {fault}")


def _number_fault(*arrays: NDArray[Any] | None) -> str:
    sane = all(array is None or np.abs(array).max(initial=0) <= MAX_NUMBER for array in arrays)
    return "" if sane else f"holds a number that is NaN, or beyond the limit of {MAX_NUMBER:.0e}"


def _mesh_fault(mesh: Mesh, joint_count: int) -> str:
    if mesh.triangles.min() < 0 or mesh.triangles.max() >= len(mesh.positions):
        return f"uses a vertex beyond the {len(mesh.positions)} that it has"
    if mesh.joints is not None and mesh.joints.max() >= joint_count:
        return f"follows a joint beyond the {joint_count} that the model has"
    for morph in mesh.morphs:
        if fault := _number_fault(morph.positions, morph.normals, np.array(morph.weight)):
            return f"has a morph target, '{morph.name}', that {fault}"
    pbr = mesh.pbr
    factors = np.r_[pbr.color, pbr.glow, pbr.emission, pbr.roughness, pbr.metallic]
    factors = np.append(factors, pbr.cutoff or 0.0)
    return _number_fault(mesh.positions, mesh.normals, mesh.uvs, mesh.weights, factors)


def _clip_fault(clip: Clip) -> str:
    if not 0 <= clip.duration <= MAX_CLIP_SECONDS:
        return f"lasts {clip.duration:g} seconds; the limit is {MAX_CLIP_SECONDS}"
    keys = [(track.bone, track.times, track.values) for track in clip.tracks]
    for name, times, values in keys + [(each.morph, each.times, each.values) for each in clip.morph_tracks]:
        if fault := _number_fault(times, values):
            return fault
        if (np.diff(times) < 0).any():
            return f"has keys for '{name}' that go back in time"
    return ""
