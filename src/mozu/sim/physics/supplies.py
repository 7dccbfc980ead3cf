"""What a level or a script has put down is there once for each player. What the dead drop is there once."""

from dataclasses import replace

from mozu.sim.physics.objects import add_object
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature


def take_share(sim: Simulation, player: Creature, row: int) -> None:
    """It is taken, for scripts too. A nameless one is left in its place if a comrade has yet to have his."""
    state = sim.state
    obj, sphere = state.physics_objects[row], state.spheres[row : row + 1].copy()
    if obj.takers is not None and state.rules.revives:
        takers = [*obj.takers, player.id]
        others = (each for each in map(sim.creature_of, sim.present_players()) if each.team == player.team)
        if any(each.id not in takers for each in others):
            sphere["is_inert"] = False
            add_object(sim, replace(obj, name="", target="", takers=takers), sphere)
    obj.state, state.spheres["is_inert"][row] = "taken", True
