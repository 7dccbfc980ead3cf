"""Breaking text into rows: at spaces, or between Japanese characters where a typesetter would."""

import bisect
import re
from collections.abc import Callable

_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
NEVER_FIRST = _SMALL_KANA + "、。，．・：；！？）」』】〉》］ー〜…‥々ゝゞヽヾ,.:;!?)]% "
NEVER_LAST = "（「『【〈《［(["
_WIDE = "[\u2e80-\u9fff\uff00-\uffef]"
_WORD_END = re.compile(f"(?![ァ-ー]{{2}})(?: .|{_WIDE}.|.{_WIDE})")  # a run of katakana is one word
# After punctuation, or where a particle or an ending gives way to the next word.
_PHRASE_END = re.compile(" [^ ]|[、。！？」』）].|[ぁ-ゖ][^ぁ-ゖ]|を.")
_FULL_ENOUGH = 0.6  # of a row, for it to end with a phrase and not in the middle of a word

Measure = Callable[[str], int]


def wrap(text: str, width: int, measure: Measure) -> list[str]:
    """Rows no wider than `width`. A line feed always begins one."""
    rows = []
    for rest in text.split("\n"):
        while measure(rest) > width and len(rest) > 1:
            end = _row_end(rest, width, measure)
            rows.append(rest[:end].rstrip(" "))
            rest = rest[end:].lstrip(" ")
        rows.append(rest)
    return rows


def shorten(text: str, width: int, measure: Measure) -> str:
    """With an ellipsis in place of what does not fit."""
    if measure(text) <= width:
        return text
    return text[: _fitting(text, width - measure("…"), measure)].rstrip() + "…"


def _fitting(text: str, width: int, measure: Measure) -> int:
    """How many characters there is room for."""
    ends = range(1, min(len(text), width + 2))
    return max(bisect.bisect(ends, width, key=lambda end: measure(text[:end].rstrip(" "))), 1)


def _row_end(text: str, width: int, measure: Measure) -> int:
    most = _fitting(text, width, measure)
    pairs = {end: text[end - 1 : end + 1] for end in range(most, 0, -1)}
    legal = [end for end, pair in pairs.items() if pair[-1] not in NEVER_FIRST and pair[0] not in NEVER_LAST]
    phrases = [end for end in legal if end >= most * _FULL_ENOUGH and _PHRASE_END.match(pairs[end])]
    words = [end for end in legal if end >= most / 3 and _WORD_END.match(pairs[end])]
    return (phrases or words or legal or [most])[0]
