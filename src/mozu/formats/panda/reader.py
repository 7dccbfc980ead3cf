"""Panda3D's own formats, .bam and .egg, read through its loaders in a process of their own."""

import atexit
import subprocess
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache

from mozu.core.caching.serialization import unpack
from mozu.core.content.files import File, record_doubt
from mozu.core.errors import ContentError, located
from mozu.core.processes import start_module
from mozu.formats.channels import alpha_mode_for, channel, with_opacity
from mozu.formats.images import find_texture
from mozu.formats.model import AlphaMode, Model, TextureImage
from mozu.formats.model_textures import with_textures
from mozu.formats.model_validation import validate_model
from mozu.formats.normals import with_normals
from mozu.formats.panda import worker
from mozu.formats.panda.worker import BAM_SIGNATURE, Answer, Named, receive, send

_ALPHA_CHANNELS = dict(enumerate("rgba", 1))


def read_bam(file: File) -> Model:
    """Raises ContentError."""
    data = file.read()
    if not data.startswith(BAM_SIGNATURE):
        raise ContentError(file, None, "this is no .bam file: it does not begin like one")
    return _read(file, data)


def read_egg(file: File) -> Model:
    """Raises ContentError."""
    text = file.text()
    model = _read(file, text.encode() + b"\n")
    if "<file>" in text.lower():
        model.warnings.append(located(file, None, "<File> entries are not followed; merge them with egg2bam"))
    return model


def _read(file: File, data: bytes) -> Model:
    answer = _worker.ask(data)
    if answer.model is None:
        raise ContentError(file, answer.line, answer.fault)
    model = answer.model.unfolded()
    validate_model(model, file)

    warnings = [located(file, None, cause) for cause in model.warnings]

    def found(name: str) -> TextureImage | None:
        if (picture := find_texture(file, name)) is None:
            warnings.append(located(file, None, f"the texture '{name}' is missing"))
        return picture

    @cache
    def real(stand_in: TextureImage) -> TextureImage | None:
        if stand_in.data:
            return replace(stand_in, file=file)
        named = answer.textures.get(stand_in.file.path, Named(stand_in.file.path))
        if (picture := found(named.file)) is None:
            return None
        picture = replace(picture, sampler=stand_in.sampler)
        if named.alpha_file and (mask := found(named.alpha_file)):
            try:
                return with_opacity(
                    picture, channel(mask, _ALPHA_CHANNELS.get(named.alpha_channel, "l")), picture
                )
            except ContentError as error:
                warnings.append(str(error))
        return picture

    @cache
    def implied_alpha(stand_in: TextureImage) -> AlphaMode:
        named = answer.textures.get(stand_in.file.path)
        with suppress(ContentError):  # whoever draws it will say what is wrong
            if named and named.may_be_clear:
                return alpha_mode_for(channel(real(stand_in), "a"))
        return "opaque"

    for mesh in model.meshes:
        if mesh.pbr.alpha == "opaque" and mesh.pbr.color_map:
            mesh.pbr = replace(mesh.pbr, alpha=implied_alpha(mesh.pbr.color_map))
        if mesh.pbr.emission_map and not real(mesh.pbr.emission_map):  # or all of it would shine
            mesh.pbr = replace(mesh.pbr, emission=(0.0, 0.0, 0.0))
    model = with_textures(model, real)
    meshes = [with_normals(mesh) for mesh in model.meshes]
    return replace(model, meshes=meshes, warnings=list(dict.fromkeys(warnings)))


class _Worker:
    """Starts the process when it is first needed, and keeps it for as long as every file is sound."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def ask(self, data: bytes) -> Answer:
        with self._lock:
            was_running = self._process is not None
            answer = self._exchange(data)
            if answer is None and was_running:  # an earlier file may have done the harm
                answer = self._exchange(data)
            if answer is None:  # a stalled machine can outlast the worker's patience too
                record_doubt()
            return answer or Answer(fault="this file is damaged: Panda3D's loader breaks down on it")

    def _exchange(self, data: bytes) -> Answer | None:
        process = self._process = self._process or _start_worker()
        assert process.stdin and process.stdout
        answer = None
        try:
            with suppress(OSError, ValueError):
                send(process.stdin, data)
                answer = unpack(receive(process.stdout), Answer)
        finally:
            if answer is None or answer.model is None:
                self._stop()
        return answer

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start_worker() -> "subprocess.Popen[bytes]":
    return start_module(worker.__name__, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


_worker = _Worker()
