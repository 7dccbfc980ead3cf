"""Starting one of our own modules in a process of its own."""

import os
import subprocess
import sys
from typing import Any

from mozu.core.folders import PACKAGE


def start_module(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """From this copy of the game, whatever the current folder holds. The options are Popen's."""
    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
        **options,
    )
