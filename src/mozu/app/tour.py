"""What the bare command plays where there is no display: the menu, a fight and some views.

All are of one level, since a level takes a while to light the first time.
"""

import logging

from mozu.app.game import Game
from mozu.app.loop import run_scripts
from mozu.app.menus.controller import backdrop_level
from mozu.client.menus.backdrop_camera import best_views
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import EYE_BELOW_TOP, STANDING_HEIGHT

_FARTHEST = 9.0  # metres to the fight's other side
_VIEWS = 2  # beside the first, which is behind the menu
log = logging.getLogger(__name__)


def give_tour(game: Game) -> None:
    """Raises MozuError."""
    _photograph(game, "menu", "menu main; wait 30")
    _photograph(game, "levels", "menu levels")
    game.catalog = game.catalog.with_values("skirmish", squad=[])
    game.open(backdrop_level(), "skirmish")  # which has no opening scene to wait for
    _photograph(game, "fight", f"god; ignoreall; {_fight(game.sim)}")
    game.console.submit("-attack; noclip; r_hud off; r_viewmodel off")
    for number, (eye, heading, pitch) in enumerate(
        best_views(Viewer.of(game.sim, game.player))[1 : 1 + _VIEWS], 1
    ):
        feet = ahead(eye, (0.0, 0.0, -1.0), STANDING_HEIGHT - EYE_BELOW_TOP)
        _photograph(game, f"view-{number}", f"setpos {_words(feet)}; setang {heading} {pitch}; wait 30")


def _photograph(game: Game, name: str, commands: str) -> None:
    game.console.submit(commands)
    run_scripts(game)
    path = game.user_folder / "screenshots" / f"tour-{name}.png"
    game.frontend.screenshot(path)
    log.info("Wrote %s", path)


def _fight(sim: Simulation) -> str:
    """Along the most open way near the one that he faces."""
    eye = sim.eye(sim.player)
    headings = [sim.player.command.heading + turn for turn in (0, -30, 30, -60, 60, -90, 90, 180)]
    heading = max(headings, key=lambda each: _room(sim, each))
    foe = ahead(eye, direction(heading), _room(sim, heading) - 1.0)
    return (
        f"setang {heading} -3; spawn npc_soldier {_words(foe)} {heading + 180}; "
        "ignoreall; wait 70; +attack; wait 8; ignoreall"
    )


def _room(sim: Simulation, heading: float) -> float:
    eye = sim.eye(sim.player)
    wall = sim.level.collision.trace(eye, ahead(eye, direction(heading), _FARTHEST), CollisionMask.CREATURES)
    return wall.distance if wall else _FARTHEST


def _words(point: Vec) -> str:
    return " ".join(f"{value:.3f}" for value in point)
