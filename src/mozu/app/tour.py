"""What the bare command plays where there is no display: the level's best views, and a short fight."""

import logging

from mozu.app.game import Game
from mozu.app.loop import run_scripts
from mozu.core.arrays import Vec
from mozu.level.collision import Stops
from mozu.sim.angles import ahead, direction
from mozu.sim.movement.bodies import EYE_BELOW_TOP, STANDING_HEIGHT

log = logging.getLogger(__name__)


def give_tour(game: Game) -> None:
    def stop(name: str, commands: str) -> None:
        game.console.submit(commands)
        run_scripts(game)
        path = game.user_folder / "screenshots" / f"tour-{name}.png"
        game.audience.screenshot(path)
        log.info("Wrote %s", path)

    sim = game.sim
    start, heading = sim.position(sim.player), sim.state.controls.heading
    stop("start", "god; ignoreall; wait 30")
    wall = sim.level.collision.trace(
        sim.eye(sim.player), ahead(sim.eye(sim.player), direction(heading), 9.0), Stops.CREATURES
    )
    foe = ahead(start, direction(heading), (wall.distance if wall else 9.0) - 1.0)
    stop("fight", f"spawn npc_soldier {_words(foe)} {heading + 180}; ignoreall; wait 70; +attack; wait 8")
    game.console.submit("-attack; ignoreall; noclip")
    for number, view in enumerate((e for e in sim.level.entities if e.classname == "info_intermission"), 1):
        feet = ahead(view.position, (0.0, 0.0, -1.0), STANDING_HEIGHT - EYE_BELOW_TOP)
        stop(
            f"view-{number}",
            f"setpos {_words(feet)}; setang {view.heading} {-view.triple('mangle', (0, 0, 0))[0]}; wait 30",
        )


def _words(point: Vec) -> str:
    return " ".join(f"{value:.3f}" for value in point)
