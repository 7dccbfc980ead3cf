"""Checks that every program and library in an archive is for its system, and finds the libraries it needs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lief

from downloads.steps import BuildError
from downloads.targets import LINUX, MACOS, OLDEST_GLIBC, OLDEST_MACOS, WINDOWS, Target

_MAGIC = (b"\x7fELF", b"MZ\x90\x00", b"MZx\x00", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_OF_THE_SYSTEM = {
    WINDOWS: r"api-ms-win-.*|(advapi32|bcrypt|bcryptprimitives|cabinet|cfgmgr32|comdlg32|crypt32|gdi32|imm32"
    r"|iphlpapi|kernel32|msi|msvcrt|ntdll|ole32|oleaut32|opengl32|propsys|psapi|rpcrt4|shell32|shlwapi"
    r"|setupapi|user32|userenv|version|winmm|ws2_32|wsock32)\.dll",
    LINUX: r"ld-linux-x86-64\.so\.2|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+|X11|GL|EGL|OpenGL)\.so\.\d",
    MACOS: r"/usr/lib/.*|/System/Library/.*",
}


def check_linkage(target: Target, home: Path) -> None:
    """Raises BuildError."""
    files = [path for path in home.rglob("*") if path.is_file()]
    check = {WINDOWS: _windows_faults, LINUX: _linux_faults, MACOS: _macos_faults}[target]
    names = {path.name.lower() for path in files}
    faults = []
    lief.logging.disable()
    for path in filter(_is_binary, files):
        needed: list[str] = []
        causes = list(check(path, needed))
        foreign = [name for name in needed if not re.fullmatch(_OF_THE_SYSTEM[target], name, re.IGNORECASE)]
        causes += [f"it needs {name}" for name in foreign if not _is_carried(name, names)]
        faults += [f"{path.relative_to(home)}: {cause}" for cause in causes]
    if faults:
        raise BuildError("\n".join([f"the archive for {target.name} would not run:", *faults]))


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return not path.is_symlink() and file.read(4) in _MAGIC


def _is_carried(name: str, names: set[str]) -> bool:
    return not name.startswith("/") and Path(name).name.lower() in names


def _windows_faults(path: Path, needed: list[str]) -> Iterator[str]:
    binary: Any = lief.PE.parse(str(path))
    needed += binary.libraries
    if binary.header.machine != lief.PE.Header.MACHINE_TYPES.AMD64:
        yield "it is not for x86-64"


def _linux_faults(path: Path, needed: list[str]) -> Iterator[str]:
    binary: Any = lief.ELF.parse(str(path))
    needed += binary.libraries
    if binary.header.machine_type != lief.ELF.ARCH.X86_64:
        yield "it is not for x86-64"
    for version in (
        each.name for need in binary.symbols_version_requirement for each in need.get_auxiliary_symbols()
    ):
        if (glibc := re.match(r"GLIBC_2\.(\d+)", version)) and int(glibc[1]) > OLDEST_GLIBC:
            yield f"it needs {version}"


def _macos_faults(path: Path, needed: list[str]) -> Iterator[str]:
    slices: Any = lief.MachO.parse(str(path), lief.MachO.ParserConfig.quick)
    binary = next((each for each in slices if each.header.cpu_type == lief.MachO.Header.CPU_TYPE.ARM64), None)
    if not binary:
        yield "it is not for Apple silicon"
        return
    needed += [each.name for each in binary.libraries if each.command != lief.MachO.LoadCommand.TYPE.ID_DYLIB]
    if binary.build_version and tuple(binary.build_version.minos[:2]) > tuple(
        map(int, OLDEST_MACOS.split("."))
    ):
        yield f"it needs macOS {binary.build_version.minos[0]}"
    if not binary.has_code_signature:
        yield "it has no signature, so Apple silicon will not run it"
