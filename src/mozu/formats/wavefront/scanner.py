"""The numbers of an .obj file, read in one compiled pass. The few other statements are left to Python."""

import re
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F32, I32, I64, U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.jit.kernel import kernel
from mozu.formats.model_validation import MAX_NUMBER

NO_COLOR = -1.0

_POSITION, _UV, _NORMAL, _FACE, _OTHER, _CORNER = range(6)  # what a scan counts
_KIND_NAMES = ("vertex", "texture coordinate", "normal")
_SOUND, _BAD_NUMBER, _HUGE_NUMBER, _FEW_NUMBERS, _BAD_CORNER, _BAD_INDEX, _FEW_CORNERS = range(7)
_CAUSES = {
    _BAD_NUMBER: "'{word}' is not a number; write it like -1.25",
    _HUGE_NUMBER: f"'{{word}}' is beyond the limit of {MAX_NUMBER:.0e}",
    _FEW_NUMBERS: "this line has too few numbers",
    _BAD_CORNER: "'{word}' is not a corner; write it like 7, 7/3, 7//5 or 7/3/5",
    _BAD_INDEX: "'{word}' points before the start of a list; the first item is 1, and the latest is -1",
    _FEW_CORNERS: "this face needs at least 3 corners",
}
_NEWLINE, _SPACE, _HASH, _PLUS, _MINUS, _POINT, _SLASH, _ZERO, _NINE, _E, _F, _N, _T, _V = b"\n #+-./09efntv"
_LOWER_CASE = 0x20
_POWERS_OF_TEN = np.array([float(f"1e{exponent}") for exponent in range(-300, 301)])
_CONTINUATION = re.compile(rb"\\[ \t]*\n")


@dataclass(slots=True)
class Scan:
    text: bytes
    points: F32  # (n, 6): a position in the file's space, then a colour or NO_COLOR
    uvs: F32  # (n, 2)
    normals: F32  # (n, 3)
    corners: I32  # (n, 3): indices of a point, a uv and a normal; -1 for none
    faces: I32  # (n, 2): the corner after a face's last, and where it is in `text`
    others: I32  # (n, 3): where a statement starts and ends in `text`, and how many faces came before it

    def line_at(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + self.text.count(b"\r", 0, offset) + 1


def scan(file: File) -> Scan:
    """Raises ContentError."""
    text = _CONTINUATION.sub(_joined, file.text().encode()) + b"\n"
    codes = np.frombuffer(text, np.uint8)
    lines, gaps = text.count(b"\n"), int(np.count_nonzero(codes <= _SPACE))
    # Room for the most that there could be. What is never written takes no memory.
    points, uvs, normals = (np.empty((lines, width), np.float32) for width in (6, 2, 3))
    corners, faces, others = (np.empty(shape, np.int32) for shape in ((gaps, 3), (lines, 2), (lines, 3)))
    counts = np.zeros(6, np.int64)
    fault, offset = _scan(codes, points, uvs, normals, corners, faces, others, counts)
    tables = points[: counts[_POSITION]], uvs[: counts[_UV]], normals[: counts[_NORMAL]]
    result = Scan(text, *tables, corners[: counts[_CORNER]], faces[: counts[_FACE]], others[: counts[_OTHER]])
    if fault:
        word = b"".join(text[offset : offset + 40].split()[:1]).decode(errors="replace")
        hint = "; is the file cut short?" if b"\n" not in text[offset:-1] else ""
        raise ContentError(file, result.line_at(offset), _CAUSES[fault].format(word=word) + hint)
    _check_indices(file, result)
    return result


def _joined(continuation: re.Match[bytes]) -> bytes:
    """A carriage return is a mere gap to the scanner, but still counts as a line."""
    text, end = continuation.string, continuation.start()
    in_comment = b"#" in text[text.rfind(b"\n", 0, end) + 1 : end]
    return b"\n" if in_comment else b"\r"


def _check_indices(file: File, scanned: Scan) -> None:
    """Only now, as a face may come before its vertices."""
    for kind, items in enumerate((scanned.points, scanned.uvs, scanned.normals)):
        for corner in np.flatnonzero(scanned.corners[:, kind] >= len(items))[:1]:
            offset = scanned.faces[np.searchsorted(scanned.faces[:, 0], corner, "right"), 1]
            wanted = f"{_KIND_NAMES[kind]} {scanned.corners[corner, kind] + 1}"
            cause = f"this face uses {wanted}, but the file has only {len(items)}"
            raise ContentError(file, scanned.line_at(offset), cause)


@kernel(inline=True)
def _after_gap(text: U8, at: int) -> int:
    while text[at] <= _SPACE and text[at] != _NEWLINE:
        at += 1
    return at


@kernel(inline=True)
def _ends_word(code: int) -> bool:
    return code <= _SPACE or code == _HASH


@kernel(inline=True)
def _digits(text: U8, at: int, value: float) -> tuple[float, int]:
    """`value` with the digits at `at` appended, and where they end."""
    while _ZERO <= text[at] <= _NINE:
        value = value * 10 + (text[at] - _ZERO)
        at += 1
    return value, at


@kernel(inline=True)
def _sign(text: U8, at: int) -> tuple[float, int]:
    if text[at] == _MINUS:
        return -1.0, at + 1
    return 1.0, at + 1 if text[at] == _PLUS else at


@kernel(inline=True)
def _number(text: U8, at: int) -> tuple[int, float, int]:
    """A fault, the value, and where it ends."""
    sign, start = _sign(text, at)
    value, at = _digits(text, start, 0.0)
    power, digit_count = 0.0, at - start
    if text[at] == _POINT:
        value, end = _digits(text, at + 1, value)
        power, digit_count, at = at + 1.0 - end, digit_count + end - at - 1, end
    if text[at] | _LOWER_CASE == _E:
        power_sign, start = _sign(text, at + 1)
        exponent, at = _digits(text, start, 0.0)
        power, digit_count = power + power_sign * exponent, min(digit_count, at - start)
    if digit_count == 0 or not _ends_word(text[at]):
        return _BAD_NUMBER, 0.0, at
    value *= _POWERS_OF_TEN[int(min(max(power, -300.0), 300.0)) + 300]
    return _SOUND if value <= MAX_NUMBER else _HUGE_NUMBER, sign * value, at


@kernel(inline=True)
def _row(text: U8, at: int, table: F32, row: int, needed: int, absent: float) -> tuple[int, int]:
    """Reads a line's numbers into a row of `table`. Returns a fault, and where the reading stopped."""
    for column in range(table.shape[1]):
        at = _after_gap(text, at)
        if not _ends_word(text[at]):
            fault, table[row, column], end = _number(text, at)
            if fault:
                return fault, at
            at = end
        elif column < needed:
            return _FEW_NUMBERS, at
        else:
            table[row, column] = absent
    return _SOUND, at


@kernel(inline=True)
def _face(text: U8, at: int, corners: I32, counts: I64) -> tuple[int, int]:
    """Appends a line's corners. Returns a fault, and where the reading stopped."""
    first, at = counts[_CORNER], _after_gap(text, at)
    while not _ends_word(text[at]):
        word = at
        for kind in range(3):
            sign, start = _sign(text, at)
            number, end = _digits(text, start, 0.0)
            index = min(number, 2e9) - 1 if sign > 0 else counts[kind] - number
            if end == start and (kind == _POSITION or start > at):
                return _BAD_CORNER, word
            if end > start and (number == 0 or index < 0):
                return _BAD_INDEX, word
            corners[counts[_CORNER], kind] = index if end > start else -1
            if text[end] != _SLASH and not _ends_word(text[end]):
                return _BAD_CORNER, word
            at = end + 1 if text[end] == _SLASH else end
        if not _ends_word(text[at]):
            return _BAD_CORNER, word
        counts[_CORNER] += 1
        at = _after_gap(text, at)
    return _SOUND if counts[_CORNER] - first >= 3 else _FEW_CORNERS, at


@kernel(inline=True)
def _keyword(text: U8, at: int) -> tuple[int, int]:
    """The kind of statement at `at`, and where its keyword ends."""
    first, second = text[at] | _LOWER_CASE, text[at + 1]
    if second <= _SPACE:
        return _POSITION if first == _V else _FACE if first == _F else _OTHER, at + 1
    if first == _V and text[at + 2] <= _SPACE:
        second_letter = second | _LOWER_CASE
        return _UV if second_letter == _T else _NORMAL if second_letter == _N else _OTHER, at + 2
    return _OTHER, at


@kernel
def _scan(
    text: U8, points: F32, uvs: F32, normals: F32, corners: I32, faces: I32, others: I32, counts: I64
) -> tuple[int, int]:
    """Fills the arrays of a `Scan` from text that ends in a newline. Returns a fault and its offset."""
    at = 0
    while at < len(text):
        start = at = _after_gap(text, at)
        kind, fault = -1, _SOUND
        if not _ends_word(text[at]):
            kind, at = _keyword(text, at)
        if kind == _FACE:
            fault, at = _face(text, at, corners, counts)
            faces[counts[kind], 0], faces[counts[kind], 1] = counts[_CORNER], start
        elif _POSITION <= kind <= _NORMAL:
            table = points if kind == _POSITION else uvs if kind == _UV else normals
            needed, absent = (1, 0.0) if kind == _UV else (3, NO_COLOR)
            fault, at = _row(text, at, table, counts[kind], needed, absent)
        if fault:
            return fault, at
        while text[at] != _NEWLINE:
            at += 1
        if kind == _OTHER:
            others[counts[kind], 0], others[counts[kind], 1], others[counts[kind], 2] = (
                start,
                at,
                counts[_FACE],
            )
        if kind >= 0:
            counts[kind] += 1
        at += 1
    return _SOUND, at
