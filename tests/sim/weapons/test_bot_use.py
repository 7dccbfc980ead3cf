import math

import pytest

from gunplay import PEACE, WEAPONS, hold, take
from mozu.sim.command import Command, Control
from mozu.sim.events import Shot, Swing
from mozu.sim.physics.objects import dangers
from mozu.sim.weapons.bot_use import attack_control, needs_reload, throw_angles
from mozu.sim.weapons.state_machine import update_weapons
from scenes import box, room


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_bot_keeps_any_weapon_attacking_through_its_command(play, weapon):
    player = play()
    player.run(f"{PEACE}; {take(weapon)}")
    sim, bot = player.sim, player.sim.player
    for _ in range(320):
        sim.state.tick += 1
        bot.command = Command(held=Control.RELOAD if needs_reload(sim, bot) else attack_control(bot))
        update_weapons(sim)
    assert sum(isinstance(event, Shot | Swing) for event in sim.events) >= 2


@pytest.mark.parametrize("target", [(0, 4, 0), (5, 9, 0), (-14, 12, 0), (0, 26, 0)])
def test_a_grenade_thrown_as_advised_goes_off_at_the_target(play, target):
    player = play(box((-30, 6, 0), (30, 6.3, 2.2)), loadout="ak47 grenade")
    heading, pitch = throw_angles(player.sim, player.sim.player, target)
    [blast] = player.events(f"god; setang {heading} {pitch}; {hold('grenade')}; wait 240", "explosion")
    assert math.dist(blast["pos"], target) < 1.5


def test_there_is_no_advice_for_a_target_out_of_range_or_under_a_roof(play):
    sim = play(room((-2, 8, 0), (2, 12, 3))).sim
    assert throw_angles(sim, sim.player, (0, 10, 0)) is None
    assert throw_angles(sim, sim.player, (50, 0, 0)) is None


def test_a_live_grenade_is_a_danger_and_a_mine_is_not(play):
    player = play(loadout="mine grenade")
    player.run(f"god; {hold('attack')}; wait 100; setang 90 30; {hold('grenade')}; wait 60")
    [danger] = dangers(player.sim)
    [blast] = player.events("wait 200", "explosion")
    assert (danger.due, danger.owner, danger.radius) == (blast["tick"], 0, 8)
