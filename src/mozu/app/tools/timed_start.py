"""For `mozu bench`, as a program: starts as a window does, but off screen, and prints when each stage ends.
Each line has the stage, the clock, and the processor time so far, with that of its children.

python -m mozu.app.tools.timed_start FOLDER STAGE [LEVEL [NAME=VALUE...]]

goes to the `menu`, and from there to the `kernels` or the `level`.
"""

import json
import os
import sys
import time
from pathlib import Path

from mozu.core.gc_control import importing

with importing():
    from mozu.app.bootstrap import assemble
    from mozu.app.frontend.level_loading import BackgroundJob, Loaded
    from mozu.app.frontend.render import RenderFrontend
    from mozu.app.frontend.window import WindowFrontend  # noqa: F401 (a player waits for these imports too)
    from mozu.app.jit_precompile import warm_up
    from mozu.client.screen import Screen
    from mozu.core.content.files import File
    from mozu.level.level import find_level
    from mozu.sim.routes.following import prepare_routes


class _LikeAWindow(RenderFrontend):
    def _bring_in_backdrop(self) -> None:
        """A window does that behind the menu, which is in use meanwhile."""
        self._draw_menu_alone()

    def _read(self, file: File) -> Loaded:
        return self.loader.load_beside(file, BackgroundJob(warm_up))


def _start(folder: str, last_stage: str, level: str = "", *settings: str) -> None:
    game = assemble(Path(folder), 0, (), ("r_preset=low", "resolution=640x360", *settings))
    screen = Screen(game.settings, is_offscreen=True)
    game.frontend = picture = _LikeAWindow(game, screen)

    def show_level() -> None:
        game.open(find_level(level))
        prepare_routes(game.sim)
        picture.refresh()
        screen.draw()

    stages = {"menu": lambda: picture.open_menu("main"), "kernels": warm_up, "level": show_level}
    for stage in dict.fromkeys(("menu", last_stage)):
        stages[stage]()
        screen.win.get_screenshot()  # waits until it is drawn
        print(json.dumps([stage, time.time(), sum(os.times()[:4])]), flush=True)


if __name__ == "__main__":
    _start(*sys.argv[1:])
