"""Digests of our own source, so that nothing cached outlives the code that made it."""

import hashlib
import re
from functools import cache

from mozu.core.folders import PACKAGE

_IMPORT = re.compile(rb"^from (mozu[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _source(module: str) -> bytes:
    path = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_bytes() if path.is_file() else b""


@cache
def _imports(module: str) -> list[str]:
    """What a module imports from Mozu. A name that is no module has no source, and does no harm."""
    found = []
    for origin, names in _IMPORT.findall(_source(module)):
        found.append(origin.decode())
        if not _source(found[-1]):
            found += [f"{origin.decode()}.{name}" for name in re.findall(r"\w+", names.decode())]
    return found


@cache
def source_digest(module: str) -> str:
    """Changes whenever `module`, or anything of ours that it imports, is edited."""
    reached, waiting = {module}, [module]
    while waiting:
        new = set(_imports(waiting.pop())) - reached
        reached |= new
        waiting += new
    return hashlib.sha256(b"".join(_source(name) for name in sorted(reached))).hexdigest()[:16]
