"""Compiles kernels with no play, for the types that another cache has. It runs in an archive's Python.

python -m downloads.kernels read CACHE PLAN    notes in PLAN the types that CACHE has today's kernels for
python -m downloads.kernels compile PLAN I N   compiles the Ith of N shares of them
python -m downloads.kernels ship PLAN FOLDER   copies them to FOLDER, and names those that have no types
"""

import pickle
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from mozu.core.caching.source_digest import source_digest
from mozu.core.folders import PACKAGE, cache_folder
from mozu.core.jit.kernel import KERNELS
from mozu.core.jit.kernel_cache import kernel_folder, read_kernel

_WARM_UP = "mozu.app.jit_warmup"  # in whose folder is the list of the kernels that a start loads
_NOT_FOR_PLAY = ("mozu.bench", "mozu.panda", "mozu.nav.crowd", "mozu.nav.erosion")


class Plan(NamedTuple):
    signatures: dict[str, list[Any]]  # by module and kernel
    listing: bytes  # of a fight's kernels, whose files have the same names on every system


def _all_kernels() -> dict[str, Any]:
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        if re.search(rb"jit\.kernel import", path.read_bytes()) and not module.startswith(_NOT_FOR_PLAY):
            import_module(module)
    return {f"{each.__module__}.{each.__name__}": each for each in KERNELS}


def read(cache: str, plan: str) -> None:
    def files(module: str, pattern: str) -> list[Path]:
        return sorted(Path(cache).glob(f"kernels/*/{module}/{source_digest(module)}*/{pattern}"))

    signatures = {}
    for name, kernel in _all_kernels().items():
        distinct = {file.name: file for file in files(kernel.__module__, f"{kernel.__name__}.*")}
        signatures[name] = [tuple(found[-1].args) for found in map(read_kernel, distinct.values()) if found]
    listings = [file.read_bytes() for file in files(_WARM_UP, "kernels")]
    Path(plan).write_bytes(pickle.dumps(tuple(Plan(signatures, b"".join(listings[:1])))))


def compile_share(plan: str, share: str, shares: str) -> None:
    kernels, signatures = _all_kernels(), _planned(plan).signatures
    for name in list(signatures)[int(share) :: int(shares)]:
        for signature in signatures[name]:
            kernels[name].compile(signature)


def ship(plan: str, folder: str) -> None:
    def place(module: str) -> Path:
        return Path(folder) / kernel_folder(module).relative_to(cache_folder())

    kernels, planned = _all_kernels(), _planned(plan)
    for module in {each.__module__ for each in kernels.values()}:
        if kernel_folder(module).exists():
            shutil.copytree(kernel_folder(module), place(module), copy_function=shutil.copyfile)
    place(_WARM_UP).mkdir(parents=True)
    (place(_WARM_UP) / "kernels").write_bytes(planned.listing)
    print(*(name for name in kernels if not planned.signatures[name]))


def _planned(plan: str) -> Plan:
    return Plan(*pickle.loads(Path(plan).read_bytes()))


if __name__ == "__main__":
    jobs: dict[str, Any] = {"read": read, "compile": compile_share, "ship": ship}
    jobs[sys.argv[1]](*sys.argv[2:])
