"""A choice in a dialogue. The prelude's `game.choose` does the waiting."""

from typing import Annotated, Protocol

import msgspec

from mozu.core.content.phrases import phrase
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, PreludeCalls, Seconds, call
from mozu.script.api.names import Name, Text, about
from mozu.script.api.texts import Values, spelled
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.story import MAX_OPTIONS, Choice
from mozu.sim.story.lookup import the_player

_OTHERS_WAIT = 30.0  # seconds for which one player may keep the rest in a scene


class Asking(Record, frozen=True):
    """Who is asked, and what happens if he does not say."""

    player: Annotated[Name | None, about("The one who may answer; by default any.")] = None
    seconds: Annotated[Seconds | None, about("Until the default is taken.")] = None
    default: Annotated[int, msgspec.Meta(ge=1), about("The option that silence and the bot choose.")] = 1
    values: Annotated[Values | None, about("For the blanks of the options.")] = None


@PreludeCalls
class Choices(Protocol):
    def choose(self, options: list[Text], how: Asking | None = None) -> int:
        """Offers the players some texts, and waits. Gives the number of the one chosen, and who chose it."""


@call(DEAR, is_private=True)
def begin_choice(sim: Simulation, options: list[Text], how: Asking | None = None) -> None:
    state, how = sim.state, how or Asking()
    if not 1 <= len(options) <= MAX_OPTIONS:
        raise CommandError(f"a choice has from 1 to {MAX_OPTIONS} options, and this has {len(options)}")
    if how.default > len(options):
        raise CommandError(f"the default is option {how.default}, but there are only {len(options)}")
    chooser = None if how.player is None else the_player(sim, how.player).number
    seconds = how.seconds or (_OTHERS_WAIT if len(sim.present_players()) > 1 else None)
    if scene := state.story.scene:
        until = None if seconds is None else state.tick + ticks(seconds)
        words = [phrase(each, spelled(how.values)) for each in options]
        scene.skippers.clear()
        scene.choice = Choice(words, chooser, how.default - 1, state.tick, until)


@call(is_private=True)
def take_answer(sim: Simulation) -> tuple[int, str | None] | None:
    """The option's number and who chose it, once that is settled."""
    scene = sim.state.story.scene
    if scene is None or scene.choice is None:
        raise CommandError("this choice is no longer on offer")
    if (choice := scene.choice).answer is None:
        return None
    scene.choice = None
    return choice.answer + 1, choice.by
