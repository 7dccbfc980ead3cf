import numpy as np

from gunplay import hold


def changed(before, after):
    """The rows and columns of the pixels that differ."""
    return np.argwhere(np.abs(after - before).max(axis=2) > 25)


def test_a_pickup_is_drawn_on_the_floor_until_it_is_taken(watch):
    player = watch()
    bare = player.picture("setang 0 -40; wait 2")
    pixels = changed(bare, player.picture("spawn item_ammo 0.5 2 1; wait 90"))
    assert np.abs(np.median(pixels, axis=0) - player.pixel_of((0.5, 2, 0.08))).max() < 6
    assert not len(changed(bare, player.picture("setpos 0.5 2 0; wait 2; setpos 0 0 0; wait 2")))


def test_a_rocket_and_a_grenade_are_drawn_where_they_are_in_the_air(watch):
    player = watch(loadout="rocket grenade")
    for throw in (f"{hold('grenade')}; wait 31", f"{hold('attack')}; wait 3"):
        player.run(f"god; setpos 0 0 0; setang 0 0; wait 300; {throw}")
        x, y, z = place = player.sim.state.spheres["position"][-1].copy()
        shown = player.picture(f"setpos 1 {y} 0; lookat {x} {y} {z}")
        player.sim.state.physics_objects[-1].state = "lost"
        assert np.abs(changed(shown, player.picture()) - player.pixel_of(place)).sum(axis=1).min() < 3
