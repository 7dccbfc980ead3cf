"""A file as a person, or as clips for people. What is made for our skeleton is left exactly as it is."""

from contextlib import suppress
from dataclasses import replace

from mozu.anim.humanoid.clips import retargeted_clips
from mozu.anim.humanoid.figure import TRIMMINGS, NotHumanoidError
from mozu.anim.humanoid.rebuilding import Person, rebuilt
from mozu.anim.humanoid.recognition import Humanoid, recognise
from mozu.anim.humanoid.standard import LIMB_BONES, is_standard
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.gltf.reader import read_gltf
from mozu.formats.gltf.rig import TooManyJointsError
from mozu.formats.model import Clip, Model
from mozu.formats.model_loader import GLTF_SUFFIXES, load_model


class NoPersonError(ContentError):
    """A sound model, but of something else."""

    def __init__(self, file: File, reason: str) -> None:
        super().__init__(file, None, f"this is no person: {reason}")
        self.reason = reason


def read_person(file: File) -> Person:
    """Raises ContentError, or NoPersonError."""
    if (model := _plain(file)) and is_standard(model.joints):
        return Person(model, [mesh for mesh in model.meshes if mesh.name != TRIMMINGS])
    return rebuilt(*_recognised(file))


def load_or_rebuild(file: File) -> Model:
    """As it is, unless it is a person with too many joints to be drawn so. Raises ContentError."""
    try:
        return load_model(file)
    except TooManyJointsError:
        with suppress(NoPersonError):
            return read_person(file).model
        raise


def load_clips(file: File) -> list[Clip]:
    """For our skeleton. Those of a file that has no humanoid bind by name. Raises ContentError."""
    if (model := _plain(file)) and is_standard(model.joints, LIMB_BONES):
        return model.clips
    return cached_on_disk(Model, file, _retargeted).clips


def _retargeted(file: File) -> Model:
    try:
        _, humanoid = _recognised(file)
    except NoPersonError:
        return Model(clips=load_model(file).clips)
    clips = retargeted_clips(_posed(file), humanoid)
    if len(clips) == 1 and clips[0].name != file.stem:  # Mixamo calls every one `mixamo.com`
        clips.insert(0, replace(clips[0], name=file.stem))
    return Model(clips=clips)


def _plain(file: File) -> Model | None:
    try:
        return load_model(file)
    except TooManyJointsError:
        return None


def _posed(file: File) -> Model:
    return read_gltf(file, "person") if file.suffix in GLTF_SUFFIXES else load_model(file)


def _recognised(file: File) -> tuple[Model, Humanoid]:
    """As it was modelled, if the file tells that: its nodes may have been left in any pose."""
    if file.suffix in GLTF_SUFFIXES:
        with suppress(NotHumanoidError, ContentError):
            return (model := read_gltf(file, "bound person")), recognise(model)
    try:
        return (model := _posed(file)), recognise(model)
    except NotHumanoidError as error:
        raise NoPersonError(file, str(error)) from None
