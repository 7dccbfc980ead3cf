"""Where things live on this machine, and how to write there without losing anything."""

import os
import uuid
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]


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
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
