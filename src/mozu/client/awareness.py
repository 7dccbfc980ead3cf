"""Who is noticing the player, for the marks that show it and the sounds that warn of it."""

from typing import Literal, NamedTuple

from mozu.client.viewer import Viewer
from mozu.sim.ai.vision import SUSPICION
from mozu.sim.clock import ticks
from mozu.sim.state.game import Creature

Stage = Literal["noticing", "suspicious", "sees"]
_FAINTEST = 0.02
_SEEN_SHOWS = ticks(2.5)  # after that his fire says where he is


class Onlooker(NamedTuple):
    creature: Creature
    noticing: float
    stage: Stage


def onlookers(viewer: Viewer) -> list[Onlooker]:
    """The furthest gone first."""
    found, now = [], viewer.sim.state.tick
    for creature in viewer.sim.state.creatures if viewer.me.is_alive else ():
        if not ((mind := creature.mind) and mind.noticing > _FAINTEST):
            continue
        # One who has just lost sight is not beginning to notice.
        is_news = now - mind.seen_since < _SEEN_SHOWS if mind.sees else now - mind.seen_at > _SEEN_SHOWS
        if is_news and viewer.is_me(mind.eyeing) and creature.is_alive and creature.keeps_watch:
            stage: Stage = "sees" if mind.sees else "suspicious" if mind.noticing >= SUSPICION else "noticing"
            found.append(Onlooker(creature, mind.noticing, stage))
    return sorted(found, key=lambda each: -each.noticing)
