"""Where things live on this machine, and how to write there without losing anything."""

import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
_DRAFT = ".mozu-{}.part"
_DRAFT_SECONDS = 600  # far longer than any write takes
_PAUSES = (0.01, 0.05, 0.2)  # seconds


def game_folder() -> Path:
    """The folder that holds config/, maps/ and the rest: inside a wheel, or at a checkout's root."""
    installed = PACKAGE / "data"
    return installed if installed.is_dir() else PACKAGE.parents[1]


def user_folder() -> Path:
    return platformdirs.user_config_path("mozu", appauthor=False)


def cache_folder() -> Path:
    return Path(os.environ.get("MOZU_CACHE") or platformdirs.user_cache_path("mozu", appauthor=False))


def write_atomically(path: Path, data: bytes) -> None:
    """Leaves the old file or the new one, never a part of either. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(path.parent)
    draft = path.with_name(_DRAFT.format(uuid.uuid4().hex[:12]))
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _clear_abandoned_drafts(folder: Path) -> None:
    """Those of a game that was killed. A fresh one may be another copy's."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses for as long as another copy of the game, or a virus scanner, has either open."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)
