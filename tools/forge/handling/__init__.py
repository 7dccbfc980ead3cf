"""First-person clips: for each weapon, one file that moves both the arms and the weapon's parts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from forge.handling import ak47
from forge.handling.acting import clip_of
from forge.people.skeleton import JOINTS
from mozu.core.files import File
from mozu.formats.gltf import write_glb
from mozu.formats.model import Model
from mozu.formats.models import read_model

_WEAPONS = {"ak47": ak47.handling}


def _write(weapon: str, root: Path) -> None:
    """The hands are fitted to the weapon's model, so that must have been made."""
    bearing, acts = _WEAPONS[weapon](read_model(File.on_disk(root / "models" / "weapons" / f"{weapon}.bam")))
    # In the file the weapon hangs from the root, as it does in the game.
    parts = [replace(j, parent=0 if j.parent < 0 else j.parent + len(JOINTS)) for j in bearing.joints]
    path = root / "models" / "clips" / f"{weapon}.glb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_glb(Model(joints=JOINTS + parts, clips=[clip_of(act, bearing) for act in acts])))


RECIPES: dict[str, Callable[[Path], None]] = {f"{name}_clips": partial(_write, name) for name in _WEAPONS}
