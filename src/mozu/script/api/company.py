"""Calls for a game of several players."""

import math
from typing import Annotated

from msgspec import Meta, structs

from mozu.core.content.tables import Record
from mozu.script.api.call import VERY_DEAR, Place, call
from mozu.script.api.names import about
from mozu.sim.absence import move_player
from mozu.sim.regrouping import place_beside
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import PLAYERS_TEAM
from mozu.sim.state.mode import MOST_PLAYERS
from mozu.sim.story.lookup import creature_named, point_of


class Company(Record, frozen=True):
    """The rules among players. What is left out stays as it is."""

    most_players: (
        Annotated[int, Meta(ge=1, le=MOST_PLAYERS), about("Who may be there at once (4).")] | None
    ) = None
    helps_up: Annotated[bool | None, about("A player goes down, for a comrade to help up (true).")] = None
    revives: Annotated[bool | None, about("The dead and the cut off may rejoin the others (true).")] = None
    friendly_fire: (
        Annotated[float, Meta(ge=0, le=1), about("The share that a comrade takes (0.25).")] | None
    ) = None


@call()
def company(sim: Simulation, rules: Company) -> None:
    """Changes the rules among players: how many there may be, helping up, coming back and friendly fire."""
    for name, value in structs.asdict(rules).items():
        if value is not None:
            setattr(sim.state.rules, name, value)


@call(VERY_DEAR)
def regroup(sim: Simulation, place: Place, within: Annotated[float, Meta(ge=0)] = 10.0) -> None:
    """Brings every player who is further than so many metres from a place or a creature to beside it."""
    point, host = point_of(sim, place), creature_named(sim, place) if isinstance(place, str) else None
    team = host.team if host and host.is_player else PLAYERS_TEAM
    for player in sim.present_players():
        me = sim.creature_of(player)
        if me.is_alive and me.team == team and math.dist(sim.position(me), point) > within:
            heading = (host or me).command.heading
            move_player(sim, player, place_beside(sim, point, heading, team), heading)
