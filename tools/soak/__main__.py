"""`python -m soak [LEVEL...]`: prints one JSON object for each level, and fails if any has a fault."""

import argparse
import json
import os
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m soak", description="Play levels at random, and look for faults."
    )
    parser.add_argument(
        "levels", nargs="*", metavar="LEVEL", help="a name or a file; by default, every level"
    )
    parser.add_argument("--minutes", type=float, default=60.0, help="of game time on each (60)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same play")
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # numba reads it as it is imported
    from mozu.core.content.mounts import mount_content
    from mozu.level.level import find_level, level_names
    from soak.runner import soak

    mount_content()
    has_faults = False
    for name in options.levels or level_names():
        with tempfile.TemporaryDirectory() as folder:
            result = soak(find_level(name), Path(folder), options.seed, options.minutes)
        print(json.dumps({"level": name, **asdict(result)}), flush=True)
        has_faults |= bool(result.faults)
    return int(has_faults)


sys.exit(main())
