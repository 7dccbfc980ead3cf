"""Writing what the menus change into the user's config.txt, and leaving the rest of it as it is."""

import codecs
import re
from pathlib import Path

from mozu.core.console.parser import split_comment, statements
from mozu.core.content.files import File
from mozu.core.content.text import encoding_of
from mozu.core.errors import CommandError
from mozu.core.folders import write_atomically
from mozu.core.player_errors import UserFileError, disk_fault, words_for
from mozu.core.settings import options
from mozu.core.settings.keys import key_named
from mozu.core.settings.store import Settings, setting_named
from mozu.core.settings.values import format_value

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n?|\n")
_PLAIN_WORDS = r"[\w+.-]+(?: [\w+.-]+)*"
_IN_A_PRESET = {setting.name for setting in options.PRESETS["high"]}
_BYTE_ORDER_MARK = "\ufeff"


def config_file(user_folder: Path) -> Path:
    found = File.on_disk(user_folder).find("config.txt")
    return Path(str(found)) if found else user_folder / "config.txt"


def save_preferences(user_folder: Path, settings: Settings, subjects: list[str]) -> None:
    """A subject is a setting's name, or `bind KEY`. Raises ContentError."""
    path = config_file(user_folder)
    try:
        data = File.on_disk(path).read() if path.exists() else b""
        encoding = encoding_of(data).replace("ascii", "utf-8")  # which can hold any new value
        if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
            encoding += "-be"  # or Python would write it back in this machine's byte order
        text = data.decode(encoding, "surrogateescape")
        mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        lines = _LINE.findall(text.removeprefix(mark).removesuffix("\x1a"))
        for subject in subjects:
            lines = _with(lines, subject, _statement(settings, subject))
        write_atomically(path, (mark + "".join(lines)).encode(encoding, "surrogateescape"))
    except CommandError as error:
        raise UserFileError(path, str(error), words_for("error.config.value", file=path)) from None
    except UnicodeError:
        cause = "this file's encoding cannot hold it; save it as UTF-8"
        raise UserFileError(path, cause, words_for("error.config.encoding", file=path)) from None
    except OSError as error:
        cause = f"this file cannot be written: {error.strerror}"
        raise UserFileError(path, cause, disk_fault("error.unwritable", path, error)) from None


def _statement(settings: Settings, subject: str) -> str:
    if key := subject.partition("bind ")[2]:
        return f"bind {_quoted(key, '[a-z0-9_]+')} {_quoted(settings.bindings[key], _PLAIN_WORDS)}"
    return f"{subject} = {_quoted(format_value(settings[options.ALL[subject]]), _PLAIN_WORDS)}"


def _quoted(text: str, plain: str) -> str:
    """So that it is read back as it is, though a mod chose it by naming a file. Raises CommandError."""
    if re.fullmatch(plain, text):
        return text
    for mark in "\"'":
        if not re.search(f"[{mark}“”\r\n]", text):
            return mark + text + mark
    raise CommandError(f"no line here could hold {text!r}")


def _with(lines: list[str], subject: str, statement: str) -> list[str]:
    """In place of the line that set it, unless a later one would overrule that."""
    rivals = {subject}
    rivals |= _IN_A_PRESET if subject == options.PRESET.name else set()
    rivals |= {options.PRESET.name} if subject in _IN_A_PRESET else set()
    subjects = [_subjects_of(line) for line in lines]
    own = max((index for index, each in enumerate(subjects) if each == [subject]), default=None)
    if own is not None:
        line = _reworded(lines[own], statement)
        if not any(rivals.intersection(each) for each in subjects[own + 1 :]):
            return [*lines[:own], line, *lines[own + 1 :]]
        lines, statement = lines[:own] + lines[own + 1 :], line.rstrip("\r\n")
    ending = found[0] if (found := _LINE_END.search("".join(lines[:1]))) else "\n"
    if lines and not lines[-1].endswith(("\r", "\n")):
        lines = [*lines[:-1], lines[-1] + ending]
    return [*lines, statement + ending]


def _reworded(line: str, statement: str) -> str:
    """With its indent, its comment and its end as they were."""
    code, rest = split_comment(line)
    gap = "" if split_comment(statement + rest)[0] == statement else " "  # or the comment would join a word
    return code[: len(code) - len(code.lstrip())] + statement + gap + rest


def _subjects_of(line: str) -> list[str]:
    try:
        return [_subject_of(name.lower(), rest) for name, *rest in statements(split_comment(line)[0])]
    except CommandError:
        return []


def _subject_of(name: str, words: list[str]) -> str:
    """Raises CommandError for more words than a value, as in `fov 90 // mine`, which must not be lost."""
    if name == "bind" and words:
        return f"bind {key_named(words[0])}"
    if len(words) > 1:
        setting_named(name).parse(" ".join(words))
    return name
