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
    for creature in viewer.sim.living() if viewer.me.is_alive else ():
        mind = creature.mind
        if not (mind and viewer.is_me(mind.eyeing) and mind.noticing > _FAINTEST and creature.keeps_watch):
            continue
        # One who has just lost sight is not beginning to notice.
        if now - mind.seen_since < _SEEN_SHOWS if mind.sees else now - mind.seen_at > _SEEN_SHOWS:
            stage: Stage = "sees" if mind.sees else "suspicious" if mind.noticing >= SUSPICION else "noticing"
            found.append(Onlooker(creature, mind.noticing, stage))
    return sorted(found, key=lambda each: -each.noticing)
