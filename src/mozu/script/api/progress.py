"""Calls that keep the player's progress."""

from mozu.script.api.call import call
from mozu.sim.checkpoints import ask_for_checkpoint
from mozu.sim.simulation import Simulation


@call()
def checkpoint(sim: Simulation) -> None:
    ask_for_checkpoint(sim)
