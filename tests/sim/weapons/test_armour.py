"""Armour, and bullets that pass through bodies. The player stands at the origin, facing +Y."""

import pytest

from gunplay import PEACE, TAP, damage_to, soldier, take
from mozu.sim.simulation import ActorDamage


def hits_on(play, kind, weapon, heading, height, shots=1):
    """On a man four metres off, who notices nothing."""
    player = play()
    player.run(f"{PEACE}; spawn {kind} 0 4 0 {heading} target; {take(weapon)}; +aim")
    return player.events(f"lookat 0 4 {height}; wait 45; {TAP};" * shots, "hit")


@pytest.mark.parametrize(
    ("heading", "weapon", "armour"),
    [(180, "ak47", "front_plate"), (0, "ak47", "back_plate"), (90, "ak47", None), (180, "sniper", None)],
)
def test_plates_stop_rifle_rounds_in_front_and_behind_but_not_at_the_side(play, heading, weapon, armour):
    (hit,) = hits_on(play, "npc_rusher", weapon, heading, 1.25)
    assert (hit["zone"], hit["weapon"], hit["armour"]) == ("torso", weapon, armour)
    assert hit["damage"] < 10 if armour else hit["damage"] >= 34


def test_a_plate_wears_out(play):
    hits = hits_on(play, "npc_rusher", "ak47", 180, 1.25, shots=4)
    assert [each["armour"] for each in hits] == [*["front_plate"] * 3, None]


@pytest.mark.parametrize(("weapon", "armour"), [("pistol", "helmet"), ("ak47", None)])
def test_a_helmet_stops_a_pistol_round_but_not_a_rifle_round(play, weapon, armour):
    (hit,) = hits_on(play, "npc_shield", weapon, 0, 1.66)
    assert (hit["zone"], hit["armour"]) == ("head", armour)


@pytest.mark.parametrize(("height", "armour"), [(1.61, None), (1.73, "helmet")])
def test_a_helmet_leaves_the_face_bare(play, tmp_path, height, armour):
    (folder := tmp_path / "mod/config/enemies").mkdir(parents=True)
    (folder / "custom.toml").write_text(
        'description = ""\nbehaviour = "soldier"\nmodels = ["models/people/soldier.bam"]\n'
        'weapon = "none"\nhealth = 500\n[helmet]\nstops = 0.6\n'
    )
    (hit,) = hits_on(lambda: play(mods=[tmp_path / "mod"]), "npc_custom", "pistol", 180, height)
    assert (hit["zone"], hit["armour"]) == ("head", armour)


@pytest.mark.parametrize("zone", ["shield", "torso", "head"])
def test_a_takedown_ignores_armour(play, zone):
    player = play()
    player.run(soldier(0, 2, kind="npc_shield"))
    sim = player.sim
    man = sim.state.creatures[1]
    way = (0.0, 1.0, 0.0)
    hit = ActorDamage(man, sim.player, man.health, sim.eye(man), way, zone, is_silent=True, cause="strike")
    sim.actor_damage.append(hit)
    assert player.events("wait 1", "death")


@pytest.mark.parametrize(
    ("weapon", "in_front", "damages"),
    [
        ("sniper", "npc_heavy", [130, 91, 52]),
        ("ak47", "npc_heavy", [34, 13.6, 0]),
        ("pistol", "npc_heavy", [34, 0, 0]),
        ("sniper", "npc_rusher", [130, 0, 0]),
    ],
)
def test_a_bullet_that_can_pass_a_body_does_unless_it_is_armoured(play, weapon, in_front, damages):
    rank = f"{soldier(0, 8, 'a', in_front)}; {soldier(0, 9, 'b')}; {soldier(0, 10, 'c')}"
    events = play().events(f"{PEACE}; {rank}; {take(weapon)}; lookat 0 8 1.25; +aim; wait 30; {TAP}")
    assert [damage_to(events, name) for name in "abc"] == pytest.approx(damages)
