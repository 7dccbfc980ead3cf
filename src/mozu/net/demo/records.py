"""What a demo's sections hold. A later release may add sections, fields and columns, but change none."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from mozu.net.snapshot import LAYOUTS, Snapshot
from mozu.net.tables import LARGEST, Layout, angle, measure, vector
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation

FORMAT_VERSION = 1
HEADER, LEVEL, MODS, GAME, KEY, MORE = b"HEAD", b"LEVL", b"MODS", b"GAME", b"KEYF", b"MORE"

MAX_HOURS = 12
MAX_FRAMES = ticks(MAX_HOURS * 3600.0)
MAX_GAMES, MAX_LEVELS = 10_000, 100
MAX_KEY_GAP = ticks(60.0)
_MOST_COLUMNS = 512  # of all tables together
MAX_SECTION_BYTES = 32 << 20  # unpacked, of any but a level's

# Seen from his own eyes, and the more through a scope, a player would shake by a snapshot's steps.
VIEWS = Layout(
    [
        *vector("position", 1 / 4096, 2e5),
        angle("heading", 1 / 1024),
        measure("pitch", 1 / 1024, -90.0, 90.0),
        *vector("velocity", 1 / 256, 1e4),
        measure("height", 1 / 4096, 0.5, 2.0),
        measure("eye lag", 1 / 4096, -2.0, 2.0),
    ]
)
TABLES = LAYOUTS | {"views": VIEWS}
_FINE = ["position", "velocity", "height", "eye_lag"]  # of a body

_Name = Annotated[str, Meta(max_length=4096)]
_Step = Annotated[float, Meta(gt=0.0, le=1e9)]
Columns = Annotated[list[tuple[_Name, _Step]], Meta(min_length=2, max_length=256)]
RequiredMods = Annotated[dict[_Name, list[_Name]], Meta(max_length=4096)]


class Header(msgspec.Struct):
    made_by: _Name  # the game's version
    level: _Name  # the first, and who played it, to list the demo by
    players: Annotated[list[_Name], Meta(max_length=1024)]
    tables: Annotated[dict[_Name, Columns], Meta(max_length=32)]  # each column's name, and what its unit is

    def __post_init__(self) -> None:
        if sum(map(len, self.tables.values())) > _MOST_COLUMNS:  # integers
            raise ValueError("its tables have too many columns")


class Beginning(msgspec.Struct):
    """Of one game: a level begun, or a save loaded."""

    level: Annotated[int, Meta(ge=0)]  # counted among the file's
    snapshot: bytes  # whole. Each of the game's key frames is a difference from this.


class Frame(msgspec.Struct, array_like=True):
    """One tick."""

    delta: bytes
    events: bytes
    eyes: _Name  # the player whom the picture belonged to


def todays_tables() -> dict[str, list[tuple[str, float]]]:
    return {name: [(each.name, each.step) for each in table.columns] for name, table in TABLES.items()}


def in_todays_tables(snapshot: Snapshot, written: dict[str, list[tuple[str, float]]]) -> Snapshot:
    """A column or a table that the file lacks is zero or empty, and one that is unknown is left out."""
    tables = {}
    for name, layout in TABLES.items():
        old = snapshot.tables.get(name, np.zeros((0, 1), np.int32))
        tables[name] = new = np.zeros((len(old), len(layout.columns)), np.int32)
        new[:, 0] = old[:, 0]
        for place, (column, step) in enumerate(written.get(name, ())):
            if place and (index := layout.index.get(column)):
                scaled = old[:, place] * (step / layout.columns[index].step)
                new[:, index] = np.rint(scaled.clip(-LARGEST, LARGEST))
    return Snapshot(snapshot.tick, tables, snapshot.records)


def with_views(snapshot: Snapshot, sim: Simulation) -> Snapshot:
    rows = []
    for player in sim.state.players:
        position, velocity, height, lag = sim.state.bodies[_FINE][player.number].item()
        rows.append((player.number, *position, *player.view, *velocity, height, lag))
    return Snapshot(snapshot.tick, snapshot.tables | {"views": VIEWS.quantised(rows)}, snapshot.records)


def put_views(snapshot: Snapshot, sim: Simulation) -> None:
    table, players = snapshot.tables["views"], {each.number: each for each in sim.state.players}
    for key, x, y, z, heading, pitch, *velocity, height, lag in VIEWS.between(table, table, 0, 1.0)[
        0
    ].tolist():
        if player := players.get(int(key)):
            sim.state.bodies[_FINE][player.number] = (x, y, z), velocity, height, lag
            player.face(heading, pitch)
