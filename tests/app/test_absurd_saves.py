"""A save that is well formed, and holds nonsense. None of it may reach a kernel."""

from random import Random

import msgspec
import numpy as np
import pytest

from damage import EFFORT
from forged_saves import forgeries
from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats import save_container
from mozu.sim.state.animation import Corpse
from mozu.sim.state.birds import SCARED
from mozu.sim.state.game import GameState
from mozu.sim.state.pilot import Pilot
from scenes import box, entity

MACHINERY = [
    entity("func_door", box((-1, 2, 0), (1, 2.2, 2)), targetname="door", angle=0, wait=-1),
    entity("trigger_multiple", box((-1, -1, 0), (1, 1, 2), "trigger"), target="nothing", delay=3),
    entity("prop_physics", at=(-4, 4, 9), model="props/crate.bam"),
    entity("npc_soldier", at=(4, 8, 0), angle=270),
]


@pytest.fixture
def player(play):
    player = play(entities=MACHINERY, floor=box((-9, -9, -1), (9, 9, 0)), loadout="grenade ak47")
    player.run("god; birds 3; lua x = 1; wait 40; +attack; wait 30; -attack; wait 30; save slot")
    assert player.sim.state.physics_objects
    return player


def load_with(player, change):
    """Loads the save as it would be had the state been changed first."""
    parts = save_container.sections_of(data := player.game.saves.path("slot").read_bytes())
    label, level, state = next(parts), next(parts), unpack(save_container.inflate(next(parts)), GameState)
    change(state)
    forged = save_container.joined(
        save_container.version_of(data), [label, level, save_container.deflate(pack(state))]
    )
    player.game.saves.path("forged").write_bytes(forged)
    player.game.load("forged")


NONSENSE = {
    "state.birds['prey'] = 7": "a bird hunts somebody who is not there",
    "state.bodies['velocity'] = np.nan": "a velocity in it is absurd",
    "state.bodies = state.bodies[:1]": "its bodies are misshapen",
    "state.part_poses = state.part_poses[:, :3]": "its parts are misshapen",
    "state.part_poses[1, 5] = 99_999": "a door or lift in it is nowhere",
    "state.loose['entity'] = 1": "its loose things are not the level's",
    "state.loose['turn'] = 0": "a loose thing in it is turned no way",
    "state.loose['mass'] = 0": "a mass in it is absurd",
    "state.loose['by'] = 9": "moved by a creature that is not there",
    "state.loose_contacts = np.ones(1, state.loose_contacts.dtype)": "a contact in it is of a loose thing",
    "obj = state.physics_objects[0]; obj.weapon, obj.state = '', 'lying'": "a physics object in it does not",
    "state.creatures[0].route.status = 'partial'": "a route in it does not hold together",
    "p = state.players[0].pilot = Pilot(); p.mind.state = 'use'": "a pilot in it does not hold together",
    "state.creatures[1].anim.corpse = Corpse((0, 0, 0, 1))": "a creature in it does not hold together",
    "state.physics_objects[0].owner = 2": "owner is a creature that is not there",
    "state.creatures[1].mind.corner = 500": "corner is an entity that is not there",
    "state.creatures[1].number = 9": "does not hold together",
    "state.creatures[0].drawn = 5": "does not hold together",
    "state.creatures[0].health = np.inf": "health is inf",
    "state.creatures[1].model = 'nobody.bam'": "needs a mod that has nobody.bam",
    "state.difficulty = '__class__'": "does not hold together",
    "state.entity_states.clear()": "lacks some of the level's machinery",
    "state.script.heap = state.script.heap[:-99]": "its script is damaged",
    "state.script.unheard = [msgspec.msgpack.encode({'name': '', 'event': {'a': b''}})]": "was told",
}


def test_nonsense_is_refused_by_name_and_the_game_goes_on_with_its_doors_as_they_were(player):
    player.run("fire door; wait 90")
    before = player.run("dump hash; trace 0 1 1 0 3 1")
    assert not before[1]["hit"]
    names = {"np": np, "msgspec": msgspec, "Pilot": Pilot, "Corpse": Corpse}
    for change, cause in NONSENSE.items():
        with pytest.raises(ContentError, match=f"forged.sav: .*{cause}"):
            load_with(player, lambda state, change=change: exec(change, {**names, "state": state}))
        assert player.run("dump hash; trace 0 1 1 0 3 1") == before, change


def test_with_any_one_field_changed_a_save_is_refused_or_plays(player):
    dice, refused = Random(1), 0

    def change_one(state):
        _, change = dice.choice(list(forgeries(state)))
        change()

    for _ in range(60 * EFFORT):
        try:
            load_with(player, change_one)
        except ContentError:
            refused += 1
        else:
            player.run("wait 3", may_fail=True)
    assert 0 < refused < 30 * EFFORT


def test_a_level_in_a_save_cannot_be_given_a_path_out_of_its_bundle(player):
    parts = save_container.sections_of(data := player.game.saves.path("slot").read_bytes())
    label, _, state = next(parts), next(parts), next(parts)
    name = "/maps/../../../escaped.map"
    bundle = save_container.deflate(pack({"level": File(name), "files": {name: b""}}))
    player.game.saves.path("slot").write_bytes(
        save_container.joined(save_container.version_of(data), [label, bundle, state])
    )
    with pytest.raises(ContentError, match="its level's files are misnamed"):
        player.game.load("slot")


def test_scared_birds_are_no_nonsense(player):
    load_with(player, lambda state: state.birds["prey"].fill(SCARED))
    assert (player.sim.state.birds["prey"] == SCARED).all()


def test_a_save_plays_though_its_level_has_since_been_cut_into_fewer_triangles(player):
    def knock(state):
        state.spheres["knock"], state.spheres["knocked"] = 5.0, 99_999

    load_with(player, knock)
    assert player.events("wait 300", "explosion")
