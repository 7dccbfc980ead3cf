"""Where things live on this machine, and how to write there without losing anything."""

import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
_DRAFT = ".mozu-{}.part"
_DRAFT_SECONDS = 600  # far longer than any write takes
_PAUSES = (0.01, 0.05, 0.2, 0.5)  # seconds
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *([.:].*)?", re.IGNORECASE)


def game_folder() -> Path:
    """The folder that holds config/, maps/ and the rest: inside a wheel, or at a checkout's root."""
    installed = PACKAGE / "data"
    return installed if installed.is_dir() else PACKAGE.parents[1]


def user_folder() -> Path:
    return platformdirs.user_config_path("mozu", appauthor=False)


def cache_folder() -> Path:
    return Path(os.environ.get("MOZU_CACHE") or platformdirs.user_cache_path("mozu", appauthor=False))


def shipped_cache() -> Path:
    """A download comes with one, laid out as the player's is. It is only ever read."""
    return game_folder() / "prebuilt"


def copies_of(entry: Path) -> Iterator[Path]:
    """Where to look for an entry of the player's cache: there, and then in the shipped one."""
    yield entry
    if entry.is_relative_to(own := cache_folder()):
        yield shipped_cache() / entry.relative_to(own)


def is_device_name(name: str) -> bool:
    """Windows has these in every folder, and whoever reads one may wait for ever."""
    return bool(_DEVICE.fullmatch(name))


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError."""
    with replacing(path) as stream:
        stream.write(data)


@contextmanager
def replacing(path: Path, is_precious: bool = True) -> Iterator[BinaryIO]:
    """Leaves the old file or the new one, never a part of either, and its permissions. Raises OSError.

    What is not precious is not waited for, so a power cut may spoil it.
    """
    path = Path(os.path.realpath(path))  # a link, as into somebody's dotfiles, stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(path.parent)
    draft = path.with_name(_DRAFT.format(uuid.uuid4().hex[:12]))
    try:
        with draft.open("wb") as stream:
            _copy_permissions(path, draft)  # first, so that nobody else can read a private file's draft
            yield stream
            if is_precious:
                stream.flush()
                os.fsync(stream.fileno())
        move(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(path: Path, draft: Path) -> None:
    """Those that the disk has and we may give, if there is an old file."""
    if sys.platform == "win32":  # where all that would be copied is "read-only", and the draft could never go
        return
    with suppress(OSError):
        os.chown(draft, -1, path.stat().st_gid)
        os.chown(draft, path.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copystat(path, draft)  # access lists too
        os.utime(draft)


def _clear_abandoned_drafts(folder: Path) -> None:
    """Those of a game that was killed. A fresh one may be another copy's."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def move(source: Path, target: Path) -> None:
    """Waits a little: Windows refuses while a virus scanner has either file open. Raises OSError."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)
