"""Calls that game modes need: their rules' tables, the score, and keeping an endless fight going."""

import logging
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta

from mozu.core.content.phrases import phrase
from mozu.core.content.schemas import SCHEMAS
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, did_you_mean
from mozu.script.api.call import DEAR, VERY_DEAR, call
from mozu.script.api.names import Name, TableName, Text, Weapon, about
from mozu.script.api.texts import Values, spelled
from mozu.sim.clock import TICK
from mozu.sim.routes.requests import stop
from mozu.sim.score import points_of
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.wounded import get_up
from mozu.sim.state.mode import MOST_POINTS, Scoring
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.lookup import the_creature, the_player
from mozu.sim.weapons import inventory

Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_log = logging.getLogger(__name__)


class Prices(Record, frozen=True):
    """Points for each."""

    kill: Points = 0
    headshot: Annotated[Points, about("Beside the kill's.")] = 0
    civilian: Annotated[Points, about("For killing one.")] = 0


class Tally(TypedDict):
    points: int
    kills: int
    headshots: int
    deaths: int
    civilians: int
    shots: int
    hits: int


class Carried(TypedDict):
    weapon: str
    action: str
    ammo: int
    reserve: int


class News(TypedDict):
    pos: tuple[float, float, float]
    age: float
    sees: bool


@call(VERY_DEAR, only_asks=True)
def config(sim: Simulation, name: TableName) -> dict[str, Any]:
    """Gives the table in config/NAME.toml, with every mod's laid over it, as config/schemas/ describes it."""
    tables = sim.catalog.tables
    if (table := tables.get(name.lower())) is None:
        hint = did_you_mean(name, tables) or f"; describe it in {SCHEMAS}/{name}.toml"
        raise CommandError(f"there is no table '{name}' for scripts{hint}")
    return table.values


@call(DEAR, only_asks=True)
def warn(_: Simulation, text: str) -> None:
    """Writes a warning to the console and the log."""
    _log.warning("%s", text)


@call(only_asks=True)
def status(sim: Simulation) -> Literal["playing", "won", "lost"]:
    """Gives `playing`, `won` or `lost`."""
    return sim.state.status


@call()
def scoring(sim: Simulation, prices: Prices) -> None:
    """Says what a kill, a headshot and a civilian are worth, and has the result show points."""
    sim.state.rules.scoring = Scoring(prices.kill, prices.headshot, prices.civilian)


@call()
def award(sim: Simulation, points: Points, player: Name | None = None) -> None:
    """Gives points to one player, or to each."""
    sim.state.rules.scoring = sim.state.rules.scoring or Scoring()
    for each in sim.present_players() if player is None else [the_player(sim, player)]:
        each.score.awarded = min(max(each.score.awarded + points, -MOST_POINTS), MOST_POINTS)


@call(only_asks=True)
def score(sim: Simulation, player: Name = FIRST_PLAYER) -> Tally:
    """Gives a player's points, and what he has done."""
    own = the_player(sim, player).score
    figures: Any = {key: each for key, each in asdict(own).items() if key in Tally.__annotations__}
    return figures | {"points": points_of(sim.state, own)}


@call()
def progress(sim: Simulation, text: Text = "", values: Values | None = None) -> None:
    """Says how far the players have come, for the page that ends the game."""
    sim.state.rules.progress = phrase(text, (values and spelled(values)) or None)


@call()
def recycle(sim: Simulation, corpses: Annotated[int, Meta(ge=0, le=1000)] | None = None) -> None:
    """Beyond so many corpses and prisoners, has a new man take one's place. With no number, stops that."""
    sim.state.rules.corpses = corpses


@call()
def call_off(sim: Simulation) -> None:
    """The reinforcements that are on their way do not come."""
    sim.state.tactics.reliefs.clear()


@call()
def halt(sim: Simulation, name: Name) -> None:
    """Has a soldier drop the walk that he is on, even one that he was ordered to."""
    if not (creature := the_creature(sim, name)).is_player:
        creature.route.is_order = False
        stop(sim, creature)


@call(DEAR)
def help_up(sim: Simulation, name: Name) -> None:
    """Puts one who is down back on his feet. Anybody else is left as he is."""
    if (creature := the_creature(sim, name)).number in sim.state.wounded:
        get_up(sim, creature, None)


@call(only_asks=True)
def weapons(sim: Simulation, name: Name = FIRST_PLAYER) -> list[Carried]:
    """Gives what a creature carries."""
    kinds = sim.catalog.weapons
    return [
        {"weapon": gun.kind, "action": kinds[gun.kind].action, "ammo": gun.ammo, "reserve": gun.reserve}
        for gun in the_creature(sim, name).guns
    ]


@call(DEAR)
def stow(
    sim: Simulation, name: Name, weapon: Weapon, rounds: Annotated[int, Meta(ge=1, le=100_000)] | None = None
) -> None:
    """Adds a weapon, or rounds for it, to what a creature carries, and leaves his hands as they are."""
    kind, creature = sim.catalog.weapon(weapon), the_creature(sim, name)
    if creature.is_alive:
        inventory.carry(sim, creature, weapon, rounds or kind.magazine * (1 + kind.spare_magazines))


@call(only_asks=True)
def lead(sim: Simulation, name: Name) -> News | None:
    """Gives a soldier's latest news of a foe: where, how long ago, and whether he sees him. Or nil."""
    mind = the_creature(sim, name).mind
    if mind is None or mind.lead.source == "none":
        return None
    return {"pos": mind.lead.place, "age": (sim.state.tick - mind.lead.at) * TICK, "sees": mind.sees}
