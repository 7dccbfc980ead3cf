"""All the checks of one script, among the other scripts that bear on it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice

from mozu.core.content.files import File, folded
from mozu.core.errors import CommandError
from mozu.script.api.vocabulary import Vocabulary
from mozu.script.lint.arguments import Arguments
from mozu.script.lint.members import Members
from mozu.script.lint.outline import Constant, Outline, outline_of
from mozu.script.lint.own_names import OwnNames
from mozu.script.lint.remarks import Remark
from mozu.script.lint.values import Values
from mozu.sim.definitions.scripts import LIBRARIES, text_or_nothing

MOST_REMARKS = 100  # each looks for the nearest right word
_ON_ANY_LEVEL = ("scripts", "config/enemies", "config/weapons")


def lint_script(
    text: str, vocabulary: Vocabulary, level: Sequence[dict[str, str]] | None = None, library: str = ""
) -> list[Remark]:
    """Raises CommandError if it does not parse.

    `level` has each entity's keys, if the script belongs to one level; `library` is its name if it is one.
    """
    outline = outline_of(text)
    values = Values(outline)
    arguments = Arguments(values, vocabulary)
    sharers = _sharers(outline, vocabulary, library)
    neighbours = [] if level is None else _outlines(_scripts_in(vocabulary, *_ON_ANY_LEVEL))
    remarks = list(islice(chain.from_iterable(map(arguments.remarks, outline.invocations)), MOST_REMARKS))
    shared = {each.key.value for other in sharers for each in other.stores if isinstance(each.key, Constant)}
    members, names = (
        Members(outline, values, arguments, shared),
        OwnNames(outline, arguments.words, sharers + neighbours),
    )
    others = chain(
        chain.from_iterable(map(members.remarks, outline.indexes)),
        names.lost_in_script(),
        () if level is None else names.lost_names(level, vocabulary),
        names.near_misses(level or (), vocabulary),
    )
    return sorted({*remarks, *islice(others, MOST_REMARKS - len(remarks))})


def _sharers(outline: Outline, vocabulary: Vocabulary, library: str) -> list[Outline]:
    """Those that may have the same globals: whatever may require it, and all that those may require."""
    found = [outline]
    if library:
        callers = _outlines(_scripts_in(vocabulary, "maps", "modes", LIBRARIES, *_ON_ANY_LEVEL))
        found += [each for each in callers if folded(library) in _words(each)]
    libraries = _scripts_in(vocabulary, LIBRARIES)
    for each in found if libraries else ():
        words = _words(each)
        required = _outlines(file for file in libraries if folded(file.stem) in words)
        found += [other for other in required if all(other is not known for known in found)]
    return [each for each in found if each is not outline]


def _words(outline: Outline) -> set[str]:
    return {folded(each.value) for each in outline.constants if isinstance(each.value, str)}


def _scripts_in(vocabulary: Vocabulary, *folders: str) -> list[File]:
    return [file for folder in folders for file in vocabulary.files(folder, ".lua")]


def _outlines(files: Iterable[File]) -> list[Outline]:
    outlines = []
    for file in files:
        with suppress(CommandError):  # it is told of when its own turn comes
            outlines.append(outline_of(text_or_nothing(file)))
    return outlines
