"""A game as the bytes of a save, and back: a label to list it by, the level's own files, and the state."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mozu import __version__
from mozu.core.caching.packing import pack, unpack
from mozu.core.content.files import File
from mozu.core.content.mounts import content, is_mounted, mod_of, versions
from mozu.core.errors import CommandError, ContentError
from mozu.formats.sections import deflate, inflate, joined, sections_of, version_of
from mozu.level.bundle import Bundle, is_own
from mozu.sim.catalog import Catalog
from mozu.sim.simulation import Simulation
from mozu.sim.snapshot import enemies_in, lacking, models_in, weapons_in
from mozu.sim.state import GameState
from mozu.sim.vetting import vet

FORMAT_VERSION = 1
MAX_STATE_BYTES = 64 << 20


@dataclass(frozen=True, slots=True)
class Label:
    level: str
    mode: str
    objective: str  # an identifier
    difficulty: str
    tick: int
    mods: list[str]  # those that it cannot do without
    made_by: str = ""  # the game's version, so that a later one can tell which rules it was played by


@dataclass(frozen=True, slots=True)
class SavedGame:
    bundle: Bundle
    state: GameState


def write_save(sim: Simulation, bundle: Bundle) -> bytes:
    """Raises CommandError rather than make one that could not be loaded."""
    state = sim.state
    if len(packed := pack(state)) > MAX_STATE_BYTES:
        raise CommandError(f"this game is too large to save: the limit is {MAX_STATE_BYTES >> 20} MB")
    level, mods = bundle.level.stem, _mods_in_play(sim)
    label = Label(level, state.setup.mode, state.objective, state.difficulty, state.tick, mods, __version__)
    return joined(FORMAT_VERSION, (pack(label), bundle.packed, deflate(packed)))


def read_label(file: File, data: bytes) -> Label:
    """From the first few kilobytes. Raises ContentError."""
    with _opened(file, data) as sections:
        return unpack(next(sections), Label)


def read_save(file: File, data: bytes, catalog: Catalog) -> SavedGame:
    """Raises ContentError."""
    with _opened(file, data) as sections:
        label, bundle = unpack(next(sections), Label), Bundle.unpacked(next(sections))
        state = unpack(inflate(next(sections), MAX_STATE_BYTES), GameState)
        vet(state)
    if missing := [f"'{name}'" for name in label.mods if not is_mounted(name)]:
        raise ContentError(
            file, None, f"this save needs the mod{'s' * (len(missing) > 1)} {', '.join(missing)}"
        )
    if absent := lacking(state, catalog):
        raise ContentError(file, None, f"this save needs a mod that has {', '.join(sorted(absent))}")
    return SavedGame(bundle, state)


@contextmanager
def _opened(file: File, data: bytes) -> Iterator[Iterator[bytes]]:
    if (version := version_of(data)) is None:
        raise ContentError(file, None, "this is not a save of Mozu's")
    if version > FORMAT_VERSION:
        raise ContentError(
            file, None, f"this save has format {version}, and needs a newer version of the game"
        )
    try:
        if version == 0:
            raise ValueError("it has no format")
        yield sections_of(data)
    except ValueError as error:
        raise ContentError(file, None, f"this save is damaged: {error}") from None


def _mods_in_play(sim: Simulation) -> list[str]:
    """One that only changes looks, sounds or words, or whose weapons nobody has, can be done without."""
    names = [
        *(f"config/weapons/{name}.toml" for name in weapons_in(sim.state)),
        *(f"config/enemies/{name.removeprefix('npc_')}.toml" for name in enemies_in(sim.state)),
        *models_in(sim.state),
    ]
    files = [
        *map(content, names),
        *versions("config/difficulties.toml"),
        *(file for file in sim.built_level.sources if not is_own(file)),
    ]
    return sorted({mod.name for file in files if (mod := mod_of(file))})
