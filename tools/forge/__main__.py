"""`PYTHONPATH=tools python -m forge [NAME...]`: rebuilds assets, or whole families of them."""

import argparse
import importlib
import pkgutil
import time
from collections.abc import Callable
from pathlib import Path

FORGE = Path(__file__).resolve().parent
BUILT_LAST = ("handling",)  # they read what other families have written

Recipes = dict[str, Callable[[Path], None]]


def find_families() -> dict[str, Recipes]:
    """Every package beside this file, or in missions/, that has `RECIPES`."""
    packages = [
        found.name
        for folder, prefix in ((FORGE, ""), (FORGE / "missions", "missions."))
        for found in pkgutil.iter_modules([str(folder)], prefix)
        if found.ispkg
    ]
    packages.sort(key=lambda name: name in BUILT_LAST)
    families = {name: getattr(importlib.import_module(f"forge.{name}"), "RECIPES", {}) for name in packages}
    return {name: recipes for name, recipes in families.items() if recipes}


def main() -> None:
    parser = argparse.ArgumentParser(prog="forge", description="Rebuilds the assets that the game ships.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="an asset or a family; all by default")
    parser.add_argument("--list", action="store_true", help="name the assets and build nothing")
    parser.add_argument("--into", type=Path, default=FORGE.parents[1], help="write here, not in the checkout")
    arguments = parser.parse_args()

    families = find_families()
    if unknown := set(arguments.names).difference(families, *families.values()):
        parser.error(f"no recipe makes {', '.join(sorted(unknown))}; --list names them all")
    for family, recipes in families.items():
        chosen = [name for name in recipes if not arguments.names or {family, name} & set(arguments.names)]
        for name in chosen:
            if arguments.list:
                print(family, name)
                continue
            started = time.perf_counter()
            recipes[name](arguments.into.resolve())
            print(f"{family} {name}: {time.perf_counter() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
