"""Python from conda-forge, with the game's libraries from PyPI.

Packages are copied as they come. An installer would write its own paths into them, which ties them to one
place and breaks their signatures on macOS.
"""

import hashlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

from downloads import licences
from downloads.steps import compile_bytecode, emptied, remove, run, step
from downloads.targets import LINUX, OLDEST_GLIBC, OLDEST_MACOS, PYTHON, PYTHON_RELEASE, ROOT, WINDOWS, Target

# Installers, terminals, Tk and databases; and what the system has itself, or its graphics driver needs newer.
_UNWANTED_PACKAGES = {
    *("pip", "setuptools", "wheel", "packaging", "ld_impl_linux-64", "zstd", "ca-certificates", "tzdata"),
    *("tk", "readline", "ncurses", "libsqlite", "libnsl", "libxcrypt"),
    *("libgcc", "libgomp", "_openmp_mutex", "ucrt", "vc", "vcomp14"),
}
_UNWANTED_IN_PYTHON = (
    *("info", "include", "share", "compiler_compat", "etc", "ssl", "Library", "Scripts", "Tools", "libs"),
    *("lib/pkgconfig", "lib/cmake", "lib/engines-*", "lib/libpython*", "lib/*.a", "lib/python3.1"),
    *("*.pdb", "pythonw.exe", "concrt140.dll", "vcamp140.dll", "vccorlib140.dll", "**/__pycache__"),
)
_UNWANTED_MODULES = (
    *("test", "idlelib", "lib2to3", "ensurepip", "venv", "pydoc_data", "config-*", "_test*", "_ctypes_test*"),
    *("tkinter", "_tkinter.*", "turtle*", "sqlite3", "_sqlite3.*", "curses", "_curses*", "readline.*"),
    *("nis.*", "_crypt.*", "xx*", "*.ico", "*.orig"),
)
_UNUSED_PARTS_OF_PANDA = ("p3assimp", "p3ffmpeg")  # its configuration names these
_UNWANTED_IN_WHEELS = (
    *("bin", "**/tests", "**/*.pyi", "**/*.a", "**/*.lib", "numpy/f2py", "numpy/_core/include"),
    *("lupa/lua5[1-4].*", "lupa/luajit*", "PIL/_imagingtk.*", "deploy_libs", "pandac", "panda3d/models"),
    *(f"panda3d/*{part}*" for part in (*_UNUSED_PARTS_OF_PANDA, "fmod", "[Rr]ocket", "opencv", "vision")),
    *(f"panda3d/*{part}*" for part in ("vrpn", "pandaode", "dx9", "D3D9")),
    *(f"panda3d/{name}" for name in ("ode.*", "av*.dll", "sw*.dll", "api-ms-*")),
    *("numba/np/ufunc/tbbpool.*", "numba/np/ufunc/omppool.*"),
    "panda3d/libCg.dylib",  # only for Intel's Macs
    "panda3d/MSVCP140.dll",  # it would be loaded in place of Python's, and is too old for LLVM
)
_PANDA_TOOLS = re.compile(r"__init__\.py|pview(\.exe)?|libp3framework\..*")


def runtime(target: Target, work: Path) -> Path:
    """A folder with python/ and licences/, which is made again only if its recipe has changed."""
    folder = work / "runtimes" / target.name
    recipe = [ROOT / "requirements.txt", *Path(__file__).parent.glob("*.py")]
    recipe = sorted(
        path for path in recipe if path.stem in ("requirements", "runtime", "targets", "licences")
    )
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in recipe)).hexdigest()
    receipt = folder.with_suffix(f".{digest[:16]}")  # written last
    if receipt.exists() and folder.exists():
        return folder
    compiler = (folder if target is LINUX else runtime(LINUX, work)) / LINUX.interpreter
    with step(f"{target.name}: Python and the libraries"):
        remove(folder.parent, [f"{target.name}.*"])
        packages = _add_python(target, emptied(folder), work / "conda")
        _add_wheels(target, folder / target.site_packages, work / "pip")
        licences.gather(packages, folder / target.site_packages, folder / "licences")
        _trim_wheels(folder / target.site_packages)
        compile_bytecode(compiler, folder / target.library, is_checked=False)
        receipt.touch()
    return folder


def _add_python(target: Target, folder: Path, store: Path) -> list[Path]:
    """Gives the packages that went into it."""
    python, packages = folder / "python", _download_python(target, store)
    for package in packages:
        shutil.copytree(package, python, symlinks=True, dirs_exist_ok=True, ignore=lambda *_: ["__pycache__"])
    if target is WINDOWS:  # beside the modules that need them, or only an activated environment finds them
        for library in python.glob("Library/bin/*.dll"):
            if not (python / library.name).exists():
                library.rename(python / "DLLs" / library.name)
    remove(python, _UNWANTED_IN_PYTHON)
    for place in (folder / target.library, folder / target.library / "lib-dynload", python / "DLLs"):
        remove(place, _UNWANTED_MODULES)
    remove(python, [f"bin/{each.name}" for each in python.glob("bin/*") if each.name != f"python{PYTHON}"])
    return packages


def _download_python(target: Target, store: Path) -> list[Path]:
    """Where each package lies unpacked."""
    oldest = {"CONDA_OVERRIDE_OSX": OLDEST_MACOS, "CONDA_OVERRIDE_GLIBC": f"2.{OLDEST_GLIBC}"}
    plan = run(
        *(
            "micromamba",
            "create",
            "--yes",
            "--json",
            "--download-only",
            "--root-prefix",
            store,
            "--name",
            "unused",
        ),
        *("--override-channels", "--channel", "conda-forge", "--platform", target.conda_platform),
        f"python={PYTHON_RELEASE}",
        env=os.environ | oldest | {"CONDA_PKGS_DIRS": str(store / target.name)},
    )
    unpacked = {
        index.parents[1].name: index.parents[1] for index in store.glob(f"{target.name}/**/info/index.json")
    }
    return [
        unpacked[f"{package['name']}-{package['version']}-{package['build']}"]
        for package in json.loads(plan)["actions"]["LINK"]
        if package["name"] not in _UNWANTED_PACKAGES
    ]


def _add_wheels(target: Target, site_packages: Path, store: Path) -> None:
    run(
        *(sys.executable, "-I", "-m", "pip", "install", "--no-compile", "--only-binary", ":all:"),
        *("--cache-dir", store, "--target", site_packages, "--python-version", PYTHON),
        *(f"--platform={platform}" for platform in target.wheel_platforms),
        *("--requirement", ROOT / "requirements.txt"),
    )


def _trim_wheels(site_packages: Path) -> None:
    remove(site_packages, _UNWANTED_IN_WHEELS)
    for tool in (site_packages / "panda3d_tools").iterdir():
        if not _PANDA_TOOLS.fullmatch(tool.name):
            tool.unlink()
    plugins = site_packages / "panda3d/etc/Confauto.prc"
    lines = plugins.read_text().splitlines(keepends=True)
    plugins.write_text("".join(line for line in lines if not line.rstrip().endswith(_UNUSED_PARTS_OF_PANDA)))
