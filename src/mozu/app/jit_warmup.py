"""What the game does unseen so that its kernels are ready. As a program, it helps to compile them.

python -m mozu.app.jit_warmup BOARD takes on each part that no other process has claimed in the folder BOARD,
and leaves a file there for each kernel that it compiles.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numba.core import event

from mozu.anim.pose_batch import pose_at
from mozu.app.bootstrap import bare_game
from mozu.app.game import Game
from mozu.app.loop import run_scripts
from mozu.core.content.mounts import content, mount_content
from mozu.core.jit.kernel import KERNELS
from mozu.formats.model_loader import load_model
from mozu.level.level import load_level
from mozu.level.scenery.light_probes import probe_light
from mozu.level.scenery.scenery import load_scenery
from mozu.level.simplify import coarser_levels
from mozu.level.volumes import water_levels
from mozu.sim.ai.soldier import living_soldiers
from mozu.sim.ai.tactical_queries import find_firing_place
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.characters import STAND_IN
from mozu.sim.definitions.clip_names import NEEDED
from mozu.sim.entities.dispatch import remove
from mozu.sim.entities.lamps import lamps_shining_near
from mozu.sim.factory import spawn_at
from mozu.sim.layout.level_navmesh import load_navmesh
from mozu.sim.physics.loose.blows import push
from mozu.sim.physics.loose.step import move_loose
from mozu.sim.routes.following import prepare_routes
from mozu.sim.state.route import SOLDIER
from mozu.sim.weapons.hitscan import hitscan

STUDIO = "models/studio.map"
_BUSH = "models/props/bush.bam"  # for sight to pass through
_CRATE = "models/props/crate.bam"
_ALONE = "birds 4; +use; wait 2; -use; give grenade; wait 30; +attack; wait 2; -attack; wait 45"
_AMONG_SOLDIERS = (
    "spawn npc_soldier 0 6 0 180; spawn npc_soldier 9 9 0 0 walker; goto walker -9 9 0; wait 2;"
    "spawn misc_barrel -9 3 0;"
    "give ak47; +attack; wait 50; -attack; setang 0 -60; give rocket; wait 70; +attack; wait 12"
)


class CompileListener(event.Listener):
    """Tells the name of each kernel as numba begins to compile it."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell = tell

    def on_start(self, compiling: Any) -> None:
        if (kernel := compiling.data["dispatcher"]) in KERNELS:
            self._tell(f"{kernel.__module__.removeprefix('mozu.')}.{kernel.__name__}")

    def on_end(self, compiling: Any) -> None:
        pass


def fight(commands: str = f"{_ALONE}; {_AMONG_SOLDIERS}") -> None:
    """As a whole, this reaches every kernel that play needs."""
    with _studio() as game:
        game.player.cheats.god = True
        water_levels(game.sim.level, np.zeros((1, 3)))  # which play asks only once somebody is near water
        spawn_at(game.sim, "misc_model", (4.0, 4.0, 0.0), 0.0, {"model": _BUSH, "solid": "0"})
        if _AMONG_SOLDIERS in commands:
            _throw_a_crate(game)
            _ask_for_a_place(game)
        game.console.submit(commands)
        run_scripts(game)


def _ask_for_a_place(game: Game) -> None:
    """As a soldier does only when a fight goes that way; and for the lamps, as only in the dark."""
    spawn_at(game.sim, "npc_soldier", (-6.0, -6.0, 0.0), 0.0, {})
    find_firing_place(living_soldiers(game.sim)[0])
    lamps_shining_near(game.sim, (0.0, 0.0, 0.0))


def _throw_a_crate(game: Game) -> None:
    for name in ("gone", "thrown"):
        spawn_at(game.sim, "prop_physics", (-4.0, 4.0, 1.0), 0.0, {"model": _CRATE, "targetname": name})
    remove(game.sim, "gone")
    push(game.sim, 1, (0.0, 0.0, 1.0), (-4.0, 4.0, 1.0), None)
    hitscan(game.sim, (-4.0, 4.0, 3.0), (-4.0, 4.0, 0.0), None)


def _loose_things() -> None:
    with _studio() as game:
        _throw_a_crate(game)
        move_loose(game.sim)


def _practice() -> None:
    fight(_ALONE)


def _poses() -> None:
    """These need no level, whose kernels another process is compiling meanwhile."""
    pose_at(load_catalog().characters.person(STAND_IN).build.rig, min(NEEDED), 0.0)


def _navmesh() -> None:
    load_navmesh(load_level(content(STUDIO)), SOLDIER)


def _routes() -> None:
    with _studio() as game:
        prepare_routes(game.sim)


def _light() -> None:
    scenery = load_scenery(content(STUDIO))
    probe_light(scenery.light_scene, scenery.radiance, np.zeros((1, 3)))
    coarser_levels(load_model(content(_CRATE)))


# In such an order that two processes seldom need the same kernel at once. A game that is loading a level
# compiles for itself what builds one.
PARTS = (_practice, _poses, _loose_things, _navmesh, _routes, fight, _light)


@contextmanager
def _studio() -> Iterator[Game]:
    with closing(bare_game(Path())) as game:
        game.open(content(STUDIO))
        yield game


def _take_parts(board: Path) -> None:
    mount_content()
    event.register("numba:compile", CompileListener(lambda name: (board / name).touch()))
    for part in PARTS:
        try:
            (board / part.__name__).mkdir()
        except FileExistsError:
            continue
        part()


if __name__ == "__main__":
    _take_parts(Path(sys.argv[1]))
