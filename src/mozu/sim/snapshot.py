"""The whole simulation as bytes or as a digest, and what it needs of the game's content."""

import hashlib
from dataclasses import replace

from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.mounts import content
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.save_validation import validate_state
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import Standing
from mozu.sim.state.game import Creature, GameState

_DIGEST_BYTES = 64
_REMEMBERED = 4096
_written: dict[bytes, None] = {}  # the fingerprints of the last snapshots, the oldest first


def write_snapshot(sim: Simulation) -> bytes:
    sim.script.save()
    snapshot = sim.level.digest.encode() + pack(sim.state)
    _written[_fingerprint(snapshot)] = None
    if len(_written) > _REMEMBERED:
        del _written[next(iter(_written))]
    return snapshot


def read_snapshot(snapshot: bytes, sim: Simulation) -> tuple[GameState, bool]:
    """Says too whether this process wrote it, which spares validation. Raises ValueError."""
    if snapshot[:_DIGEST_BYTES] != sim.level.digest.encode():
        raise ValueError("it is not a snapshot of this level")
    state = unpack(snapshot[_DIGEST_BYTES:], GameState)
    if not (is_ours := _fingerprint(snapshot) in _written):
        validate_state(state)
    if absent := missing_content(state, sim.catalog):
        raise ValueError(f"it needs a mod that has {', '.join(sorted(absent))}")
    return state, is_ours


def state_hash(sim: Simulation) -> str:
    sim.script.save()
    state = _settled(replace(sim.state, standing=Standing()))
    return hashlib.sha256(pack((sim.level.digest, state))).hexdigest()[:32]


def weapons_in(state: GameState) -> set[str]:
    held = {gun.kind for creature in state.creatures for gun in creature.guns}
    return held | {obj.weapon for obj in state.physics_objects if obj.weapon}


def enemies_in(state: GameState) -> set[str]:
    return {creature.classname for creature in state.creatures if creature.mind}


def models_in(state: GameState) -> set[str]:
    placed = ("misc_model", "prop_physics")
    spawned = {keys.get("model", "") for keys in state.spawned_keys if keys.get("classname") in placed}
    keys = [each.key for each in state.physics_objects if each.key and not each.is_gone]
    keys += [key for creature in state.creatures for key in creature.keys.values()]
    return {(each.beast or each).model for each in state.creatures} | {each.model for each in keys} | spawned


def missing_content(state: GameState, catalog: Catalog) -> set[str]:
    """The weapons, enemies, models and clips in play that the game does not have."""
    clips = {clip for creature in state.creatures for clip in creature.anim.clips()}
    return (
        (weapons_in(state) - catalog.weapons.keys())
        | (enemies_in(state) - catalog.enemies.keys())
        | {each.classname for each in state.creatures if _is_of_another_kind(each, catalog)}
        | {model for model in models_in(state) if not content(model).exists}
        | (clips - catalog.characters.clips.keys())
    )


def _is_of_another_kind(creature: Creature, catalog: Catalog) -> bool:
    """A mod may have a man under the name that is now a drone's or a beast's, or the other way round."""
    kind = catalog.enemies.get(creature.classname)
    if kind and (beast := creature.beast):
        model = catalog.beasts.model(kind, beast.model)
        return not (model and beast.clips() <= model.rig.clips.keys())
    return kind is not None and kind.is_drone != bool(creature.flight)


def _fingerprint(snapshot: bytes) -> bytes:
    return hashlib.sha256(snapshot).digest()


def _settled(state: GameState) -> GameState:
    """As a save would bring it back: a 1 that stands in a float's place comes back as 1.0."""
    return unpack(pack(state), GameState)
