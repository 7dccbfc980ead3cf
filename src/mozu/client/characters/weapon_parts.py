"""The bolts and magazines of the weapons that people hold."""

import math

from mozu.anim.pose_batch import PoseBatch
from mozu.anim.rig import Rig
from mozu.client.characters.model import CharacterNode, WeaponParts
from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.lod import LodView
from mozu.sim.clock import TICK
from mozu.sim.state.game import Creature

_BOLT = 0.04  # metres; a shot moves nothing as wide, so it is not seen where a pixel is


def move_parts(
    characters: list[CharacterNode], creatures: list[Creature], between_ticks: float, view: LodView
) -> None:
    """A weapon's clips are additive, so that they fit one whose parts rest elsewhere."""
    batches: dict[WeaponParts, tuple[PoseBatch, list[InstanceRow]]] = {}
    for character, creature in zip(characters, creatures, strict=True):
        anim = creature.anim
        if not ((anim.jolts or anim.gesture.playbacks or character.are_parts_moved) and character.weapon):
            continue
        is_far = math.dist(anim.place, view.eye) * view.pixel > _BOLT
        if is_far and not (anim.gesture.playbacks or character.are_parts_moved):
            continue
        parts = character.parts
        playing = _playing(creature, parts.rig, (1.0 - between_ticks) * TICK)
        if len(parts.rig.skeleton) and (playing or character.are_parts_moved):
            rows, weapons = batches.get(parts) or batches.setdefault(parts, (PoseBatch(parts.rig), []))
            rows.begin()
            weapons.append(character.weapon)
            for clip, seconds in playing:
                rows.overlay(clip, seconds)
        character.are_parts_moved = bool(playing)
    for rows, weapons in batches.values():
        for weapon, skin in zip(weapons, rows.rig.skeleton.skin_matrices(rows.solve()), strict=True):
            weapon.pose(skin)


def _playing(creature: Creature, rig: Rig, behind: float) -> list[tuple[str, float]]:
    anim = creature.anim
    playing = [(jolt.clip, jolt.seconds - behind) for jolt in anim.jolts]
    if creature.is_alive and (gesture := anim.gesture.current):
        playing.append((gesture.clip, gesture.seconds - behind * gesture.speed))
    return [(own, seconds) for clip, seconds in playing if (own := clip.removeprefix("prone_")) in rig.clips]
