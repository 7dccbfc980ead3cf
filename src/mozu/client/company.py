"""The others in a game: who is on the player's team, and what the HUD knows of their connections."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from mozu.client.viewer import Viewer
from mozu.sim.state.game import Creature


class Company(NamedTuple):
    """What the state does not hold."""

    pings: Mapping[str, int] = MappingProxyType({})  # milliseconds, by the names of those who are connected
    silence: float = 0.0  # seconds since the server was last heard from
    loading: tuple[str, ...] = ()  # the names of those for whom the game waits
    wants_scores: bool = False  # the scoreboard's key is down


def comrades_of(viewer: Viewer) -> list[Creature]:
    """The other players on his team who are here, dead or alive."""
    sim, me = viewer.sim, viewer.me
    others = (sim.creature_of(each) for each in sim.present_players())
    return [each for each in others if each is not me and each.team == me.team]
