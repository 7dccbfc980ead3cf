"""Every licence that comes with an archive's parts, and an index of them."""

import json
import re
import shutil
from importlib.metadata import Distribution, distributions
from pathlib import Path

from downloads.steps import BuildError

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bOFL\b", re.IGNORECASE)
_HEADING = """Mozu's own licence is in Mozu.txt. Each other part of this download has a folder here.
The libraries are separate files under python/, unchanged, and can be replaced. Their sources are at the
addresses below.

"""
# Its wheel has no word of these.
_WITHIN_PANDA = """
Panda3D's libraries hold other people's too, whose sources and licences are at
https://github.com/rdb/panda3d-thirdparty. Among them are OpenAL Soft (LGPL 2), FreeType (FreeType Licence),
HarfBuzz (MIT), libpng, libtiff, OpenEXR, zlib, Bullet, Ogg, Vorbis and Opus (BSD or alike), Eigen (MPL 2.0),
OpenSSL, and NVIDIA's Cg runtime (NVIDIA's own). This software is based in part on the work of the
Independent JPEG Group and of the FreeType Team.
"""


def gather(packages: list[Path], site_packages: Path, folder: Path) -> None:
    """From conda's unpacked `packages` and the installed wheels. Raises BuildError if one has none."""
    rows = [_of_package(package, folder) for package in packages]
    rows += [_of_wheel(wheel, folder) for wheel in distributions(path=[str(site_packages)])]
    index = "".join(f"{name}: {kind}\n    {home}\n" for name, kind, home in sorted(rows))
    (folder / "README.txt").write_text(_HEADING + index + _WITHIN_PANDA, "utf-8")


def _of_package(package: Path, folder: Path) -> tuple[str, str, str]:
    index, about = (
        json.loads((package / f"info/{name}.json").read_text("utf-8")) for name in ("index", "about")
    )
    name = f"{index['name']}-{index['version']}"
    if not (package / "info/licenses").is_dir():
        raise BuildError(f"conda-forge's {name} comes with no licence")
    shutil.copytree(package / "info/licenses", folder / name)
    return name, index["license"], about.get("home", "")


def _of_wheel(wheel: Distribution, folder: Path) -> tuple[str, str, str]:
    name = f"{wheel.name.lower()}-{wheel.version}"
    files = [
        file
        for file in wheel.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    if not files:
        raise BuildError(f"the wheel of {name} comes with no licence")
    for file in files:  # flat, as Windows' own unpacker stops at paths of 260 letters
        flat = "-".join(part for part in file.parts[1:] if part != "licenses")
        (folder / name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(file.locate()), folder / name / flat)
    stated = wheel.metadata.get_all("License-Expression") or wheel.metadata.get_all("License") or [""]
    kind = stated[0] if 0 < len(stated[0]) < 80 else "see its folder"
    homes = wheel.metadata.get_all("Project-URL") or wheel.metadata.get_all("Home-page") or []
    return name, kind, "\n    ".join(homes) or f"pip download {wheel.name}=={wheel.version}"
