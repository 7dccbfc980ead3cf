"""First-person clips: for each weapon, one file that moves both the arms and the weapon's parts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from forge.handling import hand_cycled, hand_held, rifles, small_arms, support_weapons
from forge.handling.acting import clip_of
from forge.handling.grips import Fitting
from forge.people.skeleton import JOINTS
from mozu.anim.skeleton import Skeleton
from mozu.core.content.files import File
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Model
from mozu.formats.model_loader import read_model

_WEAPONS = {
    weapon.__name__: weapon
    for weapon in (
        rifles.ak47,
        rifles.m16a2,
        rifles.g36c,
        small_arms.pistol,
        small_arms.pistol_suppressed,
        small_arms.uzi,
        hand_cycled.sniper,
        hand_cycled.shotgun,
        support_weapons.lmg,
        support_weapons.rocket,
        hand_held.club,
        hand_held.grenade,
        hand_held.smoke,
        hand_held.flashbang,
        hand_held.stone,
        hand_held.binoculars,
        hand_held.flare,
        hand_held.claymore,
        hand_held.mine,
    )
}


def _write(weapon: str, root: Path) -> None:
    """The hands are fitted to the weapon's model, so that must have been made."""
    model = read_model(File.on_disk(root / "models" / "weapons" / f"{weapon}.bam"))
    bearing, acts = _WEAPONS[weapon](Fitting(model))
    clips = [clip_of(act, bearing, Skeleton(model.joints)) for act in acts]
    # The weapon hangs from the root, as in the game. Its foregrip is noted for models that borrow the clips.
    parts = [
        replace(part, parent=part.parent + len(JOINTS) if part.parent >= 0 else 0) for part in model.joints
    ]
    foregrip = [replace(marker, joint=-1) for marker in model.markers if marker.name == "grip_left"]
    path = root / "models" / "clips" / f"{weapon}.glb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_glb(Model(joints=JOINTS + parts, markers=foregrip, clips=clips)))


RECIPES: dict[str, Callable[[Path], None]] = {f"{name}_clips": partial(_write, name) for name in _WEAPONS}
