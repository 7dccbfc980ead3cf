"""`tools/archives [SYSTEM...]`"""

import argparse
import sys
from pathlib import Path

from downloads.staging import stage, stage_game
from downloads.steps import BuildError
from downloads.targets import ROOT, TARGETS


def main() -> None:
    parser = argparse.ArgumentParser(
        "tools/archives", description="Builds the archives that players download."
    )
    add = parser.add_argument
    add("systems", nargs="*", metavar="SYSTEM", help=f"{', '.join(TARGETS)}; all by default")
    add(
        "--work",
        type=Path,
        default=ROOT / "build/archives",
        metavar="DIR",
        help="for what a later run reuses",
    )
    add("--stage", action="store_true", help="only lay the folders out there, with nothing compiled")
    options = parser.parse_args()
    if unknown := set(options.systems) - set(TARGETS):
        parser.error(
            f"there is no archive for {', '.join(sorted(unknown))}; choose from {', '.join(TARGETS)}"
        )
    work = options.work.resolve()
    game = stage_game(work)
    for name in options.systems or TARGETS:
        print(stage(TARGETS[name], game, work))


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(f"error: {error}")
