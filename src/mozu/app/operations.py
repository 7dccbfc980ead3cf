"""Which operations there are: their kinds, the ladder, and whether a level can hold one."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from mozu.core.content.files import File, folded
from mozu.core.content.mounts import content
from mozu.core.content.phrases import Words
from mozu.core.content.tables import Record, read_merged
from mozu.core.errors import CommandError, did_you_mean, nearest_or_all
from mozu.level.level import level_names, load_level
from mozu.script.game_scripts import GameScripts
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.scripts import mode_names
from mozu.sim.simulation import Simulation
from mozu.sim.start import new_game
from mozu.sim.state.game import GameState, Setup
from mozu.sim.state.mode import Operation

MOST_SEED = (1 << 63) - 1
MOST_THREAT = 8


class Rung(Record, frozen=True):
    kind: str
    level: str
    seed: Annotated[int, Meta(ge=0, le=MOST_SEED)]
    threat: Annotated[int, Meta(ge=1, le=MOST_THREAT)]


class Assignment(NamedTuple):
    """One operation, whole."""

    kind: str
    level: File
    seed: int
    threat: int


def kinds_in(catalog: Catalog) -> list[str]:
    """Each is a mode."""
    modes = mode_names()
    return [kind for kind in map(folded, catalog.tables["operations"].values["kinds"]) if kind in modes]


def threats_in(catalog: Catalog) -> range:
    return range(1, len(catalog.tables["operations"].values["threats"]) + 1)


def usual_threat(catalog: Catalog) -> int:
    return min(int(catalog.tables["operations"].values["usual_threat"]), threats_in(catalog)[-1])


def load_ladder(catalog: Catalog) -> dict[str, Rung]:
    """By name, the least threat first, but for any that cannot be played. Raises ContentError."""
    rungs = read_merged("config/ladder.toml", dict[str, Rung]).items()
    in_order = sorted(rungs, key=lambda each: each[1].threat)
    return {name: rung for name, rung in in_order if not fault_of(catalog, rung)}


def fault_of(catalog: Catalog, rung: Rung) -> str:
    assignment = assignment_of(rung)
    if not assignment.level.exists:
        return f"there is no level '{rung.level}'{did_you_mean(rung.level, level_names())}"
    return _misfit(catalog, assignment)


def assignment_of(rung: Rung) -> Assignment:
    return Assignment(folded(rung.kind), content(f"maps/{rung.level}.map"), rung.seed, rung.threat)


def setup_for(catalog: Catalog, assignment: Assignment) -> Setup:
    """It is a rung of the ladder however it was asked for. Raises MozuError."""
    kind, _, seed, threat = assignment = assignment._replace(kind=folded(assignment.kind))
    if cause := _misfit(catalog, assignment):
        raise CommandError(cause)
    rung = next((name for name, each in load_ladder(catalog).items() if _is(each, assignment)), "")
    return Setup(kind, operation=Operation(seed, threat, rung))


def refusals_on(catalog: Catalog, file: File) -> dict[str, Words]:
    """For each kind, why the level cannot hold it, or nothing. Each is begun unseen. Raises ContentError."""
    level, reasons = load_level(file), dict[str, Words]()
    sim: Simulation | None = None
    for kind in kinds_in(catalog):
        state = GameState(0, "normal", Setup(kind, operation=Operation(0, 1)))
        sim = new_game(level, catalog, state, before=sim)
        sim.script = GameScripts(sim, lambda _: None)  # a fault is told when it is played
        sim.script.begin(None)
        sim.script.close()
        reasons[kind] = state.rules.refusal
    return reasons


def _misfit(catalog: Catalog, assignment: Assignment) -> str:
    kinds, threats = kinds_in(catalog), threats_in(catalog)
    if assignment.kind not in kinds:
        return f"there is no kind of operation '{assignment.kind}'{nearest_or_all(assignment.kind, kinds)}"
    if not 0 <= assignment.seed <= MOST_SEED:
        return f"an operation's seed is from 0 to {MOST_SEED}"
    return "" if assignment.threat in threats else f"an operation's threat is from 1 to {threats[-1]}"


def _is(rung: Rung, assignment: Assignment) -> bool:
    kind, level, seed, threat = assignment_of(rung)
    is_alike = (kind, seed, threat) == (assignment.kind, assignment.seed, assignment.threat)
    return is_alike and folded(level.path) == folded(assignment.level.path)
