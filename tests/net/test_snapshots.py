"""A snapshot comes through a delta whole, and a mirror of it shows what the game did."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack
from pytest import approx

from mozu.net.capture import Capturer
from mozu.net.delta import delta, patched
from mozu.net.events import decode_events, encode_events, joined, pack_event, unpack_events
from mozu.net.mirror import Mirror
from mozu.net.snapshot import Snapshot
from mozu.net.tables import Layout, angle, vector
from mozu.net.timeline import Timeline
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.events import Hit, Impact, Message
from scenes import box, entity

NUMBERS = st.integers(-(2**30), 2**30) | st.integers(-3, 3)
TABLES = st.dictionaries(st.integers(0, 40) | st.just(2**30), st.lists(NUMBERS, min_size=3, max_size=3)).map(
    lambda rows: np.array([[key, *rows[key]] for key in sorted(rows)], np.int32).reshape(-1, 4)
)
RECORDS = st.dictionaries(
    st.sampled_from("abcdefgh"), (st.none() | st.binary(max_size=40)).map(msgpack.encode)
)
SNAPSHOTS = st.builds(Snapshot, st.integers(0, 2**31 - 1), st.fixed_dictionaries({"rows": TABLES}), RECORDS)


@settings(max_examples=60)
@given(st.none() | SNAPSHOTS, SNAPSHOTS)
def test_any_snapshot_follows_from_any_other_and_their_delta(base, new):
    got = patched(base, delta(base, new), {"rows": 4})
    assert (got.tick, got.records) == (new.tick, new.records)
    assert np.array_equal(got.tables["rows"], new.tables["rows"])


@settings(max_examples=200)
@given(SNAPSHOTS, SNAPSHOTS, st.integers(0), st.integers(0, 255))
def test_a_damaged_delta_is_refused_or_still_makes_a_snapshot(base, new, place, byte):
    data = bytearray(delta(base, new))
    data[place % len(data)] = byte
    try:
        keys = patched(base, bytes(data)).tables["rows"][:, 0]
    except ValueError as error:
        assert "a snapshot is" in str(error)
    else:
        assert keys.tolist() == sorted(set(keys.tolist()))


def test_packed_events_come_back_as_a_demo_has_them():
    told = [
        Impact((1.2344, -2, 1e30), "wood", True, (0.0, 0.6, -0.8), 3, "kei", 2, None, None, tick=70_000),
        Hit("kei", None, 12.5, None, 1, (1.0, 2.0, 3.0), None, 2, None, None, None, tick=5),
        Message("Hello.", tick=6),
    ]
    got = unpack_events(joined([pack_event(each) for each in told]))
    assert got == decode_events(encode_events(told))
    assert (got[0].pos, got[1:]) == ((1.234, -2.0, 1e9), told[1:])


def test_an_angle_goes_the_short_way_round_and_a_teleport_does_not_glide():
    layout = Layout([*vector("place", 0.01), angle("heading", 1.0)])
    earlier = layout.quantised([(0, 0, 0, 0, 170), (1, 0, 0, 0, 0)])
    later = layout.quantised([(0, 1, 0, 0, -150), (1, 50, 0, 0, 90), (2, 9, 9, 9, 0)])
    assert layout.between(earlier, later, 3, 0.5)[0] == approx(
        np.array([(0, 0.5, 0, 0, -170), (1, 0, 0, 0, 0)])
    )
    assert layout.between(earlier, later, 3, 1.0)[0][:, 1] == approx([1, 50, 9])


def joints(sim):
    men = [each for each in sim.state.creatures if not each.flight]
    poses = pose_all(sim.catalog.characters, men)
    return np.array([(placement(man.anim) @ pose)[:, :3, 3] for man, pose in zip(men, poses, strict=True)])


def things(sim, near=lambda values, abs: values):
    state, bvh = sim.state, sim.level.collision.bvh
    return {
        "alive": [each.is_alive for each in state.creatures],
        "health": near([each.health for each in state.creatures], abs=0.07),
        "entities": {number: each.state for number, each in state.entity_states.items()},
        "solid": bvh.roots.tolist(),
        "parts": near(bvh.placements.ravel().tolist(), abs=0.002),
        "objects": [(each.id, each.state) for each in state.physics_objects],
        "spheres": near(state.spheres["position"].ravel().tolist(), abs=0.005),
        "loose": near(state.loose["position"].ravel().tolist(), abs=0.005),
        "smoke": near(sorted(state.smoke["end"].ravel().tolist()), abs=0.005),
        "birds": len(state.birds),
    }


@pytest.fixture
def busy(play):
    door = entity("func_door", box((3, 4, 0), (5, 4.2, 2.4)), angle=0, targetname="door")
    crate = entity("prop_physics", at=(-3, 4, 2), model="models/props/crate.bam")
    player = play(
        entities=[door, crate, entity("func_breakable", box((-9, 4, 0), (-8, 5, 2)), targetname="wall")]
    )
    player.game.console.submit(
        "god; spawn npc_soldier 0 16 0 180; spawn npc_rusher 6 20 0 180; spawn npc_friend 3 0 0;"
        "spawn npc_drone 9 20 3; birds 5; fire door; wait 30; spawn misc_barrel 7 7 0; fire wall; give smoke;"
        "wait 40; +attack; wait 9; -attack; wait 70; give ak47; autoplay 5"
    )
    return player.game


def test_a_mirror_shows_every_joint_and_thing_where_the_game_had_it(busy):
    capturer = Capturer(busy.sim)
    sent = capturer.capture()
    got = patched(None, delta(None, sent))
    mirror, timeline = Mirror(busy.sim.built_level, busy.catalog, got), Timeline(got)
    truths, errors, told, shown = {}, [], [], []
    for tick in range(1, 420):
        busy.console.run_ready()
        told += (events := busy.tick())
        timeline.add_events(decode_events(encode_events(events)))
        truths[tick] = joints(busy.sim), things(busy.sim, approx)
        if tick % 3 == 0:
            before, sent = sent, capturer.capture()
            timeline.add(got := patched(got, delta(before, sent)))
        if (past := tick - 6) > 0:
            shown += timeline.show(mirror, past)
            real, real_things = truths.pop(past)
            if past % 3 == 0:
                assert things(mirror.sim) == real_things
            if (seen := joints(mirror.sim)).shape == real.shape:
                errors += np.linalg.norm(seen - real, axis=2).max(axis=1).tolist()
    assert np.median(errors) < 0.02 and np.percentile(errors, 98) < 0.1  # of each man's worst joint
    state = mirror.sim.state
    assert len(state.smoke) and not all(each.is_alive for each in state.creatures)
    assert sorted((each.tick, type(each).__name__) for each in shown if each.tick < 410) == sorted(
        (each.tick, type(each).__name__) for each in told if each.tick < 410
    )
    assert not any(each.route.points or (each.mind and each.mind.lead.at > 0) for each in state.creatures)
