"""The whole simulation as a digest, and what a state from outside must satisfy before it is played."""

import hashlib

import numpy as np

from mozu.core.packing import pack, unpack
from mozu.sim.birds.bird import no_birds
from mozu.sim.catalog import Catalog
from mozu.sim.movement.bodies import BODY
from mozu.sim.simulation import Simulation
from mozu.sim.state import GameState
from mozu.sim.things.thing import SPHERE


def state_hash(sim: Simulation) -> str:
    return hashlib.sha256(pack((sim.level.digest, _settled(sim.state)))).hexdigest()[:32]


def check_arrays(state: GameState) -> None:
    """Kernels trust their arrays' shapes. Raises ValueError."""
    if state.bodies.dtype != BODY or state.bodies.shape != (len(state.creatures),) or not state.creatures:
        raise ValueError("its bodies do not match its creatures")
    if state.spheres.dtype != SPHERE or state.spheres.shape != (len(state.things),):
        raise ValueError("its spheres do not match its things")
    if state.birds.dtype != no_birds().dtype or state.birds.ndim != 1:
        raise ValueError("its birds are misshapen")
    if not all(np.isfinite(rows["position"]).all() for rows in (state.bodies, state.spheres, state.birds)):
        raise ValueError("something in it is nowhere")


def weapons_in(state: GameState) -> set[str]:
    held = {gun.kind for creature in state.creatures for gun in creature.guns}
    return held | {thing.weapon for thing in state.things if thing.weapon}


def enemies_in(state: GameState) -> set[str]:
    return {creature.classname for creature in state.creatures if creature.mind}


def lacking(state: GameState, catalog: Catalog) -> set[str]:
    """The weapons, enemies and clips in play that the game does not have."""
    clips = {clip for creature in state.creatures for clip in creature.figure.clips()}
    return (
        (weapons_in(state) - catalog.weapons.keys())
        | (enemies_in(state) - catalog.enemies.keys())
        | (clips - catalog.cast.clips.keys())
    )


def _settled(state: GameState) -> GameState:
    """As a save would bring it back: a 1 that stands in a float's place comes back as 1.0."""
    return unpack(pack(state), GameState)
