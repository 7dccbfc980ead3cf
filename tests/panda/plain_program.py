"""Run by test_programs.py. One process does all, since starting Panda3D and numba is most of the cost."""

import builtins
import gc
import logging
import os
import re
import signal
import sys
import threading
import warnings
from pathlib import Path

import numba
import numpy as np
from panda3d import core

ROOT = Path(__file__).resolve().parents[2]


def global_state():
    variables, pages = core.ConfigVariableManager.get_global_ptr(), core.ConfigPageManager.get_global_ptr()
    return {
        "PRC": [
            (each.name, each.has_local_value(), each.get_num_references()) for each in variables.variables
        ],
        "PRC pages": pages.get_num_explicit_pages(),
        "mounts": [str(each) for each in core.VirtualFileSystem.get_global_ptr().mounts],
        "model path": str(core.get_model_path()),
        "environment": (dict(os.environ), os.getcwd(), sys.path.copy(), sys.getrecursionlimit()),
        "numba": {name: repr(value) for name, value in vars(numba.config).items() if name.isupper()},
        "numpy": (np.geterr(), np.get_printoptions(), np.random.get_state()[2]),
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), gc.callbacks.copy()),
        "logging": (logging.root.level, logging.root.handlers.copy(), warnings.filters.copy()),
        "builtins": set(vars(builtins)),
        "hooks": (sys.excepthook, sys.stdout, sys.meta_path.copy(), signal.getsignal(signal.SIGINT)),
        "threads": (threading.active_count(), sys.getswitchinterval()),
    }


def test_importing_changes_nothing_and_writes_nothing():
    done = []

    def audit(event, arguments):
        is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        is_allocating = event == "ctypes.dlsym" and arguments[1] in ("sbrk", "mmap", "mallopt")
        if is_writing or is_allocating or event in ("os.mkdir", "os.remove", "os.rmdir", "socket.bind"):
            done.append((event, arguments))

    before, sys.dont_write_bytecode = global_state(), True
    sys.addaudithook(audit)
    exec("from mozu.panda import *")
    assert not done, done
    after = global_state()
    assert [name for name in before if before[name] != after[name]] == []
    ours = {name.split(".")[1] for name in sys.modules if name.startswith("mozu.")}
    assert ours == {"core", "geometry", "kinematics", "nav", "panda"}
    assert not {"mozu.core.content", "mozu.core.settings", "mozu.core.allocator", "direct"} & set(sys.modules)


def test_the_manuals_samples_run(programs):
    names = {}
    for sample in re.findall(
        r"^```python\n(.*?)^```", (ROOT / "docs/panda.md").read_text("utf-8"), re.S | re.M
    ):
        exec(sample, names)
    assert names["base"].render.get_state().get_attrib(core.ShaderAttrib) is None
    programs.close(names["base"])


def test_the_examples_play(programs):
    def play(name):
        names = programs.run_example(name)
        programs.close(names["base"])
        return names

    navmesh = play("navmesh")
    assert navmesh["mesh"].obstacles and navmesh["mesh"].path((-10, 1, 0), (6, 6, 2)).length > 24
    assert any(agent.pos.x > 0 for agent in play("crowd")["crowd"].agents[::2])
    assert abs(play("rays")["swept"].get_x() + 3.0) < 1e-3
    player = play("controller")["player"]
    assert player.pos.z > 2.5 and not player.on_ground


def test_shadows_fall_where_they_should_and_all_else_is_drawn_as_before(programs):
    names = programs.run_example("shadows")
    base, shadows, box = names["base"], names["shadows"], names["box"]
    names["scene"].stash()
    base.render.clear_fog()
    box(base, base.render, (-200, -200, -1), (400, 400, 1), (0.8, 0.6, 0.4))
    roofs = [box(base, base.render, (2, y, 12), (y, y, 1)) for y in (8, 60)]  # out of sight, or nearly
    shadows.sun.set_hpr(0, -90, 0)
    base.camera.set_pos_hpr((0, 0, 10), (0, -25, 0))

    def light_at(*points):
        shadows.update()
        picture, film, found = programs.picture(base), core.Point2(), []
        for point in points:
            assert base.camLens.project(base.cam.get_relative_point(base.render, point), film)
            row, column = np.multiply(((1 - film.y) / 2, (1 + film.x) / 2), picture.shape[:2]).astype(int)
            found.append(int(picture[row, column, 0]))
        return np.array(found)

    places = (4, 12, 0), (25, 85, 0), (-4, 12, 0), (-25, 85, 0)
    shaded = light_at(*places)
    for roof in roofs:
        roof.hide(shadows.CASTS)
    lit = light_at(*places)
    assert (shaded[:2] < lit[:2] - 50).all() and (shaded[2:] == lit[2:]).all(), (shaded, lit)
    base.render.set_shader_off(1)
    assert np.abs(light_at(*places) - lit).max() <= 3


if __name__ == "__main__":
    test_importing_changes_nothing_and_writes_nothing()
    import panda_programs

    panda_programs.go_off_screen(160, 90)
    test_the_manuals_samples_run(panda_programs)
    test_the_examples_play(panda_programs)
    test_shadows_fall_where_they_should_and_all_else_is_drawn_as_before(panda_programs)
    print("all is well")
