"""Names that a level and its scripts make up, and strings that look like a slip wherever they stand."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from mozu.core.errors import did_you_mean
from mozu.script.api.vocabulary import IDENTIFIER, Vocabulary
from mozu.script.lint.outline import Constant, Outline, Term
from mozu.script.lint.remarks import Remark
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.state.story import ANY_OF

_MOST_SEARCHES = 200  # for the nearest word, of each kind
_CLASS_LIKE = re.compile(r"(?:npc|weapon|item|misc|env|prop)_[a-z\d_]+")


class OwnNames:
    def __init__(self, outline: Outline, words: dict[str, list[Term]], others: Sequence[Outline]) -> None:
        """`words` has what the calls were given, by kind. `others` may run in the same game."""
        self._outline, self._words, self._has_company = outline, words, bool(others)
        self._spent = {term for terms in words.values() for term in terms}
        named = self._spent - set(words[""])
        self._loose = {str(each.value) for each in _strings(outline) if each not in named}
        self._loose |= {str(each.value) for other in others for each in _strings(other)}

    def lost_in_script(self) -> Iterator[Remark]:
        yield from self._lost("behaviour", (), "there is no behaviour")
        yield from self._lost("panel", (), "no panel is called", is_open=True)  # another script may show it

    def lost_names(self, level: Sequence[dict[str, str]], vocabulary: Vocabulary) -> Iterator[Remark]:
        """`level` has the keys of each entity."""
        names = {FIRST_PLAYER, *(keys.get("targetname", "") for keys in level)}
        for each in _constants(self._words["name"]):
            kind, _, number = str(each.value).rpartition("_")
            if str(each.value).startswith(("#", ANY_OF)) or (
                number.isdigit() and f"npc_{kind}" in vocabulary.classes
            ):
                names.add(str(each.value))  # an id, a whole class, or as the game calls a man who has no name
        for remark in self._lost("name", names, "nothing is called"):
            yield _with_class_hint(remark, vocabulary)
        signals = Counter(str(each.value) for each in _constants(self._words["signal"]))
        names |= {value for keys in level for value in keys.values()}
        yield from self._lost("key item", names | {"key"}, "no key item is called", "name")
        names |= {str(each.value) for each in _constants(self._words["name"])}
        is_open = len(_constants(self._words["signal"])) < len(self._words["signal"])
        paired = {name for name, count in signals.items() if count > 1}
        yield from self._lost(
            "signal", names | paired, "nothing else fires, hears or is called", "name", is_open
        )

    def near_misses(self, level: Sequence[dict[str, str]], vocabulary: Vocabulary) -> Iterator[Remark]:
        """In the script's own tables, say, from which they reach a call by a way that is not followed."""
        pieces = {
            side
            for each in self._outline.operations
            if each.operator == ".."
            for side in (each.left, each.right)
        }
        names = {value for keys in level for value in keys.values()}
        names |= {str(each.value) for kind in ("new name", "name") for each in _constants(self._words[kind])}
        passed = self._spent | pieces | self._outline.keys
        loose = [each for each in _strings(self._outline) if each not in passed and each.value not in names]
        for kind, form in (("class", _CLASS_LIKE), ("text", IDENTIFIER)):
            if found := [each for each in loose if form.fullmatch(str(each.value))]:
                known = vocabulary.classes if kind == "class" else vocabulary.texts
                for constant in [each for each in found if each.value not in known][:_MOST_SEARCHES]:
                    word = str(constant.value)
                    is_part = any(each.startswith(word) or word.startswith(f"{each}_") for each in known)
                    if not is_part and did_you_mean(word, known, 0.9):
                        yield Remark(constant.line, vocabulary.fault(kind, word))

    def _lost(
        self, kind: str, names: Collection[str], cause: str, made_as: str = "", is_open: bool = False
    ) -> Iterator[Remark]:
        made = self._words[f"new {made_as or kind}"]
        known = {*names, *(str(each.value) for each in _constants(made))} - {""}
        is_open = is_open or len(_constants(made)) < len(made)
        stems = (
            {each.partition("%")[0] for each in self._loose} - {""} if is_open or self._has_company else ()
        )
        lost = [
            each
            for each in _constants(self._words[kind])
            if each.value not in known and each.value not in self._loose
        ]
        for constant in lost[:_MOST_SEARCHES]:
            if (word := str(constant.value)) and not word.startswith(tuple(stems)):
                # Where the script works names out, only a near miss is sure enough.
                hint = did_you_mean(word, sorted(known), 0.75 if is_open else 0.6)
                if hint or not is_open:
                    yield Remark(constant.line, f"{cause} '{word}'{hint}")


def _with_class_hint(remark: Remark, vocabulary: Vocabulary) -> Remark:
    word = remark.cause.split("'")[1]
    meant = next((each for each in (word, f"weapon_{word}") if each in vocabulary.classes), "")
    if meant.startswith(("npc_", "weapon_")):
        return Remark(
            remark.line, f"nothing is called '{word}'; game.on hears all of them as '{ANY_OF}{meant}'"
        )
    return remark


def _constants(terms: list[Term]) -> list[Constant]:
    return [each for each in terms if isinstance(each, Constant)]


def _strings(outline: Outline) -> list[Constant]:
    """But for the names of fields and globals, which the parser makes strings of."""
    fields = {each.key for each in outline.indexes}
    return [each for each in outline.constants if isinstance(each.value, str) and each not in fields]
