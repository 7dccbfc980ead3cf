"""Has the recogniser listen to many takes, and says what it made of each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from forge.sounds.mastering import seeded
from forge.speech import recogniser
from forge.speech.lines import JAPANESE, Line
from forge.speech.pronunciation import kana_of, other_readings, read_aloud, units, words_of
from mozu.core.arrays import F64

_WINDOW, _GAP = 29 * recogniser.RATE, round(0.7 * recogniser.RATE)
_MOST_IN_A_WINDOW = 14


class Hearing(NamedTuple):
    length: int  # words or kana
    errors: int
    heard: str


def listen(takes: Sequence[tuple[Line, F64]], seed: str) -> list[Hearing]:
    """The sounds are at the recogniser's rate. Their order is shuffled, so that no line explains the next."""
    windows: list[list[int]] = []
    for number in seeded(seed).permutation(len(takes)):
        line, sound = takes[number]
        for window in windows:
            is_new = all(takes[each][0].wording != line.wording for each in window)
            taken = sum(len(takes[each][1]) + _GAP for each in window)
            if is_new and len(window) < _MOST_IN_A_WINDOW and taken + len(sound) <= _WINDOW:
                window.append(number)
                break
        else:
            windows.append([number])
    language = takes[0][0].language
    hearings: dict[int, Hearing] = {}
    sounds = [np.concatenate([np.pad(takes[each][1], _GAP // 2) for each in window]) for window in windows]
    for window, text in zip(windows, recogniser.hear(sounds, language), strict=True):
        hearings.update(zip(window, _shared_out(text, [takes[each][0] for each in window]), strict=True))
    return [hearings[number] for number in range(len(takes))]


def _distances(expected: Sequence[str], heard: Sequence[str], row: F64) -> F64:
    """Levenshtein's table, carried on from `row`: the errors if `expected` ends at each place in `heard`."""
    places, found = np.arange(len(row)), np.array(heard, object)
    for unit in expected:
        best = np.minimum(row + 1, np.r_[np.inf, row[:-1] + (found != unit)])
        row = np.minimum.accumulate(best - places) + places
    return row


def _errors(expected: Sequence[str], heard: Sequence[str]) -> int:
    if "".join(expected) == "".join(heard):  # such as `cat walks` for `catwalks`
        return 0
    return int(_distances(expected, heard, np.arange(len(heard) + 1.0))[-1])


def errors_in(expected: Sequence[str], text: str, language: str) -> int:
    """Each word in kanji is read in whichever of its ways comes nearest."""
    errors = _errors(expected, units(text, language))
    words = read_aloud(text) if errors and language == JAPANESE else []
    sounds = [sound for _, sound in words]
    for place, (word, _) in enumerate(words):
        for other in other_readings(word):
            trial = [*sounds[:place], other, *sounds[place + 1 :]]
            if (fewer := _errors(expected, kana_of(trial))) < errors:
                errors, sounds = fewer, trial
    return errors


def _shared_out(text: str, lines: list[Line]) -> list[Hearing]:
    """Cuts a window's transcript, between words, where that leaves the fewest errors."""
    language = lines[0].language
    pieces = words_of(text, language)
    sounds = [units(each, language) for each in pieces]
    heard, starts = [unit for each in sounds for unit in each], np.cumsum([0, *map(len, sounds)])
    expected = [units(each.wording, language) for each in lines]
    before, after = [np.arange(len(heard) + 1.0)], [np.arange(len(heard) + 1.0)]
    for forward, backward in zip(expected, expected[::-1], strict=True):
        before.append(_distances(forward, heard, before[-1]))
        after.append(_distances(backward[::-1], heard[::-1], after[-1]))
    is_mid_sentence = np.array([False, *(not re.search(r"[.!?。！？]\s*$", each) for each in pieces)])
    cuts = [0]
    for done in range(1, len(lines)):
        costs = (before[done] + after[len(lines) - done][::-1])[starts] + 0.5 * is_mid_sentence
        cuts.append(cuts[-1] + int(np.argmin(costs[cuts[-1] :])))
    said = ["".join(pieces[start:end]).strip() for start, end in pairwise([*cuts, len(pieces)])]
    return [
        Hearing(len(wanted), errors_in(wanted, each, language), each)
        for wanted, each in zip(expected, said, strict=True)
    ]
