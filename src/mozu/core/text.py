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
# Accented Western letters also decode as Shift-JIS, but to lone rare kanji, never to runs like these.
_JAPANESE = re.compile("[\u3040-\u30ff]|[\u4e00-\u9fff]{2}")


def encoding_of(data: bytes) -> str:
    """One that keeps a byte order mark as a character, so that the text can be written back as it was."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:256]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[0::2])):
        if high_bytes.count(0) > len(head) / 4 and head.count(0) < 1.2 * high_bytes.count(0):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        japanese = data.decode("cp932", errors="replace")
        return "cp932" if "\ufffd" not in japanese and _JAPANESE.search(japanese) else "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32, Shift-JIS or Windows-1252. Every line ends in a bare line feed."""
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
