"""A choice in a dialogue. The answer comes in a player's Command, and no choice waits for nobody."""

from mozu.sim.clock import ticks
from mozu.sim.events import Chosen
from mozu.sim.simulation import Simulation
from mozu.sim.state.player import Player
from mozu.sim.state.story import Choice
from mozu.sim.story.skipping import is_skip_agreed

BOT_PONDERS = ticks(1.0)


def choosers(sim: Simulation, choice: Choice) -> list[Player]:
    return [
        each
        for each in sim.state.players
        if choice.chooser in (None, each.number) and sim.creature_of(each).is_alive
    ]


def hear_answers(sim: Simulation) -> None:
    """Of several on one tick, the earliest option counts, so that no player is favoured."""
    if (choice := sim.state.story.open_choice) is None:
        return
    now, asked = sim.state.tick, choosers(sim, choice)
    answers = [
        (command.choice, sim.creature_of(each).name)
        for each in asked
        if (command := sim.commands.get(each.name)) and 0 <= command.choice < len(choice.options)
    ]
    are_bots = all(each.pilot and each.pilot.has_controls for each in asked)
    if answers:
        choice.answer, choice.by = min(answers)
    elif (
        is_skip_agreed(sim)
        or (choice.until is not None and now >= choice.until)
        or (are_bots and now >= choice.since + BOT_PONDERS)
    ):
        choice.answer = choice.default
    if choice.answer is not None:
        sim.emit(Chosen(choice.answer + 1, choice.by))
