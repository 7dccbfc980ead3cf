"""The whole simulation as a digest, or as a save that another process can go on from."""

import hashlib
from dataclasses import dataclass

from mozu.core.errors import ContentError
from mozu.core.files import File
from mozu.core.packing import pack, unpack
from mozu.sim.catalog import Catalog
from mozu.sim.movement.bodies import BODY
from mozu.sim.simulation import Simulation
from mozu.sim.state import GameState
from mozu.sim.things.thing import SPHERE

FORMAT_VERSION = 1
_MAGIC = b"MOZUSAVE"


@dataclass(slots=True)
class Snapshot:
    level: File
    level_digest: str
    state: GameState


def state_hash(sim: Simulation) -> str:
    return hashlib.sha256(pack((sim.level.digest, _settled(sim.state)))).hexdigest()[:32]


def write_snapshot(sim: Simulation) -> bytes:
    return (
        _MAGIC
        + FORMAT_VERSION.to_bytes(4, "little")
        + pack(Snapshot(sim.level.file, sim.level.digest, sim.state))
    )


def read_snapshot(file: File, catalog: Catalog) -> Snapshot:
    """Raises ContentError."""
    data = file.read()
    if not data.startswith(_MAGIC):
        raise ContentError(file, None, "this is not a save of Mozu's")
    if (version := int.from_bytes(data[8:12], "little")) > FORMAT_VERSION:
        raise ContentError(
            file, None, f"this save has format {version}, and needs a newer version of the game"
        )
    try:
        snapshot = unpack(data[12:], Snapshot)
    except ValueError as error:
        raise ContentError(file, None, f"this save is damaged: {error}") from None
    state = snapshot.state
    if state.bodies.dtype != BODY or state.bodies.shape != (len(state.creatures),) or not state.creatures:
        raise ContentError(file, None, "this save is damaged: its bodies do not match its creatures")
    if state.spheres.dtype != SPHERE or state.spheres.shape != (len(state.things),):
        raise ContentError(file, None, "this save is damaged: its spheres do not match its things")
    missing = {gun.kind for creature in state.creatures for gun in creature.guns} - catalog.weapons.keys()
    missing |= {thing.weapon for thing in state.things if thing.weapon} - catalog.weapons.keys()
    missing |= {creature.classname for creature in state.creatures if creature.mind} - catalog.enemies.keys()
    missing |= {
        clip for creature in state.creatures for clip in creature.figure.clips()
    } - catalog.cast.clips.keys()
    if missing:
        raise ContentError(file, None, f"this save needs a mod that has {', '.join(sorted(missing))}")
    return snapshot


def _settled(state: GameState) -> GameState:
    """As a save would bring it back: a 1 that stands in a float's place comes back as 1.0."""
    return unpack(pack(state), GameState)
