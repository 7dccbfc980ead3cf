"""A scene is skipped once all who are watching it have asked for that."""

from mozu.sim.simulation import Simulation
from mozu.sim.state.player import Player


def hear_votes(sim: Simulation) -> None:
    if scene := sim.state.story.scene:
        for player in sim.present_players():
            command = sim.commands.get(player.name)
            if command and command.skip and player.number not in scene.skippers:
                scene.skippers.append(player.number)


def has_a_vote(player: Player) -> bool:
    return not (player.pilot and player.pilot.has_controls)


def skip_votes(sim: Simulation) -> tuple[int, int]:
    """How many want to skip, and of how many. A bot counts only if he has been told to vote."""
    skippers = scene.skippers if (scene := sim.state.story.scene) else []
    votes = [
        each.number in skippers
        for each in sim.present_players()
        if each.number in skippers or has_a_vote(each)
    ]
    return votes.count(True), len(votes)


def is_skip_agreed(sim: Simulation) -> bool:
    ayes, voters = skip_votes(sim)
    return 0 < ayes == voters
