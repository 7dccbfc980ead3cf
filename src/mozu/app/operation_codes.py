"""An operation as a short code, such as 7K2QD-M0X4B, for players to pass on.

It is one number in Crockford's base 32. From its high end: the seed, then the level's name hashed, the kind
and the threat, and last the remainder of all that by a prime. No wrong letter or swapped pair keeps that.
"""

import re
import unicodedata
import zlib
from textwrap import wrap

from mozu.app.operations import MOST_SEED, MOST_THREAT, Assignment
from mozu.core.content.files import File, folded
from mozu.core.player_errors import Refusal

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SHORT_SEEDS = 1 << 17  # those below it have codes of ten letters
LONGEST = 20  # letters
_SHORTEST, _GROUP = 10, 5
_LEVELS, _KINDS, _CHECKS = 1 << 16, 16, 1 << 10
_PRIME = 1021
_LOOK_ALIKES = str.maketrans("OILU", "011V")


class CodeError(Refusal):
    pass


def code_of(assignment: Assignment, kinds: list[str]) -> str:
    kind, level, seed, threat = assignment
    number = ((seed * _LEVELS + _hashed(level)) * _KINDS + kinds.index(kind)) * MOST_THREAT + threat - 1
    number, letters = number * _CHECKS + _check(number), ""
    while number or len(letters) < _SHORTEST:
        number, digit = divmod(number, len(LETTERS))
        letters = LETTERS[digit] + letters
    return grouped(letters)


def grouped(letters: str) -> str:
    return "-".join(wrap(letters, _GROUP))


def cleaned(typed: str) -> str:
    """Whatever its case, width, spaces and dashes, and with look-alikes put right."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    return re.sub(r"[\W_ー]", "", plain).translate(_LOOK_ALIKES)


def read_code(typed: str, kinds: list[str], levels: list[File]) -> Assignment:
    """Raises CodeError."""
    letters, number = cleaned(typed), 0
    if not _SHORTEST <= len(letters) <= LONGEST or not set(letters) <= set(LETTERS):
        raise CodeError("an operation's code is ten or more letters and digits", "operation.code.short")
    for letter in letters:
        number = number * len(LETTERS) + LETTERS.index(letter)
    number, check = divmod(number, _CHECKS)
    rest, threat = divmod(number, MOST_THREAT)
    rest, kind = divmod(rest, _KINDS)
    seed, hashed = divmod(rest, _LEVELS)
    if check != _check(number) or seed > MOST_SEED:
        raise CodeError(f"the code {grouped(letters)} has a mistake in it", "operation.code.mistyped")
    level = next((each for each in levels if _hashed(each) == hashed), None)
    if level is None or kind >= len(kinds):
        raise CodeError("this code is for a level or a mod that you do not have", "operation.code.unknown")
    return Assignment(kinds[kind], level, seed, threat + 1)


def _hashed(level: File) -> int:
    return zlib.crc32(folded(level.stem).encode(errors="replace")) % _LEVELS


def _check(number: int) -> int:
    # With the check's own letters it is one sum, so a swap across the two parts shows too.
    return (1 - number * _CHECKS) % _PRIME
