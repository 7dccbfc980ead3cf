"""From a line's words to Kokoro's phonemes, and from any text to the units in which two are compared."""

import re
import unicodedata
from functools import cache
from types import SimpleNamespace
from typing import Any

import jaconv
from fugashi import Tagger
from misaki.cutlet import Cutlet
from misaki.espeak import EspeakFallback

from forge.speech.lines import JAPANESE, Line, script

_VOWELS = {
    "ア": "アカサタナハマヤラワガザダバパャァ",
    "イ": "イキシチニヒミリギジビピィ",
    "ウ": "ウクスツヌフムユルグズブプュゥ",
    "エ": "エケセテネヘメレゲゼデベペェ",
    "オ": "オコソトノホモヨロゴゾドボポョォ",
}
_LENGTHENED_BY = {"エ": "イ", "オ": "ウ"}
_SAME_SOUND = str.maketrans("ヲヅヂ", "オズジ")

_english, _tagger = cache(EspeakFallback), cache(Tagger)


def _tagged(text: str) -> list[Any]:
    """MeCab's words, but that those which have a reading are joined and given it."""
    readings, words, joined = script()["readings"][JAPANESE], _tagger()(text), []
    while words:
        spans = ("".join(each.surface for each in words[:count]) for count in range(1, 5))
        found = [(count, span) for count, span in enumerate(spans, 1) if span in readings]
        count, span = found[-1] if found else (1, words[0].surface)
        sound = SimpleNamespace(pron=readings.get(span, words[0].feature.pron), kana=None)
        kind = {"char_type": words[0].char_type, "is_unk": words[0].is_unk and not found}
        joined.append(SimpleNamespace(surface=span, feature=sound, white_space=words[0].white_space, **kind))
        words = words[count:]
    return joined


@cache
def _japanese() -> Cutlet:
    reader = Cutlet()
    reader.tagger = _tagged
    return reader


def phonemes(line: Line) -> str:
    if line.language == JAPANESE:
        sounds = _japanese()(line.wording)[0]
        return sounds.replace(",", "!") if sounds.endswith("!") else sounds  # a comma would be run over
    pieces = re.split(rf"\b({'|'.join(line.readings)})\b", line.wording) if line.readings else [line.wording]
    spoken = (line.readings.get(each) or _english_phonemes(each, line.speaker.british) for each in pieces)
    joined = re.sub(r" +([.,:?!])", r"\1", " ".join(spoken)).strip()
    return re.sub(r"(?<!\S)I(?= )", "ˈI", joined)  # with no stress the pronoun is swallowed


def _english_phonemes(text: str, is_british: bool) -> str:
    return _english(is_british)(SimpleNamespace(text=text))[0] or "" if re.search(r"\w", text) else text


def words_of(text: str, language: str) -> list[str]:
    """Each with the spaces and marks that follow it."""
    if language != JAPANESE:
        return re.findall(r"\S+\s*", text)
    words = "\0".join(each.white_space + each.surface for each in _tagged(text))
    return re.sub(r"\0(?=[^\w\s])", "", words).split("\0")


def units(text: str, language: str) -> list[str]:
    """Kana as they are pronounced; or words, each as its sounds, so that `two` is `too` and `2`."""
    if language == JAPANESE:
        return kana_of([sound for _, sound in read_aloud(text)])
    words = re.findall(r"[a-z0-9']+", text.lower())
    return [sounds for word in words for sounds in _sounds_of(word)]


@cache
def _sounds_of(word: str) -> list[str]:
    return re.sub("[ˈˌ]", "", _english_phonemes(word, False)).split()


def other_readings(word: str) -> list[str]:
    """All that the dictionary has for a word in kanji, since a recogniser picks any that sounds right."""
    if not re.search("[一-龠]", word):
        return []
    parses = _tagger().nbest(word, 12).split("EOS\n")
    rows = ([row.split("\t") for row in parse.splitlines() if "\t" in row] for parse in parses)
    return sorted({"".join(fields[1] or fields[0] for fields in each) for each in rows} - {""})


def kana_of(words: list[str]) -> list[str]:
    """With one spelling for each sound."""
    spoken = re.sub(r"\W", "", jaconv.hira2kata("".join(words))).translate(_SAME_SOUND)
    for vowel, row in _VOWELS.items():
        spoken = re.sub(f"(?<=[{row}])[ー{_LENGTHENED_BY.get(vowel, '')}]", vowel, spoken)
    return list(spoken)


def _in_kanji(number: re.Match[str]) -> str:
    places = zip(map(int, number[0][::-1]), ("", "十", "百", "千"), strict=False)
    named = ["〇一二三四五六七八九"[digit] + unit for digit, unit in places if digit]
    return re.sub("一(?=[十百千])", "", "".join(named[::-1]))


def read_aloud(text: str) -> list[tuple[str, str]]:
    """Japanese words, each with its likeliest reading."""
    text = re.sub(r"[0-9]{1,4}", _in_kanji, unicodedata.normalize("NFKC", text))
    return [(each.surface, each.feature.pron or each.surface) for each in _tagged(text)]
