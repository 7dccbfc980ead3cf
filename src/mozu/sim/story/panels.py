"""Putting scripts' panels on the HUD and taking them off, and their clocks' running out."""

from mozu.core.errors import CommandError
from mozu.sim.events import Timeout
from mozu.sim.simulation import Simulation
from mozu.sim.state.hud import MAX_PANELS, ScriptHud, ScriptPanel


def panel_of(sim: Simulation, id_: str, player: int | None) -> ScriptPanel | None:
    return next((each for each in sim.state.story.hud.seen_by(player) if each.id == id_), None)


def show_panel(sim: Simulation, panel: ScriptPanel) -> None:
    """One that is on show keeps its place in the order. Raises CommandError."""
    hud = sim.state.story.hud
    panels = {(each.id, each.player): each for each in (*hud.panels, panel)}
    wanted = ScriptHud(list(panels.values()))
    is_new = len(panels) > len(hud.panels)
    if is_new and any(len(wanted.seen_by(each.number)) > MAX_PANELS for each in sim.state.players):
        raise CommandError(f"a player's HUD holds at most {MAX_PANELS} of the scripts' panels and markers")
    hud.panels = wanted.panels


def hide_panel(sim: Simulation, id_: str, player: int | None) -> None:
    """With no player, from every screen."""
    hud = sim.state.story.hud
    hud.panels = [each for each in hud.panels if each.id != id_ or player not in (None, each.player)]


def forget_player(sim: Simulation, number: int) -> None:
    """His row is passing to another."""
    hud = sim.state.story.hud
    hud.panels = [each for each in hud.panels if each.player != number]
    hud.fades.pop(number, None)


def clear_screens(sim: Simulation, script: str) -> None:
    """Of all that a script which has stopped left on them."""
    hud = sim.state.story.hud
    hud.panels = [each for each in hud.panels if each.script != script]
    hud.fades = {number: each for number, each in hud.fades.items() if each.script != script}
    if hud.fade and hud.fade.script == script:
        hud.fade = None


def watch_clocks(sim: Simulation) -> None:
    state = sim.state
    for panel in state.story.hud.panels if state.status == "playing" else ():
        clock = panel.clock
        if clock and clock.counts == "down" and clock.since + max(clock.ticks, 1) == state.tick:
            sim.emit(Timeout(panel.id, None if panel.player is None else state.creatures[panel.player].name))
