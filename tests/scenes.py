"""Small levels written in metres, and a game to play them through the console."""

import contextlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np

from mozu.app.bootstrap import assemble
from mozu.app.loop import run_scripts
from mozu.core.content.files import File

ROOT = Path(__file__).resolve().parents[1]


def _units(point):
    return " ".join(f"{value * 32:.12g}" for value in point)


def brush(faces, texture="concrete", scale=0.125):
    """Each face is three points, counter-clockwise from outside. `texture` may be one name for each."""
    textures = [texture] * len(faces) if isinstance(texture, str) else texture
    lines = [
        f"( {_units(a)} ) ( {_units(c)} ) ( {_units(b)} ) {name} 0 0 0 {scale} {scale}\n"
        for (a, b, c), name in zip(faces, textures, strict=True)
    ]
    return "{\n" + "".join(lines) + "}\n"


def box_faces(low, high):
    """In the order -X, +X, -Y, +Y, -Z, +Z."""
    faces = []
    for axis in range(3):
        u, v = np.eye(3)[(axis + 1) % 3], np.eye(3)[(axis + 2) % 3]
        faces += [(low, np.add(low, v), np.add(low, u)), (high, np.add(high, u), np.add(high, v))]
    return faces


def box(low, high, texture="concrete", scale=0.125):
    return brush(box_faces(low, high), texture, scale)


def ramp(y, degrees, length=4.0, half_width=3.0):
    """Rises along +Y from the floor."""
    top = length * np.tan(np.radians(degrees))
    slope = ((0, y, 0), (1, y, 0), (0, y + length, top))
    return brush([*box_faces((-half_width, y - 1, 0), (half_width, y + length, top + 1)), slope])


def wall_between(start, end, thickness=0.5, height=3.0):
    """Its face runs from one (x, y) to the other, with the wall on the left."""
    a, b, up = np.array([*start, 0.0]), np.array([*end, 0.0]), np.array([0, 0, height])
    back = np.cross((0, 0, 1), b - a) / np.linalg.norm(b - a) * thickness
    ring = [a, b, b + back, a + back]
    sides = [(p, q, q + up) for p, q in zip(ring, ring[1:] + ring[:1], strict=True)]
    return brush([*sides, (a, b + back, b), (a + up, b + up, b + back + up)])


def room(low, high, thickness=0.25, texture="concrete"):
    """Six walls round this space."""
    walls = []
    for axis in range(3):
        for start, end in ((low[axis] - thickness, low[axis]), (high[axis], high[axis] + thickness)):
            least, most = np.subtract(low, thickness), np.add(high, thickness)
            least[axis], most[axis] = start, end
            walls.append(box(least, most, texture))
    return "".join(walls)


def entity(classname, *brushes, at=None, **keys):
    keys = {"classname": classname, **({"origin": _units(at)} if at is not None else {}), **keys}
    return "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in keys.items()) + "".join(brushes) + "}\n"


FLOOR = box((-60, -60, -1), (60, 60, 0))
START = entity("info_player_start", at=(0, 0, 0.75), angle=90)


def level_text(*brushes, entities=(), floor=FLOOR, start=START, **world_keys):
    """By default a wide floor at z = 0, with the player at the origin facing +Y."""
    return entity("worldspawn", floor, *brushes, **world_keys) + start + "".join(entities)


def write_level(folder, *brushes, name="level", **options):
    path = Path(folder) / f"{name}.map"
    path.write_text(level_text(*brushes, **options), encoding="utf-8")
    return path


class Player:
    """Plays a game in this process by typing at its console."""

    def __init__(self, level, folder, seed=1, mods=(), overrides=()):
        self.game = assemble(Path(folder), seed, mods, overrides)
        self.prepare()
        self.game.open(File.on_disk(level))

    def prepare(self):
        """For those that watch the game too."""

    @property
    def sim(self):
        return self.game.sim

    def run(self, commands, may_fail=False):
        """The JSON objects that the commands print."""
        self.game.console.has_failed = False
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.game.console.submit(commands)
            run_scripts(self.game)
        assert may_fail or not self.game.console.has_failed
        return [json.loads(line) for line in printed.getvalue().splitlines()]

    def after(self, commands=""):
        """`dump player` after the commands."""
        return self.run(f"{commands}; dump player")[-1]

    def lua(self, expression):
        """Its value, by way of `game.store`, which is left as it was."""
        self.sim.script.run(f"game.store('asked', {expression})")
        packed = self.sim.state.stored.pop("asked", None)
        return packed and msgspec.msgpack.decode(packed)

    def track(self, ticks):
        """`dump player` after each of so many ticks."""
        return self.run("wait 1; dump player;" * ticks)

    def actor(self, name):
        return next(each for each in self.run("dump actors")[0]["items"] if each["name"] == name)

    def entity(self, name, commands=""):
        """`dump entity` after the commands."""
        return self.run(f"{commands}; dump entity {name}")[-1]

    def events(self, commands="", *kinds):
        """The events since they were last read, through the commands, of these kinds."""
        items = self.run(f"{commands}; events")[-1]["items"]
        return [event for event in items if not kinds or event["kind"] in kinds]


def mozu(*arguments, folder=None, **environment):
    """Runs the real command in a process of its own, with no display unless one is given."""
    inherited = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [
        sys.executable,
        "-m",
        "mozu",
        *map(str, arguments),
        *(["--config-dir", folder] if folder else []),
    ]
    variables = {**inherited, "PYTHONPATH": str(ROOT / "src"), "ALSOFT_DRIVERS": "null", **environment}
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=variables, timeout=900)
    assert "Traceback" not in result.stderr and "Mozu has a fault" not in result.stderr, result.stderr
    result.printed = [json.loads(line) for line in result.stdout.splitlines()]
    return result


def write_mod(folder, files):
    """Each file's text is given by its path in the mod."""
    for name, text in files.items():
        (path := Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return Path(folder)
