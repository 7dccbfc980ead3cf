import numpy as np

from loose import body_of, prop
from scenes import entity


def test_props_are_drawn_where_they_are_together_or_alone_until_they_are_gone(watch, tmp_path):
    things = [prop(tmp_path, (x, 4, 0), (0.6, 0.6, 1.0), f"at{x}", mass=10) for x in (-1, 0, 1)]
    player = watch(entities=[*things, entity("misc_barrel", at=(-3, 4, 0), targetname="barrel")])
    names = ("at-1", "at0", "at1", "barrel")
    first = player.picture("wait 10")
    homes = [body_of(player, name)["position"].copy() for name in names]
    thrown = player.picture("lua game.push('at1', {40, 40, 30}) game.push('barrel', {0, 400, 300}); wait 120")
    places = [body_of(player, name)["position"].copy() for name in names]
    bare = player.picture(" ".join(["lua", *(f"game.remove('{name}')" for name in names)]))

    def shows(picture, point):
        return np.abs(player.color_at(picture, point, 1) - player.color_at(bare, point, 1)).max() > 8

    assert np.linalg.norm(places[2] - homes[2]) > 3
    assert all(shows(first, each) for each in homes) and all(shows(thrown, each) for each in places)
    assert not shows(first, places[2]) and not shows(thrown, np.add(homes[2], (0.2, -0.3, 0.4)))
