"""`mozu examples`: the manual's example mods, copied out of the game to where they can be edited."""

import sys
from pathlib import Path

from mozu.core.folders import game_folder, write_atomically


def copy_examples(folder: Path) -> int:
    """Returns the exit status. A file that is there already is left as it is."""
    examples = game_folder() / "examples"
    try:
        for source in examples.rglob("*"):
            is_wanted = source.is_file() and source.suffix != ".pyc"  # pip compiles examples/panda
            if is_wanted and not (copy := folder / source.relative_to(examples)).exists():
                write_atomically(copy, source.read_bytes())
    except OSError as error:
        print(f"error: {folder} cannot be written: {error.strerror or error}", file=sys.stderr)
        return 1
    print(f"wrote {folder}; try: mozu --mod {folder / 'raiders'} --map raid", file=sys.stderr)
    return 0
