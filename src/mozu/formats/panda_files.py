"""Panda3D's own formats, .bam and .egg, read through its loaders in a process of their own."""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace

from mozu.core.errors import ContentError, located
from mozu.core.files import File
from mozu.core.folders import PACKAGE
from mozu.core.packing import unpack
from mozu.formats import panda_worker
from mozu.formats.bam import STAGES
from mozu.formats.images import find_texture
from mozu.formats.limits import verify
from mozu.formats.model import Model, Picture
from mozu.formats.panda_worker import BAM_SIGNATURE, Answer, receive, send
from mozu.formats.smoothing import with_normals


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
    model = answer.model
    if model is None:
        raise ContentError(file, answer.line, answer.fault)
    verify(model, file)
    found = {name: find_texture(file, name) for name in answer.textures.values()}
    model.warnings += [located(file, None, f"the texture '{n}' is missing") for n in found if not found[n]]

    def real(picture: Picture) -> Picture | None:
        return (
            Picture(file, picture.data)
            if picture.data
            else found.get(answer.textures.get(picture.file.path, ""))
        )

    for mesh in model.meshes:
        maps = {name: real(picture) for name in STAGES if (picture := getattr(mesh.finish, name))}
        mesh.finish = replace(mesh.finish, **maps)  # type: ignore[arg-type]
    return replace(model, meshes=[with_normals(mesh) for mesh in model.meshes])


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
    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", panda_worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
    )


_worker = _Worker()
