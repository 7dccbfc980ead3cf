"""`python -m soak.sizes`: what each kind of file costs at a usual size, and at ten times that."""

import json
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mozu.app.bootstrap import assemble
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content

Job = Callable[[], object]
_FACES = (
    "( {x} {y} -32 ) ( {x} {Y} -32 ) ( {x} {y} 0 )",
    "( {x} {y} -32 ) ( {x} {y} 0 ) ( {X} {y} -32 )",
    "( {x} {y} -32 ) ( {X} {y} -32 ) ( {x} {Y} -32 )",
    "( {X} {Y} 0 ) ( {X} {y} 0 ) ( {x} {Y} 0 )",
    "( {X} {Y} 0 ) ( {x} {Y} 0 ) ( {X} {Y} -32 )",
    "( {X} {Y} 0 ) ( {X} {Y} -32 ) ( {X} {y} 0 )",
)
_BRUSH = "{{\n" + "".join(f"{face} concrete 0 0 0 1 1\n" for face in _FACES) + "}}\n"


def _level(folder: Path, brushes: int, classname: str = "", entities: int = 0) -> File:
    """Rows of floor tiles, and an entity on each of the first."""
    corners = [(index % 30 * 64, index // 30 * 64) for index in range(brushes)]
    tiles = "".join(_BRUSH.format(x=x, y=y, X=x + 64, Y=y + 64) for x, y in corners)
    points = "".join(
        f'{{\n"classname" "{classname}"\n"origin" "{x + 32} {y + 32} 24"\n"targetname" "e{x}_{y}"\n}}\n'
        for x, y in corners[:entities]
    )
    return _written(folder / "level.map", f'{{\n"classname" "worldspawn"\n{tiles}}}\n{points}')


def _written(path: Path, text: str) -> File:
    path.write_text(text, "utf-8")
    return File.on_disk(path)


def _lines(name: str, line: str, folder: Path, count: int) -> Job:
    return partial(_check, _written(folder / name, "".join(line.format(n=n) for n in range(count))))


def _check(file: File) -> None:
    if errors := inspect(file).errors:
        raise SystemExit(errors[0])


def _brushes(folder: Path, count: int) -> Job:
    return partial(assemble(folder).open, _level(folder, count))


def _entities(folder: Path, count: int) -> Job:
    return partial(assemble(folder).open, _level(folder, count, "trigger_relay", count))


def _save(folder: Path, count: int) -> Job:
    (game := assemble(folder)).open(_level(folder, count, "npc_soldier", count))

    def save_and_load() -> None:
        game.saves.write("slot", game.saved())
        game.load("slot")

    return save_and_load


def _zip(folder: Path, count: int) -> Job:
    with zipfile.ZipFile(folder / "mod.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            archive.writestr(f"mod/textures/{number}.png", bytes(10_000))
    return partial(mount_content, [folder / "mod.zip"])


_KINDS: dict[str, tuple[int, Callable[[Path, int], Job]]] = {
    "brushes in a .map": (2000, _brushes),
    "entities in a .map": (500, _entities),
    "faces in an .obj": (10_000, partial(_lines, "a.obj", "v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 -2 -1\n")),
    "texts in a language": (1000, partial(_lines, "a.toml", '"mine.{n}" = "Some words to read."\n')),
    "lines of settings": (200, partial(_lines, "config.txt", "fov = 90  # line {n}\n")),
    "lines of Lua": (1000, partial(_lines, "a.lua", 'game.on("use", "e{n}", function() game.win() end)\n')),
    "files in a zip": (500, _zip),
    "soldiers in a save": (50, _save),
}


def _seconds(prepare: Callable[[Path, int], Job], count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        mount_content()
        job, began = prepare(Path(folder), count), time.process_time()
        job()
        return time.process_time() - began


def main() -> None:
    for name, (usual, prepare) in _KINDS.items():
        _, small, large = (
            _seconds(prepare, count) for count in (10, usual, 10 * usual)
        )  # the first warms up
        figures = {"seconds": round(small, 3), "tenfold": round(large, 3), "ratio": round(large / small, 1)}
        print(json.dumps({"name": name, "usual": usual, **figures}), flush=True)


if __name__ == "__main__":
    main()
