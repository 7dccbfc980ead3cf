"""Wine, made as like a bare Windows 10 as it can be. Its gaps are filled here, and never in the game.

It needs Debian's `wine`, `wine64` and `gcc-mingw-w64-x86-64`, and micromamba.
"""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

PREFIX = Path(__file__).resolve().parents[2] / "build" / "wine"
USER = "山田 太郎"  # so that his settings, his cache and his temporary files all lie in an awkward path
_SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
_RECEIPT = PREFIX / "mozu-receipt"  # written last, so an interrupted set-up leaves none
_OVERRIDES = (
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",  # no offers to install, shortcuts or debugger
    "_wmi.pyd=d",  # Python does without this, which calls what Wine 8 lacks
    "ucrtbase=n,b",  # Microsoft's C library: Wine's lacks functions that NumPy needs
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140,concrt140=n",  # Windows has none
)
# Rust's libraries take their random numbers from here.
_BCRYPT_PRIMITIVES = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def wine_command(program: Path | str, *arguments: Path | str) -> list[str]:
    """Paths among the arguments are written as Windows has them."""
    return ["wine", str(program), *(windows_path(a) if isinstance(a, Path) else a for a in arguments)]


def wine_environment() -> dict[str, str]:
    """For `wine_command`. The first call makes the prefix."""
    _make_prefix()
    return _environment()


def windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:/", *path.absolute().parts[1:]))


def stop_wine() -> None:
    """Ends the programs of this prefix, and of no other."""
    for option in ("--kill", "--wait"):
        subprocess.run(["wineserver", option], env=_environment(), check=False)


def _environment() -> dict[str, str]:
    """Wine hands all variables on, so those that would steer Python or the game are left out."""
    ours = ("PYTHON", "NUMBA_", "MOZU_", "WINE", "LANG", "LC_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "WINEPREFIX": str(PREFIX),
        "USER": USER,
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        "LC_ALL": "C.UTF-8",  # an English Windows, whose code page has no Japanese
    }


@cache
def _make_prefix() -> None:
    recipe = Path(__file__).read_bytes()
    if _RECEIPT.exists() and _RECEIPT.read_bytes() == recipe:
        return
    shutil.rmtree(PREFIX, ignore_errors=True)
    PREFIX.mkdir(parents=True, exist_ok=True)
    for command in (["wine", "winecfg", "-v", "win10"], ["wineserver", "--wait"]):
        subprocess.run(command, env=_environment() | {"DISPLAY": ""}, check=True)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (exports := folder / "exports.def").write_text(_BCRYPT_PRIMITIVES)
        link = ["x86_64-w64-mingw32-gcc", "-shared", "-nostdlib", "-Wl,--entry=0"]
        subprocess.run([*link, exports, "-o", _SYSTEM / "bcryptprimitives.dll"], check=True)
        install = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
        subprocess.run([*install, "--prefix", folder / "ucrt", "ucrt"], check=True)
        shutil.copyfile(folder / "ucrt" / "ucrtbase.dll", _SYSTEM / "ucrtbase.dll")
    _RECEIPT.write_bytes(recipe)
