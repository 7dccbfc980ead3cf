"""Children, props' own clips and beasts, as they are drawn."""

import rigs
from scenes import box, entity, write_mod


def is_red(player, picture, point):
    red, _, blue = player.color_at(picture, point, 1)
    return red > 1.4 * blue


def test_what_has_moved_is_drawn_and_lit_where_it_now_is(watch, tmp_path):
    rigs.save(rigs.boom(), tmp_path / "mod/models/boom.glb")
    rigs.save(rigs.critter(100, 90), tmp_path / "mod/models/beast.glb")
    kind = 'description = "A beast."\nmodels = ["models/beast.glb"]\nhealth = 40\n'
    entities = [
        entity("misc_model", at=(-4, 5, 0), angle=0, model="models/boom.glb", targetname="boom"),
        entity("light", at=(-4, 2, 0.5), _color="0 1 0", light=250, targetname="lamp"),
        entity("npc_beast", at=(0, 4, 0), angle=0, targetname="beast"),
    ]
    mod = write_mod(tmp_path / "mod", {"config/enemies/beast.toml": kind})
    player = watch(entities=entities, floor=box((-7, -2, -1), (7, 8, 0)), mods=[mod])
    picture = player.picture("ignoreall; lua game.direct('beast'); wait 1")
    assert is_red(player, picture, (-3, 5, 1)) and is_red(player, picture, (0.4, 4, 0.5))
    unlit = player.color_at(picture, (3, 4, 0))

    player.run(
        "lua game.attach('lamp', 'boom', '', { pos = { 1, 0, 0.5 } }); lua game.put('boom', { 3, 5, 0 })"
    )
    picture = player.picture("lua game.animate('boom', 'raise', { loop = false, speed = 9 }); wait 9")
    assert is_red(player, picture, (3, 5, 2.5))
    assert not is_red(player, picture, (-3, 5, 1)) and not is_red(player, picture, (4, 5, 1))
    assert player.color_at(picture, (3, 4, 0))[1] > unlit[1] + 10

    picture = player.picture("lua game.animate('boom', 'swell', { loop = false, speed = 9 }); wait 9")
    assert is_red(player, picture, (4.5, 5, 1.45))
