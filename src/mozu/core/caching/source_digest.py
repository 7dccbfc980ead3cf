"""Digests of our own source, so that nothing cached outlives the code that made it."""

import hashlib
import re
from functools import cache

from mozu.core.folders import PACKAGE

_ROOT = str(PACKAGE.parent)
_IMPORT = re.compile(rb"\nfrom (mozu[\w.]*) import (\([^)]*\)|.*)")


@cache
def _source(module: str) -> bytes:
    try:
        with open(f"{_ROOT}/{module.replace('.', '/')}.py", "rb", buffering=0) as file:
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        return b""


@cache
def _own_digest(module: str) -> bytes:
    return hashlib.sha256(_source(module)).digest()


@cache
def _imports(module: str) -> list[str]:
    """What a module imports from Mozu. A name that is no module has no source, and does no harm."""
    found = []
    for origin, names in _IMPORT.findall(b"\n" + _source(module)):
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
    return hashlib.sha256(b"".join(map(_own_digest, sorted(reached)))).hexdigest()[:16]
