"""Bytes to text, however an editor saved them."""

from collections.abc import Sequence

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ENCODINGS = ("ascii", *_UNICODE, "cp1252", "cp932")


def encoding_of(data: bytes, among: Sequence[str] = _ENCODINGS) -> str:
    """chardet names none for what is not text at all, which is left for its reader to refuse."""
    import chardet  # seldom needed, and slow to import

    found = chardet.detect(data, include_encodings=among, no_match_encoding="cp932", max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Every line ends in a bare line feed, and DOS's end-of-file mark is left out."""
    text = (_as_utf_8(data) or data.decode(encoding_of(data), errors="replace")).removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _as_utf_8(data: bytes) -> str:
    """Nearly all text is that, and no other encoding passes for it, but UTF-16 and 32 with their zeros."""
    try:
        return "" if b"\0" in data else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return ""
