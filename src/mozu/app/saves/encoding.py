"""A game as the bytes of a save, and back: a label to list it by, the level's own files, and the state."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from mozu import __version__
from mozu.app.controls import LocalInput
from mozu.app.saves import format_1
from mozu.app.saves.required_mods import (
    RequiredMods,
    merged,
    missing_for_script,
    missing_mods,
    mods_required_by_state,
)
from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.archives import MAX_MEMBERS
from mozu.core.content.files import MAX_FILE_BYTES, File
from mozu.core.content.phrases import Words
from mozu.core.player_errors import Refusal, UserFileError, words_for
from mozu.core.releases import is_later_release
from mozu.formats.save_container import deflate, inflate, joined, sections_of, version_of
from mozu.level.bundle import Bundle
from mozu.script.running import check_scripts
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.save_validation import validate_in_play, validate_state
from mozu.sim.simulation import Simulation
from mozu.sim.snapshot import missing_content
from mozu.sim.state.game import GameState
from mozu.sim.state.player import FIRST_PLAYER

# Each changes a label and a state, as dictionaries, into those of the next format.
MIGRATIONS: dict[int, Callable[[dict[str, Any], dict[str, Any]], None]] = {1: format_1.migrate}
FORMAT_VERSION = len(MIGRATIONS) + 1
MAX_STATE_BYTES = 256 << 20


@dataclass(frozen=True, slots=True)
class Playthrough:
    """A game from its beginning, through every load, restart and following mission."""

    id: str = ""  # format 1 has none
    missions: int = 0  # that it has left behind
    checkpoints: int = 0  # reached in this one

    @classmethod
    def new(cls) -> "Playthrough":
        return cls(uuid.uuid4().hex)

    @property
    def progress(self) -> tuple[int, int]:
        return self.missions, self.checkpoints


@dataclass(frozen=True, slots=True)
class SaveHeader:
    level: str
    mode: str
    objective: Words
    difficulty: str
    tick: int
    mods: list[str]  # those that it cannot do without
    made_by: str = ""  # the game's version, so that a later one can tell which rules it was played by
    status: str = ""
    playthrough: Playthrough = Playthrough()
    mod_files: RequiredMods = field(default_factory=dict)
    input: LocalInput = field(default_factory=LocalInput)

    @property
    def needs(self) -> RequiredMods:
        return {name: self.mod_files.get(name, []) for name in self.mods}


@dataclass(frozen=True, slots=True)
class SavedGame:
    label: SaveHeader
    bundle: Bundle
    state: GameState


@dataclass(frozen=True, slots=True)
class _Status:
    status: str


@dataclass(frozen=True, slots=True)
class _Maker:
    made_by: str = ""


def write_save(
    sim: Simulation, bundle: Bundle, playthrough: Playthrough, needs: RequiredMods, keys: LocalInput
) -> bytes:
    """Raises CommandError rather than make one that could not be loaded."""
    sim.script.save()
    state, needs = sim.state, merged(needs, mods_required_by_state(sim.state))
    listed = bundle.level.stem, state.setup.mode, state.objective, state.difficulty, state.tick
    label = SaveHeader(*listed, list(needs), __version__, state.status, playthrough, needs, keys)
    try:
        packed = pack(state)
        _check_loadable(sim, bundle, packed)
    except (ValueError, OverflowError) as error:
        raise Refusal(
            f"this game cannot be saved, as it would not load again: {error}", "error.save.unloadable"
        ) from None
    return joined(FORMAT_VERSION, (pack(label), bundle.packed, deflate(packed)))


def read_header(file: File, data: bytes) -> SaveHeader:
    """The first section is enough, but for format 1. Raises ContentError."""
    with _opened(file, data) as sections:
        label = unpack(next(sections), SaveHeader)
        if label.status:
            return label
        next(sections)
        return replace(label, status=unpack(inflate(next(sections), MAX_STATE_BYTES), _Status).status)


def read_save(file: File, data: bytes, catalog: Catalog) -> SavedGame:
    """Raises ContentError."""
    version = version_of(data) or 0
    with _opened(file, data) as sections:
        head, bundle = next(sections), Bundle.unpacked(next(sections))
        head, body = _migrated(head, inflate(next(sections), MAX_STATE_BYTES), version)
        label, state = unpack(head, SaveHeader), unpack(body, GameState)
        validate_state(state)
        if label.input.possessed not in (FIRST_PLAYER, *(each.name for each in state.players)):
            raise ValueError("it was saved by a player who is not in it")
    if missing := [f"'{name}'" for name in missing_mods(label.needs)]:
        names = ", ".join(missing)
        cause = f"this save needs the mod{'s' * (len(missing) > 1)} {names}"
        raise UserFileError(file, cause, words_for("error.needs_mods", file=file.name, names=names))
    if absent := missing_content(state, catalog) | (
        missing_for_script(bundle, catalog) if version == 1 else set()
    ):
        names = ", ".join(sorted(absent))
        words = words_for("error.save.needs_content", file=file.name, names=names)
        raise UserFileError(file, f"this save needs a mod that has {names}", words)
    return SavedGame(label, format_1.under_mozus_rules(bundle) if version == 1 else bundle, state)


def _migrated(head: bytes, body: bytes, version: int) -> tuple[bytes, bytes]:
    if version == FORMAT_VERSION:
        return head, body
    label, state = unpack(head, dict[str, Any]), unpack(body, dict[str, Any])
    for each in range(version, FORMAT_VERSION):
        MIGRATIONS[each](label, state)
    return pack(label), pack(state)


def _check_loadable(sim: Simulation, bundle: Bundle, packed: bytes) -> None:
    """Raises ValueError."""
    if len(packed) > MAX_STATE_BYTES:
        raise ValueError(f"its state is over the limit of {MAX_STATE_BYTES >> 20} MB")
    size = sum(len(path) + len(data) + 16 for path, data in bundle.files.items())
    if len(bundle.files) > MAX_MEMBERS or size + len(packed) > MAX_FILE_BYTES * 0.99:
        raise ValueError(f"its level is over the limit of {MAX_MEMBERS:,} files or {MAX_FILE_BYTES >> 20} MB")
    validate_state(state := unpack(packed, GameState))
    validate_in_play(sim)
    check_scripts(state)
    if absent := missing_content(state, sim.catalog):
        raise ValueError(f"the game no longer has {', '.join(sorted(absent))}")


def _too_new(file: File, sign: str) -> UserFileError:
    cause = f"this save {sign}, and needs a newer version of the game"
    return UserFileError(file, cause, words_for("error.newer", file=file.name))


@contextmanager
def _opened(file: File, data: bytes) -> Iterator[Iterator[bytes]]:
    if (version := version_of(data)) is None:
        raise UserFileError(file, "this is not a save of Mozu's", words_for("error.foreign", file=file.name))
    if version > FORMAT_VERSION:
        raise _too_new(file, f"has format {version}")
    try:
        if version == 0:
            raise ValueError("it has no format")
        # It may have added fields to this format, which would be dropped without a word.
        if is_later_release(made_by := unpack(next(sections_of(data)), _Maker).made_by):
            raise _too_new(file, f"is from Mozu {made_by:.20}")
        yield sections_of(data)
    except ValueError as error:
        words = words_for("error.damaged", file=file.name)
        raise UserFileError(file, f"this save is damaged: {error}", words) from None
