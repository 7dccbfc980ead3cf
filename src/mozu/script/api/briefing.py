"""How a mode's game was asked for, whether the level will do, and what the players are told of it."""

from typing import Annotated, TypedDict

import msgspec

from mozu.core.content.phrases import Words
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, Point, call
from mozu.script.api.names import Text, about
from mozu.script.api.texts import Values, worded
from mozu.sim.simulation import Simulation
from mozu.sim.state.briefing import Briefing, MapMark, MapRoute
from mozu.sim.state.hud import Sign, Tint


class Passage(Record, frozen=True):
    """A text, with the values for its blanks."""

    text: Text
    values: Values | None = None


class Fact(Passage, frozen=True, kw_only=True):
    """A line in a table."""

    name: Annotated[Text, about("What stands before the text.")]


class Pin(Record, frozen=True):
    """A sign on the map."""

    pos: Point
    text: Text = ""
    values: Values | None = None
    icon: Sign = "dot"
    color: Tint = "white"
    radius: Annotated[float, msgspec.Meta(ge=0, le=1000), about("Metres round it to shade.")] = 0.0


class Arrow(Record, frozen=True):
    """A line on the map."""

    points: list[Point]
    color: Tint = "white"
    dashed: bool = False


class Orders(Record, frozen=True):
    """A briefing."""

    title: Text
    values: Annotated[Values | None, about("For the title's blanks.")] = None
    paragraphs: list[Passage] = msgspec.field(default_factory=list)
    facts: list[Fact] = msgspec.field(default_factory=list)
    marks: list[Pin] = msgspec.field(default_factory=list)


class Asked(TypedDict):
    mode: str
    level: str
    seed: int
    difficulty: str
    threat: int | None
    rung: str | None


@call(only_asks=True)
def setup(sim: Simulation) -> Asked:
    """Gives the game's `mode`, `level`, `seed` and `difficulty`, and an operation's `threat` and `rung`."""
    state, operation = sim.state, sim.state.setup.operation
    return {
        "mode": state.setup.mode,
        "level": sim.level.file.stem,
        "seed": state.seed % (1 << 63),
        "difficulty": state.difficulty,
        "threat": operation.threat if operation else None,
        "rung": (operation.rung or None) if operation else None,
    }


@call(DEAR)
def refuse(sim: Simulation, reason: Text, values: Values | None = None) -> None:
    """Says, as a mode begins, why it cannot be played on this level. The game that was on goes on."""
    if sim.state.tick or not sim.state.setup.is_mode:
        raise CommandError("only a mode can refuse a level, and only as it begins; use game.lose")
    sim.state.rules.refusal = worded(sim, reason, values)


@call(DEAR)
def briefing(sim: Simulation, orders: Orders, routes: list[Arrow] | None = None) -> None:
    """Sets what the briefing page shows: a title, paragraphs, facts, and marks and routes on the map."""

    def words(each: Passage | Pin) -> Words:
        return worded(sim, each.text, each.values)

    sim.state.rules.briefing = Briefing(
        worded(sim, orders.title, orders.values),
        [words(each) for each in orders.paragraphs],
        [(each.name, words(each)) for each in orders.facts],
        [MapMark(each.pos, words(each), each.icon, each.color, each.radius) for each in orders.marks],
        [MapRoute(each.points, each.color, each.dashed) for each in routes or ()],
    )
