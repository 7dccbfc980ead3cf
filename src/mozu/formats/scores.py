"""Music as notes: sounds/NAME.score, from which the game plays a performance that never comes round again.

Time is cut into sections of one length. For each, every part plays one of the phrases that fit it.
"""

import re
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.formats.sounds import sound_file

SCORE_SUFFIX = ".score"
MAX_SOUNDS, MAX_PARTS, MAX_NOTES = 256, 32, 1000


class Note(NamedTuple):
    at: Annotated[int, Meta(ge=0, le=120_000)]  # milliseconds into its section
    sound: Annotated[int, Meta(ge=0)]  # into Score.sounds
    semitones: Annotated[float, Meta(ge=-24, le=24)]
    decibels: Annotated[float, Meta(ge=-100, le=20)]
    held: Annotated[int, Meta(ge=0, le=120_000)] = 0  # milliseconds until it is damped; 0 lets it ring


class Phrase(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    notes: Annotated[list[Note], Meta(max_length=MAX_NOTES)]
    section: int | None = None  # the only one whose harmony it fits


class Part(msgspec.Struct, forbid_unknown_fields=True):
    phrases: list[Phrase]
    pan: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    hall: Annotated[float, Meta(ge=0, le=4)] = 0.5  # how much of it reverberates
    release: Annotated[float, Meta(ge=0.01, le=10)] = 0.5  # seconds that a damped note takes to die


class Score(msgspec.Struct, forbid_unknown_fields=True):
    seconds: Annotated[float, Meta(ge=1, le=120)]  # of a section
    sections: Annotated[int, Meta(ge=1, le=100)]
    sounds: Annotated[list[str], Meta(max_length=MAX_SOUNDS)]  # names in sounds/
    parts: Annotated[list[Part], Meta(max_length=MAX_PARTS)]


def music_file(name: str) -> File:
    """A recording or a score, whether it exists or not. A mod's beats the game's in any format."""
    files = sound_file(name), content(f"sounds/{name}{SCORE_SUFFIX}")
    return max((file for file in files if file.exists), key=lambda file: file.layer, default=files[0])


def read_score(file: File) -> Score:
    """Raises ContentError."""
    data = file.text().encode(errors="replace")
    try:
        score = msgspec.json.decode(data, type=Score)
    except msgspec.DecodeError as error:
        at = re.search(r" \(byte (\d+)\)$", cause := str(error))
        line, cause = (data.count(b"\n", 0, int(at[1])) + 1, cause[: at.start()]) if at else (None, cause)
        raise ContentError(file, line, f"this score is damaged: {cause}") from None
    for name in score.sounds:
        if not re.fullmatch(r"[\w /-]+", name):
            raise ContentError(file, None, f"'{name}' is no name in sounds/; write one as band/koto_62")
    for phrase in (phrase for part in score.parts for phrase in part.phrases):
        if phrase.section is not None and not 0 <= phrase.section < score.sections:
            raise ContentError(file, None, f"this score has no section {phrase.section}")
        if any(note.at >= 1000 * score.seconds for note in phrase.notes):
            raise ContentError(
                file, None, f"a note starts after the {score.seconds:g} seconds of its section"
            )
        if (last := max((note.sound for note in phrase.notes), default=-1)) >= len(score.sounds):
            raise ContentError(file, None, f"a note plays sound {last}, which the score does not list")
    return score
