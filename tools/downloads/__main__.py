"""`tools/archives [SYSTEM...]`"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from downloads.launchers import add_launchers
from downloads.linkage import check_linkage
from downloads.packing import pack
from downloads.prebuilt import Prebuilder
from downloads.staging import stage, stage_game
from downloads.steps import BuildError, step
from downloads.targets import LINUX, ROOT, TARGETS, Target
from mozu import __version__


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "tools/archives", description="Builds the archives that players download."
    )
    add = parser.add_argument
    add("systems", nargs="*", metavar="SYSTEM", help=f"{', '.join(TARGETS)}; all by default")
    add("--into", type=Path, default=ROOT / "dist", metavar="DIR", help="where the archives go")
    add(
        "--work",
        type=Path,
        default=ROOT / "build/archives",
        metavar="DIR",
        help="for what a later run reuses",
    )
    add(
        "--borrow",
        type=Path,
        metavar="DIR",
        help="a cache of the game's, whose levels need no building again",
    )
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="how many compile or pack at once")
    add("--stage", action="store_true", help="only lay out the folders, with nothing compiled or packed")
    options = parser.parse_args()
    if unknown := set(options.systems) - set(TARGETS):
        parser.error(
            f"there is no archive for {', '.join(sorted(unknown))}; choose from {', '.join(TARGETS)}"
        )
    if options.borrow and not (options.borrow / "built").is_dir():
        parser.error(f"{options.borrow} is no cache of the game's: it has no folder built/")
    if options.jobs < 1:
        parser.error("--jobs takes 1 or more")
    return options


def main() -> None:
    options = _options()
    work, targets = (
        options.work.resolve(),
        [TARGETS[name] for name in TARGETS if name in (options.systems or TARGETS)],
    )
    game = stage_game(work)
    tops: dict[Target, Path] = {}
    for target in dict.fromkeys([LINUX, *targets]):  # in Linux's, what they all share is built
        tops[target] = top = stage(target, game, work)
        with step(f"{target.name}: launchers, and checking every program and library"):
            add_launchers(target, top)
            check_linkage(target, top / target.home)
    if options.stage:
        print(*(tops[target] for target in targets), sep="\n")
        return
    prebuilder = Prebuilder(work, options.jobs)
    prebuilder.rehearse(tops[LINUX], options.borrow and options.borrow.resolve())
    for target in targets:
        prebuilder.fill(target, tops[target] / target.home)

    def packed(target: Target) -> Path:
        archive = options.into / f"mozu-{__version__}-{target.name}-{target.architecture}{target.suffix}"
        pack(tops[target], tops[target] / target.home, archive)
        return archive

    with step("packing"), ThreadPoolExecutor(options.jobs) as pool:
        archives = list(pool.map(packed, targets))
    for archive in archives:
        print(f"{archive} ({archive.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(f"error: {error}")
