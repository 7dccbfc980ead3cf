"""The clips that every person shares, written to models/clips."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.motion.bearings import bearing_clips
from forge.motion.deaths import death_clips
from forge.motion.fighting import fighting_clips
from forge.motion.gaits import gait_clips
from forge.motion.gestures import gesture_clips
from forge.motion.holds import binoculars_clips, hold_clips
from forge.motion.leaping import leaping_clips
from forge.motion.lying import lying_clips
from forge.motion.maneuvers import maneuver_clips
from forge.motion.reloading import RIFLE_JOINTS, reloading_clips, rifle_part_clips
from forge.motion.standing import standing_clips
from forge.motion.tumbles import tumble_clips
from forge.people.skeleton import JOINTS, SHIELD_JOINT
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Clip, Joint, Model

_FILES: dict[str, tuple[list[Joint], Callable[[], list[Clip]]]] = {
    "standing": (JOINTS, standing_clips),
    "gaits": (JOINTS, gait_clips),
    "leaping": (JOINTS, leaping_clips),
    "fighting": (JOINTS, fighting_clips),
    "reloading": (JOINTS, reloading_clips),
    "holds": (JOINTS, hold_clips),
    "looking": (JOINTS, binoculars_clips),
    "deaths": (JOINTS, lambda: death_clips() + tumble_clips()),
    "gestures": (JOINTS, gesture_clips),
    "bearings": ([*JOINTS, SHIELD_JOINT], bearing_clips),
    "maneuvers": (JOINTS, maneuver_clips),
    "lying": (JOINTS, lying_clips),
    "rifle_parts": (RIFLE_JOINTS, rifle_part_clips),
}


def _write(name: str, root: Path) -> None:
    joints, clips = _FILES[name]
    path = root / "models" / "clips" / f"{name}.glb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_glb(Model(joints=joints, clips=clips())))


RECIPES: dict[str, Callable[[Path], None]] = {name: partial(_write, name) for name in _FILES}
