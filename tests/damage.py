"""Seeded damage to files."""

import os
import random
import re

from formats.samples import saved
from mozu.core.errors import ContentError

EFFORT = int(os.environ.get("MOZU_FUZZ_EFFORT", 1))
ODD_NUMBERS = (
    b"0",
    b"-1",
    b"1",
    b"2",
    b"3",
    b"7",
    b"1e9",
    b"1e999",
    b"NaN",
    b"4294967296",
    b'""',
    b"null",
    b"",
)


def damaged(data, dice):
    at, end = sorted(dice.randrange(len(data)) for _ in range(2))
    number = dice.choice(list(re.finditer(rb"\d[\d.]*|\0|\Z", data)))
    flipped = data[:at] + dice.randbytes(1) + data[at + 1 :]
    renumbered = data[: number.start()] + dice.choice(ODD_NUMBERS) + data[number.end() :]
    return dice.choice(
        [data[:at], data[:at] + data[end:], data[:end] + data[at:], *[flipped, renumbered] * 3]
    )


def refusals(read, path, data, rounds):
    count = 0
    for seed in range(rounds * EFFORT):
        try:
            read(saved(path, damaged(data, random.Random(seed))))
        except ContentError as error:
            assert str(error).startswith(str(path)), seed
            count += 1
    return count
