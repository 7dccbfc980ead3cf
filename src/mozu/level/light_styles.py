"""Lamps that flicker or pulse. A pattern has ten letters a second: `a` is dark, and `m` as it is."""

from mozu.level.entities import Entity

LETTERS_A_SECOND = 10
_RISE = "abcdefghijklmnopqrstuvwxyz"
STYLES = (  # numbered as Quake's are, and of the same kinds
    "",
    "mnmmomlmmpmnmmoqmnmlmom",  # flicker
    _RISE + _RISE[-2:0:-1],  # slow, strong pulse
    "mmmmmbaaabmmmmlaaaabbcdfgbcdefg",  # guttering candle
    "ma",  # fast strobe
    _RISE[9:] + _RISE[-2:9:-1],  # gentle pulse
    "nomqnmpnlnomnmpmo",  # quicker flicker
    "mmmbaaacdefhmmmmaaabmmmaalm",  # candle
    "mmmaabmmmaaalmmbcdfgaaabmmmmacdefgmmmaaab",  # candle
    "a" * 8 + "z" * 8,  # slow strobe
    "mmmamammmmmaamammaaammama",  # failing tube
    _RISE[:18] + _RISE[17::-1],  # slow pulse
)


def pattern_of(entity: Entity) -> str:
    """Empty for a steady lamp. Adds to the entity's `faults`."""

    def style(text: str) -> str:
        if text.isdecimal() and len(text) < 3 and int(text) < len(STYLES):
            return STYLES[int(text)]
        if entity.rules == "mozu":  # elsewhere it may be a switch's number, or one of a mod's
            raise ValueError(f"style is a whole number from 0 to {len(STYLES) - 1}, but is '{text[:60]}'")
        return ""

    pattern = entity.leniently("pattern", "", _letters) or entity.leniently("style", "", style)
    return pattern if pattern.strip("m") else ""


def brightness(pattern: str, seconds: float) -> float:
    """As a share of the lamp's own; `z` is just over twice."""
    return _RISE.index(pattern[int(seconds * LETTERS_A_SECOND) % len(pattern)]) / 12 if pattern else 1.0


def _letters(text: str) -> str:
    if set(text.lower()) - set(_RISE):
        raise ValueError(f"pattern is letters from a (dark) to z (twice as bright), but is '{text[:60]}'")
    return text.lower()
