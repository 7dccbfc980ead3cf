"""The languages that the user has told his system he reads."""

import ctypes
import locale
import os
import re
import subprocess
import sys
from collections.abc import Collection, Iterable

_TAG = re.compile(r"\b([a-z]{2,3})(?![a-z])(?:[-_][A-Z][a-z]{3})?(?:[-_]([A-Z]{2}))?")


def system_languages() -> list[str]:
    """As the system spells them, the most wanted first."""
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # where a program that the Finder starts has no LANG
        try:
            command = "/usr/bin/defaults", "read", "-g", "AppleLanguages"
            return subprocess.run(command, capture_output=True, text=True, timeout=2).stdout.split(",")
        except (OSError, subprocess.SubprocessError):
            return []
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, names), "").split(":")


def nearest_language(wanted: Iterable[str], codes: Collection[str]) -> str | None:
    """The first that one of `codes` is, or is a dialect of: `en-US` will do for `en_GB.UTF-8`."""
    for tag in filter(None, map(_TAG.search, wanted)):
        alike = [code for code in codes if re.split("[-_]", code)[0].lower() == tag[1]]
        if alike:
            return next((code for code in alike if code.upper().endswith(f"-{tag[2]}")), alike[0])
    return None
