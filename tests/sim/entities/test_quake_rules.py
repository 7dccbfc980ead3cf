"""Levels made for Quake, as small as each mechanism allows. The player starts at the origin, facing +Y."""

import pytest

from scenes import Player, box, entity, write_level

GATE = box((-2, 4, 0), (2, 4.25, 3))
PANEL = box((-0.5, 3, 1), (0.5, 3.25, 2))
FAR_DOOR = entity("func_door", box((20, 4, 0), (22, 4.25, 3)), targetname="far", angle=-1, wait=-1)
SHOOT = "wait 30; +attack; wait 2; -attack; wait 30"


def play(folder, *entities, brushes=(), options=None, **keys):
    level = write_level(folder, *brushes, entities=entities, **(keys or {"wad": "q.wad"}))
    return Player(level, folder, **(options or {}))


def states(game, classname):
    sim = game.sim
    return [
        each.state
        for n, each in sim.state.entity_states.items()
        if sim.level.entities[n].classname == classname
    ]


def state_of(game, name):
    return game.entity(name)["state"]


def messages(game):
    return [each["text"] for each in game.events("", "message")]


def place(game):
    return game.sim.position(game.sim.player)


def test_a_pair_of_doors_opens_for_whoever_comes_near_and_shuts_behind_him(tmp_path):
    left = entity("func_door", box((-2, 4, 0), (0, 4.25, 3)), angle=180)
    game = play(tmp_path, left, entity("func_door", box((0, 4, 0), (2, 4.25, 3)), angle=0))
    game.run("wait 30")
    assert states(game, "func_door") == ["closed"] * 2
    game.run("+forward; wait 110; -forward")
    assert place(game)[1] > 7
    game.run("wait 260")
    assert states(game, "func_door") == ["closed"] * 2


def test_a_door_with_a_name_opens_only_when_it_is_fired(tmp_path):
    game = play(tmp_path, entity("func_door", GATE, targetname="d", angle=-1, message="Not from here"))
    game.run("+forward; +use; wait 90")
    assert (state_of(game, "d"), messages(game)[0]) == ("closed", "Not from here")
    game.run("fire d; wait 120")
    assert place(game)[1] > 5


def test_a_button_is_pressed_by_walking_into_it(tmp_path):
    game = play(tmp_path, entity("func_button", PANEL, target="far", angle=90), FAR_DOOR)
    game.run("+forward; wait 120")
    assert state_of(game, "far") == "open"


@pytest.mark.parametrize(
    ("classname", "brush"),
    [("func_button", PANEL), ("func_door", GATE), ("trigger_once", PANEL.replace("concrete", "trigger"))],
    ids=("button", "door", "trigger"),
)
def test_what_has_health_answers_only_to_a_shot(tmp_path, classname, brush):
    game = play(tmp_path, entity(classname, brush, target="far", angle=90, health=1), FAR_DOOR)
    game.run("+forward; +use; wait 60; -forward; -use")
    assert state_of(game, "far") == "closed"
    game.run(SHOOT)
    assert state_of(game, "far") != "closed"


@pytest.mark.parametrize(
    ("flags", "key", "other"), [(16, "item_key1", "item_key2"), (8, "item_key2", "item_key1")]
)
def test_a_key_door_opens_for_its_own_key_alone(tmp_path, flags, key, other):
    door = entity("func_door", GATE, spawnflags=flags, angle=-1)
    game = play(tmp_path, door, entity(other, at=(0, 2, 0.75)), entity(key, at=(9, 0, 0.75)))
    game.run("+forward; +use; wait 90; -use")
    assert states(game, "func_door") == ["closed"]
    game.run("setpos 9 0 0; wait 5; setpos 0 2 0; wait 400")
    assert states(game, "func_door") == ["open"]


def test_a_secret_door_draws_back_and_slides_aside_and_the_secret_counts(tmp_path):
    secret = entity("trigger_secret", box((-1, 6, 0), (1, 7, 2)))
    game = play(tmp_path, entity("func_door_secret", GATE, angle=180, spawnflags=17, targetname="s"), secret)
    game.run(SHOOT)
    assert game.run("dump entity s")[-1]["pos"] == pytest.approx((0, 4.375, 1.5))
    assert game.run("wait 220; dump entity s")[-1]["pos"] == pytest.approx((-4, 4.375, 1.5))
    mission = game.run("+forward; wait 120; dump mission")[-1]
    assert (mission["secrets_found"], mission["secrets"], messages(game)) == (1, 1, ["A secret place"])


@pytest.mark.parametrize("name", ["", "lift"])
def test_a_lift_is_built_at_the_top_and_rises_under_whoever_steps_on(tmp_path, name):
    lift = entity("func_plat", box((-1, 2, 3.75), (1, 4, 4)), height=120, targetname=name)
    game = play(tmp_path, lift)
    if name:
        assert game.run("wait 240; dump entity lift")[-1]["pos"][2] == 3.875
        game.run("fire lift; wait 60")
    game.run("+forward; wait 27; -forward; wait 400")
    assert place(game)[2] == pytest.approx(4, abs=0.02)


TRAIN = (
    entity("func_train", box((9, 9, 9), (11, 11, 9.25)), target="a", targetname="t"),
    entity("path_corner", at=(-1, 2, 0), targetname="a", target="b", wait=-1),
    entity("path_corner", at=(5, 2, 0), targetname="b", target="c", wait=0.5),
    entity("path_corner", at=(5, 2, 3), targetname="c", target="a"),
)


@pytest.mark.parametrize("rules", ["quake", "mozu"])
def test_a_train_carries_its_rider_round_and_a_save_goes_on_exactly(tmp_path, rules):
    game = play(tmp_path, *TRAIN, rules=rules)
    game.run("setpos 0 3 0.3; wait 20; fire t; wait 130")
    assert (state_of(game, "t"), place(game)) == ("waiting", pytest.approx((6, 3, 0.25), abs=0.02))
    first = game.run("wait 40; save a; wait 200; dump hash")[-1]
    assert game.run("load a; wait 200; dump hash")[-1] == first
    assert (state_of(game, "t"), place(game)) == ("stopped", pytest.approx((0, 3, 0.25), abs=0.02))


def test_a_counter_counts_monsters_that_die_together(tmp_path):
    grunts = [entity("monster_army", at=(x, 30, 0.75), target="n", angle=90) for x in (-1, 1)]
    barrel = entity("misc_explobox", at=(-0.5, 29.5, 0), targetname="b")
    game = play(tmp_path, *grunts, barrel, entity("trigger_counter", targetname="n", target="far"), FAR_DOOR)
    game.run("fire b; wait 90")
    assert (len(game.sim.living()), state_of(game, "far")) == (1, "open")


@pytest.mark.parametrize(("difficulty", "names"), [("easy", {"a", "c"}), ("normal", {"b", "c"})])
def test_flags_leave_things_out_by_difficulty(tmp_path, difficulty, names):
    flagged = (("a", 512), ("b", 256), ("c", 2048), ("d", 1792))
    monsters = [
        entity("monster_dog", at=(x, -50, 1), targetname=n, spawnflags=f) for x, (n, f) in enumerate(flagged)
    ]
    game = play(tmp_path, *monsters, entity("func_wall", GATE, spawnflags=1792))
    game.run(f"difficulty {difficulty}; restart; +forward; wait 60")
    assert {each.name for each in game.sim.living()} == {"player", *names}
    assert place(game)[1] > 5


def test_a_mod_changes_what_a_monster_becomes(tmp_path):
    (tmp_path / "mod/config").mkdir(parents=True)
    (tmp_path / "mod/config/aliases.toml").write_text('monster_army = "npc_heavy"\nmonster_dog = ""\n')
    monsters = entity("monster_army", at=(0, -50, 1)), entity("monster_dog", at=(2, -50, 1), target="far")
    game = play(tmp_path, *monsters, FAR_DOOR, options={"mods": [tmp_path / "mod"]})
    assert [each.classname for each in game.sim.living()] == ["player", "npc_heavy"]
    game.run("wait 90")
    assert state_of(game, "far") == "open"


def test_a_monster_is_teleported_in_and_an_item_removes_a_wall(tmp_path):
    game = play(
        tmp_path,
        entity("monster_knight", at=(50, 50, 0.75), targetname="in"),
        entity("trigger_teleport", box((49, 49, 0), (51, 51, 1)), targetname="in", target="there"),
        entity("info_teleport_destination", at=(-30, 0, 0), targetname="there"),
        entity("item_health", at=(0, 2, 0), target="in", killtarget="wall"),
        entity("func_wall", GATE, targetname="wall"),
        entity("monster_army", at=(-50, -50, 0.75), targetname="wall"),
    )
    game.run("+forward; wait 60")
    assert (states(game, "func_wall"), len(game.sim.living())) == (["removed"], 2)
    assert game.run("dump entity in")[-1]["pos"][0] < -20


def test_the_exit_wins_and_leads_on_with_weapons_health_and_armour(tmp_path):
    write_level(tmp_path, name="second", wad="q.wad")
    game = play(
        tmp_path,
        entity("item_armor2", at=(0, 1, 0)),
        entity("weapon_nailgun", at=(0, 2, 0)),
        entity("trigger_changelevel", box((-2, 9, 0), (2, 10, 3)), map="second"),
        brushes=[box((-2, 4, 0), (2, 6, 0.2), "*lava1")],
    )
    assert game.run("+forward; wait 120; -forward; dump mission")[-1]["status"] == "won"
    player = game.run("next; restart; dump player")[-1]
    assert (game.game.level_name, player["health"], player["armour"]) == ("second", 84, 51)
    assert {gun.kind for gun in game.sim.player.guns} == {"shotgun", "pistol", "club", "g36c"}


def test_the_player_jumps_as_far_and_falls_as_safely_as_quakes(tmp_path):
    banks = box((-2, -2, 0), (2, 5, 20)), box((-2, 12.5, 0), (2, 20, 20))
    game = play(tmp_path, brushes=banks)
    game.run("setpos 0 0 20; +sprint; +forward; wait 37; +jump; wait 2; -jump; wait 60")
    assert place(game)[2] == pytest.approx(20, abs=0.02)
    assert game.run("wait 200; dump player")[-1]["health"] == 95


def test_a_game_mode_is_a_deathmatch_and_has_no_exit(tmp_path):
    walls = [entity("func_wall", GATE, targetname=f"w{flags}", spawnflags=flags) for flags in (1792, 2048)]
    game = play(tmp_path, *walls, entity("trigger_changelevel", box((-9, -9, 0), (9, 9, 3))))
    assert game.run(f"skirmish {tmp_path / 'level.map'}; wait 5; dump mission")[-1]["status"] == "playing"
    assert (state_of(game, "w1792"), state_of(game, "w2048")) == ("intact", "removed")


def test_half_lifes_button_needs_use_and_its_multi_manager_fires_in_turn(tmp_path):
    manager = entity("multi_manager", targetname="m", far=1)
    game = play(tmp_path, entity("func_button", PANEL, target="m", spawnflags=1), manager, FAR_DOOR)
    assert game.entity("far", "+forward; wait 120")["state"] == "closed"
    assert game.entity("far", "+use; wait 50")["state"] == "closed"
    assert game.entity("far", "wait 20")["state"] == "opening"


def test_a_pad_of_quake_iii_throws_to_its_target(tmp_path):
    pad = entity("trigger_push", box((-0.1, -0.1, 0), (0.1, 0.1, 0.1)), target="top")
    game = play(tmp_path, pad, entity("target_position", at=(6, 0, 5), targetname="top"), rules="quake")
    assert max((each["pos"] for each in game.track(70)), key=lambda pos: pos[2]) == pytest.approx(
        (6, 0, 5), abs=0.4
    )
