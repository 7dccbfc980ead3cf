"""`mozu pview`: a model, or a clip on its model, in Panda3D's own viewer."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from panda3d.core import Filename

from mozu.app.tools.clip_models import model_playing
from mozu.app.tools.convert import read_as_model
from mozu.client.screen import has_display
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, mount_content
from mozu.core.errors import ContentError, MozuError, did_you_mean
from mozu.core.folders import write_atomically
from mozu.formats.model import Model
from mozu.formats.panda.writer import write_bam


def run_pview(
    name: str, clip: str | None, on: str | None, screenshot: Path | None, mods: Sequence[Path]
) -> int:
    """Returns the exit status. Raises MozuError."""
    mount_content(mods)
    model = staged(_found(name), clip, _found(on) if on else None)
    if not has_display():
        raise MozuError("there is no display, and pview cannot draw without one")
    with TemporaryDirectory() as folder:
        bam, picture = Path(folder).resolve() / "model.bam", Path(folder) / "picture.png"
        write_bam(model, bam)
        command = [str(files("panda3d_tools") / "pview"), "-c", "-L"]
        command += ["-s", _as_panda_has_it(picture)] if screenshot else []
        status = subprocess.run([*command, _as_panda_has_it(bam)], check=False).returncode
        if screenshot is None:
            return int(status != 0)
        if not picture.exists():  # its status says nothing: it may abort after it has written the picture
            raise MozuError("pview drew no picture")
        try:
            write_atomically(screenshot.absolute(), picture.read_bytes())
        except OSError as error:
            raise MozuError(f"{screenshot} cannot be written: {error.strerror or error}") from None
    return 0


def staged(file: File, clip: str | None = None, on: File | None = None) -> Model:
    """With only that clip, or else the first. Raises ContentError."""
    model = read_as_model(file)
    if not model.meshes and not model.clips:
        raise ContentError(file, None, "this model is empty: it has no triangles or clips")
    clips = {each.name: each for each in model.clips}
    if clip is not None and clip not in clips:
        hint = did_you_mean(clip, clips) or f"; it has {', '.join(clips) or 'none'}"
        raise ContentError(file, None, f"there is no clip '{clip}'{hint}")
    for warning in model.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if clips:
        chosen = clips[clip] if clip else model.clips[0]
        print(f"playing {chosen.name}, of {', '.join(clips)}", file=sys.stderr)
        if on or not model.meshes:
            model = model_playing(file, model, on)
        model = replace(model, clips=[each for each in model.clips if each.name == chosen.name])
        if chosen.tracks and not {track.bone for track in chosen.tracks} & {
            each.name for each in model.joints
        }:
            raise ContentError(file, None, "the model has none of this clip's bones; name another with --on")
    return model


def _found(name: str) -> File:
    """On the disk, or else among the game's and the mods' files."""
    return (not Path(name).exists() and CONTENT.find(name)) or File.on_disk(name)


def _as_panda_has_it(path: Path) -> str:
    return str(Filename.from_os_specific(str(path)).get_fullpath())
