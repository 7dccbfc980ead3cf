"""The systems that get an archive, and where things lie in each."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON = "3.12"
PYTHON_RELEASE = f"{PYTHON}.13"
PROCESSOR = "x86-64-v2"  # NumPy needs as much: SSE4.2 and POPCNT
OLDEST_MACOS = "12.3"
OLDEST_GLIBC = 28  # 2.28


@dataclass(frozen=True)
class Target:
    name: str
    architecture: str
    suffix: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    home: str = "."  # in the archive's one folder, that which holds python/, game/ and licences/
    library: str = f"python/lib/python{PYTHON}"
    interpreter: str = f"python/bin/python{PYTHON}"
    has_kernels: bool = True  # only a system itself, or Wine, can compile them

    @property
    def site_packages(self) -> str:
        return f"{self.library}/site-packages"


WINDOWS = Target(
    "windows",
    "x86_64",
    ".zip",
    "win-64",
    ("win_amd64",),
    library="python/Lib",
    interpreter="python/python.exe",
)
LINUX = Target(
    "linux",
    "x86_64",
    ".tar.gz",
    "linux-64",
    (*(f"manylinux_2_{minor}_x86_64" for minor in range(OLDEST_GLIBC, 16, -1)), "manylinux2014_x86_64"),
)
MACOS = Target(
    "macos",
    "arm64",
    ".tar.gz",
    "osx-arm64",
    (f"macosx_{OLDEST_MACOS.split('.')[0]}_0_arm64",),
    home="Mozu.app/Contents/Resources",
    has_kernels=False,
)
TARGETS = {target.name: target for target in (WINDOWS, LINUX, MACOS)}
