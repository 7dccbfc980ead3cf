"""`python -m forge.speech`: figures for the recordings, and a transcript of any sound file."""

import argparse
from pathlib import Path

import msgspec
import numpy as np
import soundfile

from forge.sounds.mastering import seeded
from forge.speech import acoustics, manifest, with_models
from forge.speech.lines import CHECKOUT, DIRECTIONS, ENGLISH, HERE, LANGUAGES, Line, Manner, lines_of, table


def _score(title: str, lengths: list[int], errors: list[int]) -> None:
    exact, wrong = errors.count(0) / len(errors), sum(errors) / sum(lengths)
    print(f"{title}: {len(errors)} files, {exact:.1%} heard exactly, {wrong:.1%} of words or kana wrong")


def report(language: str) -> None:
    """What the manifest says."""
    entries = manifest.read(CHECKOUT, language).values()
    lengths = [each.length for each in entries]
    _score(f"{language}, first takes", lengths, [each.first_errors for each in entries])
    _score(f"{language}, takes kept", lengths, [each.errors for each in entries])


def _some(lines: list[Line], count: int | None) -> list[Line]:
    return [lines[each] for each in seeded("sample").permutation(len(lines))[:count]]


def check(language: str, count: int | None) -> None:
    """The files are heard afresh, so that none gains from having been chosen for a lucky hearing."""
    lines, read = _some(lines_of(language), count), with_models("recogniser").read
    hearings = with_models("checking").listen([(each, read(each.path(CHECKOUT))) for each in lines], "check")
    for line, hearing in zip(lines, hearings, strict=True):
        if hearing.errors:
            print(line.name, line.wording, hearing.heard, sep="\t")
    _score(
        f"{language}, heard afresh", [each.length for each in hearings], [each.errors for each in hearings]
    )


def shouts(language: str, count: int) -> None:
    """Shouted files, against the same speakers saying the same words calmly."""
    calm, changes = msgspec.convert(table(HERE / "cast.toml")["manners"]["calm"], Manner), []
    for line in _some([each for each in lines_of(language) if each.manner.effort == 1], count):
        loud = soundfile.read(line.path(CHECKOUT))[0]
        soft = with_models("performance").perform(line._replace(manner=calm), DIRECTIONS[0])
        rise = 12 * np.log2(acoustics.pitch(loud) / acoustics.pitch(soft))
        changes.append((rise, len(soft) / len(loud), acoustics.tilt(loud) - acoustics.tilt(soft)))
    rise, pace, tilt = np.median(changes, axis=0)
    print(f"{language}: {rise:+.1f} semitones, {pace:.2f} times as fast, {tilt:+.1f} dB of tilt")


def transcribe(path: Path, language: str) -> None:
    recogniser = with_models("recogniser")
    for start, end, text in recogniser.transcribe(recogniser.read(path), language):
        print(f"{start:6.1f} {end:6.1f}  {text}")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="forge.speech", description="Checks speech; `forge speech` records it."
    )
    parser.add_argument("command", choices=("report", "check", "shouts", "transcribe"))
    parser.add_argument("file", nargs="?", type=Path, help="the WAV or Ogg file to transcribe")
    parser.add_argument("--language", choices=LANGUAGES, help="both by default; English for a transcript")
    parser.add_argument("--sample", type=int, metavar="COUNT", help="use only so many files, drawn by lot")
    arguments = parser.parse_args()
    if (arguments.command == "transcribe") != (arguments.file is not None):
        parser.error("transcribe takes a file, and the other commands none")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be 1 or more")
    try:
        if arguments.file:
            transcribe(arguments.file, arguments.language or ENGLISH)
            return
        for language in [arguments.language] if arguments.language else LANGUAGES:
            if arguments.command == "report":
                report(language)
            elif arguments.command == "check":
                check(language, arguments.sample)
            else:
                shouts(language, arguments.sample or 20)
    except soundfile.LibsndfileError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
