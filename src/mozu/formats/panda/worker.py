"""A process that runs Panda3D's .bam and .egg loaders, which a damaged file can crash or hang.

It cannot see the game's mounts. So textures are swapped for stand-ins before loading, and their names go
back for the game to look up.
"""

import faulthandler
import re
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import numpy as np
import panda3d.core as p3d
from panda3d.egg import EggData, EggTextureCollection, load_egg_data

from mozu.core.caching.serialization import pack
from mozu.formats.model_textures import FoldedModel
from mozu.formats.panda.scene import model_of

BAM_SIGNATURE = b"pbj\0\n\r"

_STAND_INS = "/stand-ins"
_ONE_PIXEL = b"P5 1 1 255\n\xff"
_PATIENCE_SECONDS, _PATIENCE_SECONDS_PER_MEGABYTE = 20, 5


@dataclass(slots=True)
class Named:
    """The texture that a stand-in replaced."""

    file: str
    alpha_file: str = ""
    alpha_channel: int = 0  # of that file, from 1; 0 is its grey
    may_be_clear: bool = False  # an .egg leaves it to the image whether its polygons are transparent


@dataclass(slots=True)
class Answer:
    model: FoldedModel | None = None
    textures: dict[str, Named] = field(default_factory=dict)  # by the path of each one's stand-in
    fault: str = ""
    line: int | None = None


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(struct.pack("<Q", len(message)) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Empty if the other side has gone."""
    return pipe.read(int.from_bytes(pipe.read(8), "little"))


def serve() -> None:
    """Answers each file that arrives on standard input."""
    p3d.load_prc_file_data("", "egg-flatten false\negg-emulate-bface false\npreload-simple-textures false")
    p3d.VirtualFileSystem.get_global_ptr().unmount_all()  # the disk: no file that a model names is opened
    p3d.VirtualFileSystem.get_global_ptr().mount(p3d.VirtualFileMountRamdisk(), _STAND_INS, 0)
    complaints = p3d.StringStream()
    p3d.Notify.ptr().set_ostream_ptr(complaints, False)
    while data := receive(sys.stdin.buffer):
        patience = _PATIENCE_SECONDS + _PATIENCE_SECONDS_PER_MEGABYTE * len(data) / 1e6
        faulthandler.dump_traceback_later(patience, exit=True)
        complaints.clear_data()
        answer = _answer(data, complaints)
        faulthandler.cancel_dump_traceback_later()
        send(sys.stdout.buffer, pack(answer))


@np.errstate(all="ignore")
def _answer(data: bytes, complaints: p3d.StringStream) -> Answer:
    answer = Answer()
    try:
        root = (_load_bam if data.startswith(BAM_SIGNATURE) else _load_egg)(data, answer.textures)
        if root is None:
            answer.line, answer.fault = _first_complaint(complaints.data.decode(errors="replace"))
        else:
            answer.model = FoldedModel.of(model_of(root))
    except ValueError as error:
        answer.fault = str(error)
    return answer


def _first_complaint(text: str) -> tuple[int | None, str]:
    if syntax := re.search(r"Error.* at line (\d+), column \d+:\n.*\n *\^\n(.*)", text):
        return int(syntax[1]), syntax[2]
    cause = re.search(r"\(error\): (.*)", text)
    return None, f"Panda3D cannot load this file: {cause[1] if cause else 'it holds no model'}"


def _stand_in(named: Named, textures: dict[str, Named]) -> str:
    path = f"{_STAND_INS}/{len(textures)}.pgm"
    p3d.VirtualFileSystem.get_global_ptr().write_file(path, _ONE_PIXEL, False)
    textures[path] = named
    return path


def _load_egg(data: bytes, textures: dict[str, Named]) -> p3d.PandaNode | None:
    egg = EggData()
    egg.set_coordinate_system(p3d.CS_zup_right)
    if not egg.read(p3d.StringStream(data)):
        return None
    used = EggTextureCollection()
    used.find_used_textures(egg)
    for texture in used.get_textures():
        named = Named(texture.get_filename().get_fullpath())
        if texture.has_alpha_filename():
            named.alpha_file = texture.get_alpha_filename().get_fullpath()
            named.alpha_channel = texture.get_alpha_file_channel()
        named.may_be_clear = (
            texture.get_alpha_mode() == texture.AM_unspecified
            and texture.affects_polygon_alpha()
            and texture.has_alpha_channel(4)
        )
        path = p3d.Filename(_stand_in(named, textures))
        texture.set_filename(path)
        texture.set_fullpath(path)
        texture.clear_alpha_filename()
    return load_egg_data(egg, p3d.CS_zup_right)


def _load_bam(data: bytes, textures: dict[str, Named]) -> p3d.PandaNode | None:
    texture_type = re.search(rb"(..)\x07\0Texture\x01", data, re.DOTALL)  # its number, where it is declared
    pieces = [BAM_SIGNATURE]
    for record in _records(data):
        if texture_type and record[1:3] == texture_type[1]:
            record = _with_stand_in(record, textures)
        pieces += [struct.pack("<I", len(record)), record]
    stream, bam = p3d.StringStream(b"".join(pieces)), p3d.BamFile()
    return bam.read_node() if bam.open_read(stream) else None


def _records(data: bytes) -> Iterator[bytes]:
    """A .bam is a row of records, one for each object, each after its length."""
    start = len(BAM_SIGNATURE)
    while start < len(data):
        end = start + 4 + int.from_bytes(data[start : start + 4], "little")
        if end > len(data):
            raise ValueError(f"this file is cut short or damaged, near byte {start}")
        yield data[start + 4 : end]
        start = end


def _with_stand_in(record: bytes, textures: dict[str, Named]) -> bytes:
    """A texture's record is a code, its type, its number, three strings (name, file, alpha file) and more."""
    declared = re.match(rb"...\x07\0Texture\x01..", record, re.DOTALL)
    fields = p3d.DatagramIterator(datagram := p3d.Datagram(record), (declared.end() if declared else 3) + 2)
    fields.get_blob()
    head, file = datagram.get_message()[: fields.get_current_index()], fields.get_blob()
    alpha_file, rest = fields.get_blob(), fields.get_remaining_bytes()
    _, alpha_channel, has_own_pixels = rest[:3]
    named = Named(file.decode(errors="replace"), alpha_file.decode(errors="replace"), alpha_channel)
    path = b"" if has_own_pixels or not file else _stand_in(named, textures).encode()
    return head + struct.pack("<H", len(path)) + path + b"\0\0" + rest


if __name__ == "__main__":
    serve()
