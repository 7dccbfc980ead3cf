"""Optional objectives, and things to find. Each counts once, and only while the game is on."""

from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError
from mozu.sim.debrief.plot import note
from mozu.sim.events import Message
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import MAX_FINDS, MAX_GOALS, Goal
from mozu.sim.state.game import Creature


def offer_goal(sim: Simulation, name: str, goal: Goal) -> None:
    """One that is open already takes the new words and place. Raises CommandError."""
    goals = sim.state.debrief.goals
    if name not in goals and len(goals) >= MAX_GOALS:
        raise CommandError(f"a game has at most {MAX_GOALS} optional objectives")
    if sim.state.ended_at is None and goals.get(name, goal).state == "open":
        if name not in goals:
            _announce(sim, "optional.open", goal)
        goals[name] = goal


def settle_goal(sim: Simulation, goal: Goal, is_done: bool) -> None:
    if sim.state.ended_at is None and goal.state == "open":
        goal.state = "done" if is_done else "failed"
        _announce(sim, f"optional.{goal.state}", goal)
        for player in sim.state.players if is_done else ():
            note(player.conduct, "objective", goal.place or sim.position(sim.creature_of(player)))


def hide(sim: Simulation, name: str, notice: Words) -> None:
    """It counts among the level's secrets. Raises CommandError."""
    finds = sim.state.debrief.finds
    if name not in finds and sim.state.ended_at is None:
        if len(finds) >= MAX_FINDS:
            raise CommandError(f"a game has at most {MAX_FINDS} things to find")
        finds[name], sim.state.secrets = notice, sim.state.secrets + 1


def find(sim: Simulation, name: str, by: Creature | None) -> None:
    if notice := sim.state.debrief.finds.get(name):
        sim.state.debrief.finds[name] = None
        count_find(sim, notice, by)


def count_find(sim: Simulation, notice: Words, by: Creature | None) -> None:
    sim.emit(Message(notice))
    if sim.state.ended_at is None:
        sim.state.secrets_found += 1
        for player in [finder] if by and (finder := sim.player_of(by)) else sim.state.players:
            note(player.conduct, "find", sim.position(sim.creature_of(player)))


def _announce(sim: Simulation, heading: str, goal: Goal) -> None:
    sim.emit(Message(heading))
    sim.emit(Message(goal.text))
