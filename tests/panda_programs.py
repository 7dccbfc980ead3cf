"""Runs plain Panda3D programs off screen, one after another, each for so many seconds of its own time.

`python tests/panda_programs.py docs/pictures` takes the manual's pictures of examples/panda.
"""

import runpy
import sys
from pathlib import Path

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ClockObject, load_prc_file_data
from PIL import Image

EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "panda"
# For each, the seconds that it runs, and the keys that are pressed by then.
PLAYS = {
    "navmesh": (0.3, {}),
    "crowd": (4.5, {}),
    "rays": (0.6, {}),
    "controller": (3.95, {0.0: "w", 2.2: "w-up a", 3.55: "space"}),
    "shadows": (0.1, {}),
}
_FRAME = 0.05


def go_off_screen(width, height, samples=0):
    settings = "load-display p3headlessgl\nwindow-type offscreen\naudio-library-name null\nmodel-cache-dir\n"
    settings += (
        f"win-size {width} {height}\nmultisamples {samples}\nframebuffer-multisample {int(samples > 0)}"
    )
    load_prc_file_data("", settings)


def picture(base):
    """(rows, columns, 3), the top row first."""
    base.graphicsEngine.render_frame()
    shot = base.win.get_screenshot()
    return np.frombuffer(bytes(shot.get_ram_image_as("RGB")), np.uint8).reshape(-1, shot.x_size, 3)[::-1]


def play(base, seconds, keys):
    """In place of `base.run`. Nothing is drawn meanwhile."""
    base.task_mgr.remove("igLoop")
    base.clock.mode = ClockObject.M_non_real_time
    base.clock.dt = _FRAME
    for frame in range(round(seconds / _FRAME)):
        for key in keys.get(round(frame * _FRAME, 2), "").split():
            base.messenger.send(key)
        base.clock.tick()
        base.task_mgr.step()


def close(base):
    for task in base.task_mgr.getAllTasks():
        task.remove()
    base.destroy()


def run_example(name):
    """Its globals. The caller closes its `base`."""
    sys.path.insert(0, str(EXAMPLES))
    ShowBase.run = lambda base: play(base, *PLAYS[name])
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


if __name__ == "__main__":
    go_off_screen(1440, 810)
    for name in sys.argv[2:] or PLAYS:
        base = run_example(name)["base"]
        small = Image.fromarray(picture(base)).resize((720, 405), Image.Resampling.LANCZOS)
        small.save(Path(sys.argv[1]) / f"panda-{name}.webp", quality=82, method=6)
        close(base)
