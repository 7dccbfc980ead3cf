"""What the bot keeps when it goes back to a checkpoint: as a player would, it remembers where it died."""

from mozu.sim.simulation import Simulation
from mozu.sim.state.pilot import Pilot

_REMEMBERED = 6  # deaths


def remember_deaths(lost: Simulation, again: Simulation) -> None:
    """For each player of the lost game whom the bot was playing as he died."""
    for before in lost.state.players:
        body = lost.creature_of(before)
        if before.pilot is None or body.is_alive or before.pilot.until < (body.died_at or 0):
            continue
        for player in (each for each in again.state.players if each.name == before.name):
            pilot = player.pilot = player.pilot or Pilot()
            pilot.deaths = [*before.pilot.deaths, lost.position(body)][-_REMEMBERED:]
            pilot.retries = before.pilot.retries + 1
            if pilot.retries % 2 == 0:  # going another way has not been enough
                pilot.bides, pilot.goal, pilot.mind.state = True, None, "plan"
