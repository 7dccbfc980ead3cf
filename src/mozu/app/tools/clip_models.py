"""The model that a file of clips moves, for the tools that play one."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from mozu.anim.humanoid.clips import fitted_clips
from mozu.anim.humanoid.loading import NoPersonError, load_clips, load_or_rebuild, read_person
from mozu.anim.humanoid.rebuilding import Person
from mozu.client.viewmodel.arms import ARMS
from mozu.client.viewmodel.rig import FRAME, ViewmodelRig
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.model import Clip, Joint, Model, Track
from mozu.formats.model_loader import load_model
from mozu.formats.skinning import skinned_to_joint
from mozu.formats.transforms import decompose, moved_mesh, rest_matrices, sample
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.joining import PLAYER_MODEL


def model_playing(file: File, clips: Model, on: File | None = None) -> Model:
    """`clips` were read from `file`. A weapon's are shown on it and the arms, and others on the soldier.

    `on` takes the weapon's or the soldier's place. Raises ContentError.
    """
    model = load_or_rebuild(on := on or _usual_model(file))
    moving = {track.bone for clip in clips.clips for track in clip.tracks}
    is_weapon = any(marker.name == "grip_right" for marker in model.markers)
    if is_weapon and "hips" in moving - {joint.name for joint in model.joints}:
        return _in_hand(model, clips)
    with suppress(NoPersonError):
        person = read_person(on)
        return playing(person, clips.clips if file.suffix == ".mqx" else load_clips(file))
    return replace(model, clips=clips.clips)


def playing(person: Person, clips: list[Clip]) -> Model:
    """With clips that are for our skeleton."""
    return replace(person.model, clips=fitted_clips(clips, person.model.joints) if person.known_by else clips)


def _usual_model(file: File) -> File:
    """Several weapons may share a file, which is then named for one of them."""
    users = [
        content(kind.model)
        for kind in load_catalog().weapons.values()
        if file.stem.lower() in (content(name).stem.lower() for name in (kind.clips, kind.part_clips))
    ]
    return min(users, key=lambda model: (model.stem != file.stem, model.stem), default=content(PLAYER_MODEL))


def _in_hand(weapon: Model, clips: Model) -> Model:
    """The arms and the weapon on one skeleton."""
    arms = load_model(content(ARMS))
    fit, holder = ViewmodelRig(arms, weapon, clips).fit, len(arms.joints)
    joints = [*arms.joints, Joint("held weapon", FRAME, *decompose(fit))]
    joints += [replace(joint, parent=joint.parent + holder + 1) for joint in weapon.joints]
    meshes, place = list(arms.meshes), rest_matrices(joints)[holder]
    for mesh in (moved_mesh(each, place) for each in weapon.meshes):
        if mesh.joints is None:
            meshes.append(skinned_to_joint(mesh, holder))
        else:
            meshes.append(replace(mesh, joints=mesh.joints + np.uint8(holder + 1)))
    played = [_centred(clip, joints[FRAME]) for clip in clips.clips]
    return Model(meshes, joints, clips=played, warnings=weapon.warnings)


def _centred(clip: Clip, root: Joint) -> Clip:
    """First-person clips are in the eye's space, far from the model at rest, which a viewer frames."""

    def moved(track: Track) -> Track:
        if (track.bone, track.channel) != (root.name, "translation"):
            return track
        shift = root.translation - sample(track, np.array([clip.duration / 2]))
        return replace(track, values=(track.values + shift).astype(np.float32))

    return replace(clip, tracks=[moved(track) for track in clip.tracks])
