"""The list of an archive's files, by which one that was only partly unpacked is known."""

from pathlib import Path

MANIFEST = "unpacked.txt"


def write_manifest(home: Path) -> None:
    needed = (path for path in home.rglob("*") if path.suffix != ".pyc" and path != home / MANIFEST)
    files = sorted(path for path in needed if path.is_file())
    lines = (f"{path.stat().st_size} {path.relative_to(home).as_posix()}\n" for path in files)
    (home / MANIFEST).write_text("".join(lines), "utf-8")


def first_missing(home: Path) -> str:
    """A file that is gone or empty, or a program that is cut short; the others may have been edited."""
    for line in (home / MANIFEST).read_text("utf-8", "replace").splitlines():
        size, _, name = line.partition(" ")
        found = path.stat().st_size if (path := home / name).is_file() else -1
        if str(found) != size and (found <= 0 or name.startswith("python/")):
            return name
    return ""
