"""Sound files, looked over before an audio device decodes one whole."""

from panda3d.core import MovieAudio

from mozu.core.content.files import File
from mozu.core.errors import ContentError

MAX_SECONDS = 20 * 60
MAX_RATE = 192_000  # samples a second
_PAGE, _PAGE_HEAD, _IS_LAST = b"OggS", 27, 4


def sound_seconds(file: File) -> float:
    """How long it lasts. Raises ContentError."""
    data = file.read()
    if data.startswith(_PAGE) and not _has_last_page(data):
        raise ContentError(file, None, "this sound is cut short or damaged")
    cursor = MovieAudio.get(file.filename).open() if data.startswith((_PAGE, b"RIFF")) else None
    if cursor is None:
        raise ContentError(file, None, "this sound is damaged, or is neither Ogg Vorbis nor WAV")
    if cursor.audio_channels() not in (1, 2) or not 0 < cursor.audio_rate() <= MAX_RATE:
        raise ContentError(file, None, f"a sound is mono or stereo, at no more than {MAX_RATE // 1000} kHz")
    if not 0 < (seconds := cursor.length()) <= MAX_SECONDS:
        raise ContentError(file, None, f"this sound is empty, or longer than {MAX_SECONDS // 60} minutes")
    return seconds


def _has_last_page(data: bytes) -> bool:
    at = 0
    while data.startswith(_PAGE, at) and at + _PAGE_HEAD <= len(data):
        flags, body = data[at + 5], at + _PAGE_HEAD + data[at + _PAGE_HEAD - 1]
        at = body + sum(data[at + _PAGE_HEAD : body])
        if flags & _IS_LAST:
            return at <= len(data)
    return False
