"""The first compile: saying how far it has come, and getting it over with before play."""

import logging
from contextlib import closing
from pathlib import Path
from typing import Any

from numba.core import event

from mozu.app.assembly import bare_game
from mozu.app.loop import run_scripts
from mozu.core.content.mounts import content
from mozu.core.jit.kernel import KERNELS
from mozu.core.progress import advance, stage

STUDIO = "models/studio.map"
_REHEARSAL = (
    "spawn npc_soldier 0 6 0 180; spawn npc_soldier 9 9 0 0 walker; goto walker -9 9 0; birds 4; wait 2",
    "give ak47; +attack; wait 50; -attack; setang 0 -60",
    "give grenade; wait 30; +attack; wait 2; -attack; wait 45; give rocket; wait 70; +attack; wait 12",
)
log = logging.getLogger(__name__)


class _Announcer(event.Listener):
    def on_start(self, compiling: Any) -> None:
        if (kernel := compiling.data["dispatcher"]) in KERNELS:
            done = sum(bool(each.signatures) for each in KERNELS)
            name = f"{kernel.__module__.removeprefix('mozu.')}.{kernel.__name__}"
            log.info("Compiling, this once: [%d/%d] %s", min(done + 1, len(KERNELS)), len(KERNELS), name)

    def on_end(self, compiling: Any) -> None:
        pass


def announce_compiling() -> None:
    event.register("numba:compile", _Announcer())


def rehearse() -> None:
    """Plays a few seconds where nobody sees them, so that no kernel is compiled or loaded in a fight."""
    with closing(bare_game(Path())) as game, stage("loading.compiling", 0.0, 1.0):
        game.open(content(STUDIO))
        game.sim.state.cheats.god = True
        for done, commands in enumerate(_REHEARSAL, 1):
            game.console.submit(commands)
            run_scripts(game)
            advance(done / len(_REHEARSAL))
