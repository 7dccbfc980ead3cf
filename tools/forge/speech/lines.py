"""Who says what, and how: found from the levels' scripts, the call-outs and languages/. Needs no model."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from mozu.sim.ai.callouts import URGENT

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[2]
WORKSHOP = CHECKOUT / "build/speech"  # converted models, and everything that has been synthesised
LANGUAGES = ENGLISH, JAPANESE = "en-US", "ja-JP"
SQUAD = ("ando", "baba", "chiba")
_BREATH = 0.3  # seconds between two lines


class Speaker(msgspec.Struct, forbid_unknown_fields=True):
    voices: dict[str, float]
    pitch: float
    size: float = 1.0
    range: float = 1.0
    pace: float = 1.0
    british: bool = False
    japanese: dict[str, float] = msgspec.field(default_factory=lambda: {"jm_kumo": 0.55, "jf_alpha": 0.45})


class Manner(msgspec.Struct, forbid_unknown_fields=True):
    pace: float
    rise: float
    sag: float
    pause: float
    effort: float
    loudness: float


class Direction(NamedTuple):
    pace: float = 1.0
    rise: float = 1.0  # the share of the manner's
    native: float = 0.0  # how much more of the delivery, and of the timbre, is that of a clear native voice


# A misheard line is tried in each of these ways in turn.
DIRECTIONS = (
    Direction(),
    Direction(0.9, 0.9, 0.6),
    Direction(0.84, 0.8, 1.0),
    Direction(0.87, 0.8, 0.0),
    Direction(1.0, 0.8, 0.8),
    Direction(0.8, 0.7, 0.5),
)


class Line(NamedTuple):
    language: str
    name: str  # of its file
    text: str  # as it is shown
    wording: str  # as it is said
    readings: dict[str, str]
    speaker: Speaker
    manner: Manner
    seconds: float | None  # that it should fit

    @property
    def identifier(self) -> str:
        return self.name.partition("@")[0]

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:10]

    def path(self, root: Path) -> Path:
        return root / f"sounds/voice/{self.language}/{self.name}.ogg"


@cache
def table(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def script() -> dict[str, Any]:
    return table(HERE / "script.toml")


def lines_of(language: str, checkout: Path = CHECKOUT) -> list[Line]:
    """Raises ValueError for a line that cannot be recorded as it stands."""
    texts, english = (table(checkout / f"languages/{each}.toml") for each in (language, ENGLISH))
    cast, limits, lines = table(HERE / "cast.toml"), time_limits(checkout), []
    for name, speaker, manner in (*_story(english, checkout), *_calls(english)):
        identifier = name.partition("@")[0]
        wording = script()["wordings"][language].get(identifier, texts[identifier])
        if "{" in wording:
            raise ValueError(f"{identifier} has a blank: give it a wording for {language} in script.toml")
        lines.append(
            Line(
                language,
                name,
                texts[identifier],
                wording,
                {word: how for word, how in script()["readings"][language].items() if word in wording},
                msgspec.convert(cast["speakers"][speaker], Speaker),
                msgspec.convert(cast["manners"][manner], Manner),
                None
                if "@" in name
                else round(limits.get(identifier, _time_for(english[identifier])) - _BREATH, 2),
            )
        )
    return lines


def time_limits(checkout: Path = CHECKOUT) -> dict[str, float]:
    """The lines that a script gives so many seconds, after which they are cut off."""
    limited = r'game\.say\("\w+", "([\w.]+)".*\bseconds = ([\d.]+)'
    found = re.findall(limited, "\n".join(_scripts(checkout).values()))
    return {identifier: float(seconds) for identifier, seconds in found}


def _time_for(english: str) -> float:
    """About what the game gives a subtitle. It stretches that for a longer recording."""
    return 1.3 + 0.055 * len(english)


def _scripts(checkout: Path) -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted((checkout / "maps").glob("*.lua"))}


def _fits(identifier: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(identifier, each) for each in patterns)


def _story(english: dict[str, str], checkout: Path) -> Iterator[tuple[str, str, str]]:
    """Scripts put identifiers together, so each sentence of a level counts as spoken unless excused."""
    sources = _scripts(checkout)
    calls = re.findall(r"game\.(?:say|radio)\(.*", "\n".join(sources.values()))
    plainly_said = {each for call in calls for each in re.findall(r'^[^,]*, *"([^"]*)" *[,)]', call)}
    for identifier, text in english.items():
        level = identifier.partition(".")[0]
        is_sentence = level in sources and text.endswith(tuple(".?!…"))
        if identifier in plainly_said or (is_sentence and not _fits(identifier, script()["unspoken"])):
            manner = next((each for each in ("urgent", "firm") if _fits(identifier, script()[each])), "calm")
            yield identifier, _speaker_of(identifier, sources.get(level, "\n".join(calls))), manner


def _speaker_of(identifier: str, source: str) -> str:
    """The last who is named before it on its line of the script, or the only one whom the script names."""
    for pattern, speaker in script()["speakers"].items():
        if fnmatchcase(identifier, pattern):
            return speaker
    names = "|".join(table(HERE / "cast.toml")["speakers"])
    whole, short = re.escape(identifier), re.escape(identifier.partition(".")[2])
    for call in (rf'\b({names})\("(?:{whole}|{short})"', rf'(?m)^.*\b({names})", .*"{whole}"'):
        if found := re.search(call, source):
            return found[1]
    if len(only := set(re.findall(rf'"cast\.({names})"', source))) == 1:
        return only.pop()
    raise ValueError(f"Who says {identifier}? Put it under `speakers` or `unspoken` in script.toml")


def _calls(english: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for identifier, text in english.items():
        kind, _, what = identifier.rpartition(".")[0].rpartition(".")
        if kind == "squad.say":
            speakers = [*SQUAD, "sato"]
        elif kind == "callout":
            groups = [each for each in script()["callouts"] if what not in each.get("never", ())]
            speakers = [
                name for each in groups if what in each.get("only", [what]) for name in each["speakers"]
            ]
        else:
            continue
        manner = "shouted" if "!" in text else "urgent" if kind == "callout" and what in URGENT else "firm"
        yield from ((f"{identifier}@{each}", each, manner) for each in speakers)
