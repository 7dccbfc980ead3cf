"""What a player double-clicks on each system, and its twin for a terminal."""

import json
import os
import plistlib
import re
import shlex
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from downloads.launcher.diagnosis import read_texts
from downloads.launcher.manifest import write_manifest
from downloads.steps import run
from downloads.targets import LINUX, MACOS, OLDEST_MACOS, PYTHON, ROOT, WINDOWS, Target
from mozu import __version__

_NATIVE = Path(__file__).with_name("native")
_MINGW_LICENCE = Path("/usr/share/doc/mingw-w64-common/copyright")  # its start-up code is in each program
_LANGUAGES = {"EN": "en-US", "JA": "ja-JP"}


def add_launchers(target: Target, top: Path) -> None:
    home = top / target.home
    (home / "bin").mkdir()
    {WINDOWS: _for_windows, MACOS: _for_macos, LINUX: _for_linux}[target](home)
    notes = (read_texts(ROOT, code)[f"launch.readme.{target.name}"] for code in _LANGUAGES.values())
    (top / "README.txt").write_text(f"Mozu {__version__}\n\n" + "\n\n".join(notes) + "\n", "utf-8")
    write_manifest(home)


def icon() -> Image.Image:
    """The menu's emblem on a dark tile, with the margin that icons have on macOS."""
    tile = Image.new("RGBA", (2048, 2048))
    ImageDraw.Draw(tile).rounded_rectangle((160, 160, 1887, 1887), 390, "#1c222b")
    with Image.open(ROOT / "textures/menu/emblem.png") as emblem:
        tile.alpha_composite(
            emblem.convert("RGBA").resize((1640, 1640), Image.Resampling.LANCZOS), (164, 172)
        )
    return tile.reduce(2)


def _texts() -> dict[str, str]:
    """What a launcher says when there is no Python to say it."""
    return {
        f"{name.upper()}_{suffix}": read_texts(ROOT, code)[f"launch.{name}"].replace("{detail}", "").strip()
        for name in ("incomplete", "no_python")
        for suffix, code in _LANGUAGES.items()
    }


def _for_windows(home: Path) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        numbers = ",".join([*re.findall(r"\d+", __version__)[:3], "0"])
        defines = {name: f"L{json.dumps(text)}" for name, text in _texts().items()}
        defines |= {"VERSION": json.dumps(__version__), "VERSION_NUMBERS": numbers}
        (folder / "texts.h").write_text(
            "".join(f"#define {name} {value}\n" for name, value in defines.items())
        )
        icon().crop((64, 64, 960, 960)).save(folder / "mozu.ico")
        resources = folder / "resources.o"
        run("x86_64-w64-mingw32-windres", "-I", folder, "-I", _NATIVE, _NATIVE / "mozu.rc", resources)
        compiler = (
            "x86_64-w64-mingw32-gcc",
            "-Os",
            "-s",
            "-Wall",
            "-Wextra",
            "-municode",
            "-I",
            folder,
            resources,
        )
        launcher, library = _NATIVE / "launcher.c", home / f"python/python{PYTHON.replace('.', '')}.dll"
        run(*compiler, launcher, "-lshlwapi", "-mwindows", "-o", home / "Mozu.exe")
        run(*compiler, launcher, "-lshlwapi", "-DTERMINAL", "-o", home / "bin/mozu.exe")
        run(*compiler, _NATIVE / "python.c", library, "-o", home / "python/mozu-python.exe")
        shutil.copyfile(folder / "mozu.ico", home / WINDOWS.site_packages / "panda3d/etc/mozu.ico")
    _configure_panda(WINDOWS, home, "icon-filename $THIS_PRC_DIR/mozu.ico")
    if _MINGW_LICENCE.exists():
        shutil.copyfile(_MINGW_LICENCE, home / "licences/mingw-w64.txt")


def _for_linux(home: Path) -> None:
    write_script(home / "Mozu", home, LINUX.interpreter, "window")
    write_script(home / "bin/mozu", home, LINUX.interpreter, "terminal")
    for name in ("Mozu.desktop", "add-to-menu"):
        Path(shutil.copyfile(_NATIVE / name, home / name)).chmod(0o755)
    icon().reduce(2).save(home / "mozu.png")
    _configure_panda(LINUX, home, "x-wm-class Mozu\nx-wm-class-name mozu")  # as the desktop entry expects


def _for_macos(home: Path) -> None:
    """A process belongs to the application whose MacOS/ it was started from, hence the link."""
    (programs := home.parent / "MacOS").mkdir()
    (programs / "mozu-python").symlink_to(os.path.relpath(home / MACOS.interpreter, programs))
    write_script(programs / "Mozu", home, "../MacOS/mozu-python", "window")
    write_script(home / "bin/mozu", home, MACOS.interpreter, "terminal")
    icon().save(home / "Mozu.icns")
    (home.parent / "Info.plist").write_bytes(plistlib.dumps(bundle_description()))


def bundle_description() -> dict[str, object]:
    return {
        "CFBundleName": "Mozu",
        "CFBundleIdentifier": "org.mozu-game.mozu",
        "CFBundlePackageType": "APPL",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleExecutable": "Mozu",
        "CFBundleIconFile": "Mozu.icns",
        "CFBundleVersion": __version__,
        "CFBundleShortVersionString": __version__,
        "LSApplicationCategoryType": "public.app-category.action-games",
        "LSMinimumSystemVersion": OLDEST_MACOS,
        # A script has no architecture, so without these macOS would ask for Rosetta.
        "LSArchitecturePriority": ["arm64"],
        "LSRequiresNativeExecution": True,
        "LSUIElement": True,  # the launcher stays out of the Dock; Panda3D puts the game's process there
        "NSLocalNetworkUsageDescription": "To play with others on your network.",
    }


def write_script(path: Path, home: Path, python: str, place: str) -> None:
    """`python` is relative to `home`, and `place` is `window` or `terminal`."""
    blanks = _texts() | {"HOME": os.path.relpath(home, path.parent), "PYTHON": python, "PLACE": place}
    template = (_NATIVE / "launcher.sh").read_text("utf-8")
    path.write_text(re.sub(r"@([A-Z_]+)@", lambda blank: shlex.quote(blanks[blank[1]]), template), "utf-8")
    path.chmod(0o755)


def _configure_panda(target: Target, home: Path, lines: str) -> None:
    (home / target.site_packages / "panda3d/etc/mozu.prc").write_text(f"{lines}\n")
