"""The framing of messages, and what it makes of damage."""

import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from damage import EFFORT, damaged
from mozu.net.transport.framing import (
    MAX_LOSSY,
    Reassembler,
    Record,
    RecordReader,
    RecordWriter,
    datagrams_of,
)


@given(st.lists(st.binary(max_size=40) | st.integers(0, 40_000).map(bytes), max_size=6), st.integers(1, 99))
def test_records_come_out_as_they_went_in_however_the_stream_is_cut(messages, step):
    writer, reader, read = RecordWriter(), RecordReader(40_000), []
    for message in messages:
        writer.write(Record.MESSAGE, message)
    while writer.backlog:
        read += reader.read(writer.take(step))
    assert read == [(Record.MESSAGE, message) for message in messages]


def test_a_damaged_stream_gives_only_short_records_or_a_value_error():
    writer = RecordWriter()
    for number in range(30):
        writer.write(Record.MESSAGE, b"shot %d" % number * number)
    stream, refused = writer.take(1 << 20), 0
    for seed in range(300 * EFFORT):
        try:
            assert all(
                len(body) <= 300 for _, body in RecordReader(300).read(damaged(stream, random.Random(seed)))
            )
        except ValueError:
            refused += 1
    assert refused > 30


def test_pieces_of_several_messages_may_come_in_any_order():
    dice, pieces = random.Random(0), Reassembler()
    messages = [dice.randbytes(size) for size in (1101, 2200, 5000, MAX_LOSSY)]
    datagrams = [each for number, message in enumerate(messages) for each in datagrams_of(message, number)]
    dice.shuffle(datagrams)
    assert sorted(filter(None, map(pieces.add, datagrams))) == sorted(messages)


def test_a_piece_left_from_long_ago_completes_no_later_message_of_its_number():
    pieces = Reassembler()
    pieces.add(datagrams_of(b"a" * 2000, 5)[0])
    for each in datagrams_of(b"b" * 2000, 30_000):
        pieces.add(each)
    assert pieces.add(datagrams_of(b"c" * 2000, 65536 + 5)[1]) is None


def test_damaged_pieces_are_kept_within_bounds():
    dice, pieces, datagrams = random.Random(0), Reassembler(), datagrams_of(bytes(5000), 0)
    for _ in range(1000 * EFFORT):
        piece = dice.choice(datagrams)
        with suppress(ValueError):
            assert len(pieces.add(damaged(piece[:5], dice) + piece[5:]) or b"") <= MAX_LOSSY + 1100
        assert len(pieces._unfinished) <= 8
