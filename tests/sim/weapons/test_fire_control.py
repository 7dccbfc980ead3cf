import numpy as np
import pytest

from gunplay import PEACE, TAP, angles_of, count_shots, damage_to, hold, soldier, take

SELECT = hold("firemode")


@pytest.mark.parametrize(
    ("weapon", "modes"),
    [
        ("ak47", ["auto", "semi", "auto"]),
        ("m16a2", ["burst", "semi", "burst"]),
        ("g36c", ["auto", "burst", "semi", "auto"]),
        ("pistol", ["semi", "semi"]),
    ],
)
def test_the_selector_starts_on_the_fastest_mode_and_goes_round(play, weapon, modes):
    player = play()
    seen = [player.after(take(weapon))["mode"]] + [player.after(SELECT)["mode"] for _ in modes[1:]]
    assert seen == modes


@pytest.mark.parametrize(("weapon", "in_two_seconds"), [("ak47", 20), ("uzi", 30), ("g36c", 25), ("lmg", 24)])
def test_automatic_fire_keeps_the_weapons_own_rate(play, weapon, in_two_seconds):
    assert count_shots(play(), f"{take(weapon)}; {hold('attack', 120)}") == in_two_seconds


def test_a_single_shot_needs_a_new_pull(play):
    player = play()
    assert count_shots(player, f"{SELECT}; +attack; wait 60") == 1
    assert count_shots(player, "-attack; +attack; wait 60") == 1


def test_tapping_cannot_beat_the_bolt(play):
    assert count_shots(play(), f"{take('sniper')}; " + f"{TAP}; " * 50) == 2


def test_a_tap_just_before_the_pistol_is_ready_is_not_lost(play):
    assert count_shots(play(), f"{take('pistol')}; {TAP}; wait 2; {TAP}; wait 30") == 2


def test_m16_fires_one_round_after_an_interrupted_burst(play):
    player = play()
    player.run(take("m16a2"))
    pulls = [count_shots(player, f"{hold('attack', ticks)}; wait 30") for ticks in (60, 7, 60, 1, 60, 60)]
    assert pulls == [3, 2, 1, 1, 2, 3]


def test_g36c_starts_every_burst_afresh(play):
    player = play()
    player.run(f"{take('g36c')}; {SELECT}")
    pulls = [count_shots(player, f"{hold('attack', ticks)}; wait 30") for ticks in (60, 7, 60, 1, 60)]
    assert pulls == [3, 2, 3, 1, 3]


def test_g36c_starts_afresh_even_after_a_flurry_of_taps(play):
    player = play()
    assert count_shots(player, f"{take('g36c')}; {SELECT}; {TAP}; {TAP}; wait 30") == 2
    assert count_shots(player, hold("attack", 60)) == 3


def test_an_empty_gun_clicks_once_for_each_pull(play):
    events = play().events(f"{hold('attack', 300)}; {hold('attack', 60)}", "shot", "dry_fire")
    assert [event["kind"] for event in events] == ["shot"] * 30 + ["dry_fire"] * 2


def magazines(player, stance=""):
    """(magazines, rounds, 2): where each round went, in degrees."""
    player.run(f"{stance}; wait 30")
    sprays = [player.events(f"{take('ak47')}; {hold('attack', 180)}", "shot") for _ in range(4)]
    return np.array([angles_of(shots) for shots in sprays])


def test_sustained_fire_widens_and_lifts_the_group_but_not_the_view(play):
    player = play()
    fired = magazines(player)
    early, late = fired[:, :2].reshape(-1, 2), fired[:, 15:].reshape(-1, 2)
    assert late[:, 0].std() > 2 * early[:, 0].std()
    assert late[:, 1].mean() > early[:, 1].mean() + 1.5
    assert (player.after()["heading"], player.after()["pitch"]) == (0, 0)


@pytest.mark.parametrize("stance", ["+aim", "+crouch"])
def test_sights_and_crouching_tighten_the_group(play, stance):
    standing, steadied = magazines(play()), magazines(play(), stance)
    assert steadied[..., 0].std() < 0.8 * standing[..., 0].std()
    assert steadied[..., 1].mean() < 0.8 * standing[..., 1].mean()


def test_the_group_closes_again_after_a_pause(play):
    shots = play().events(f"+aim; {hold('attack', 100)}; wait 60; {TAP}", "shot")
    assert np.abs(angles_of(shots)[-1]).max() <= 0.1


def test_the_shotgun_fires_separate_pellets_in_one_shot(play):
    events = play().events(f"{take('shotgun')}; setang 0 -20; {TAP}")
    impacts = {tuple(event["pos"]) for event in events if event["kind"] == "impact"}
    assert (sum(event["kind"] == "shot" for event in events), len(impacts)) == (1, 9)


@pytest.mark.parametrize("weapon", ["shotgun", "uzi"])
def test_a_close_range_weapon_does_less_far_off(play, weapon):
    def damage_at(y):
        aimed = f"{take(weapon)}; lookat 0 {y} 1.15; +aim; wait 20"
        return damage_to(play().events(f"{PEACE}; {soldier(0, y)}; {aimed}; {TAP}"))

    assert 0 < damage_at(30) < 0.75 * damage_at(3)
