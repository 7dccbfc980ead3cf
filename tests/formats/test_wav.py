import struct

import numpy as np
import pytest
from panda3d.core import Datagram, MovieAudio

from audio_capture import Listener
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.sounds import playable
from scenes import entity, write_level

TONE = (np.sin(np.arange(4000) / 9) * 20000).astype("<i2")


def chunk(name, body, size=None, padding=b"\0"):
    return name + struct.pack("<I", len(body) if size is None else size) + body + padding * (len(body) % 2)


def layout(encoding=1, bits=16, more=b""):
    return chunk(b"fmt ", struct.pack("<HHIIHH", encoding, 1, 8000, 1000 * bits, bits // 8, bits) + more)


def extensible(encoding, bits):
    tail = bytes.fromhex("000000001000800000aa00389b71")
    return layout(0xFFFE, bits, struct.pack("<HHIH", 22, bits, 4, encoding) + tail)


def wav(*chunks, size=None):
    return chunk(b"RIFF", b"WAVE" + b"".join(chunks), size, b"")


DATA = chunk(b"data", TONE.tobytes())
SOUNDS = {
    "plain": wav(layout(), DATA),
    "odd before": wav(chunk(b"JUNK", bytes(27)), layout(), DATA),
    "odd between": wav(layout(), chunk(b"LIST", b"INFOx"), chunk(b"bext", b"abc", padding=b" "), DATA),
    "odd after": wav(layout(), DATA, chunk(b"id3 ", b"abc", padding=b"")),
    "odd format": wav(layout(more=b"\1\0x"), DATA),
    "unpadded": wav(layout(), chunk(b"LIST", b"INFOx", padding=b""), DATA),
    "format last": wav(DATA, layout()),
    "streamed": wav(layout(), chunk(b"data", TONE.tobytes(), 0xFFFFFFFF), size=0xFFFFFFFF),
    "never closed": wav(layout(), chunk(b"data", TONE.tobytes(), 0), size=0),
    "extensible": wav(extensible(1, 24), chunk(b"data", b"".join(b"\0" + each.tobytes() for each in TONE))),
    "float": wav(extensible(3, 32), chunk(b"data", (TONE / 32768).astype("<f4").tobytes())),
}


def opened(folder, data):
    (folder / "a.wav").write_bytes(data)
    return playable(File.on_disk(folder / "a.wav"))


@pytest.mark.parametrize("name", SOUNDS)
def test_a_wav_has_the_same_samples_however_its_chunks_lie(tmp_path, name):
    sound = opened(tmp_path, SOUNDS[name])
    MovieAudio.get(sound.filename).open().read_samples(len(TONE), decoded := Datagram())
    samples = np.frombuffer(bytes(decoded), "<i2")
    assert sound.seconds == 0.5 and np.abs(samples - TONE).max() <= 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SOUNDS["plain"][:-100], "cut short"),
        (wav(DATA), "damaged"),
        (wav(layout(2, 4), DATA), "save it as PCM"),
    ],
    ids=["cut", "no format", "compressed"],
)
def test_a_wav_that_cannot_be_played_says_why(tmp_path, data, cause):
    with pytest.raises(ContentError, match=rf"a\.wav: .*{cause}"):
        opened(tmp_path, data)


def test_a_level_plays_a_mods_wav(tmp_path, caplog):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    (tmp_path / "mod/sounds/hum.wav").write_bytes(SOUNDS["odd before"])
    level = write_level(tmp_path, entities=[entity("env_sound", at=(0, 2, 1), sound="hum")])
    player = Listener(level, tmp_path / "user", mods=[tmp_path / "mod"])
    assert player.loops("wait 60")["hum"] > 0 and not caplog.messages
    player.game.close()
