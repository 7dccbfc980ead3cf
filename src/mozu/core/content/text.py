"""Bytes to text, however an editor saved them."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_KANA = re.compile("[\u3001-\u30ff\uff01-\uff5e]")
_KANJI = re.compile("(?<![a-zA-Z])[\u4e00-\u9fff](?![a-zA-Z])|[\u4e00-\u9fff]{2,}")
_RARE_KANJI_FROM = b"\x98\x73"  # in Shift-JIS


def encoding_of(data: bytes) -> str:
    """One that keeps a byte order mark as a character, so that the text can be written back as it was."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:256]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[0::2])):
        if high_bytes.count(0) > len(head) / 4 and head.count(0) < 1.2 * high_bytes.count(0):
            return encoding
    return "utf-8" if _is_utf8(data) else "cp932" if _is_shift_jis(data) else "cp1252"


def _is_utf8(data: bytes) -> bool:
    """Even with a character or two damaged, as when the file is cut short."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", errors="replace")
        return len(text) - len(text.encode("ascii", errors="ignore")) > 8 * text.count("\ufffd")
    return True


def _is_shift_jis(data: bytes) -> bool:
    """Western text can decode as that too, but its accents make rare kanji, and its ’s make them in words."""
    text = data.decode("cp932", errors="replace")
    if "\ufffd" in text:
        return False
    kanji = (each for run in _KANJI.finditer(text) for each in run[0])
    return bool(_KANA.search(text)) or any(each.encode("cp932") < _RARE_KANJI_FROM for each in kanji)


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32, Shift-JIS or Windows-1252. Every line ends in a bare line feed."""
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
