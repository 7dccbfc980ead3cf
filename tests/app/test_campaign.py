"""From one mission to the next, and the score."""

from scenes import entity, write_level


def test_weapons_and_their_rounds_carry_over_and_survive_a_restart(play, tmp_path):
    write_level(tmp_path, name="second", loadout="pistol")
    player = play(loadout="ak47", next="second")
    left = player.after("give shotgun; wait 120; +attack; wait 2; -attack; lua game.win(); wait 1")
    for commands in ("next", "restart", "load checkpoint"):
        assert player.after(commands)["weapon"] == "pistol"
        guns = {gun.kind: gun.ammo + gun.reserve for gun in player.sim.player.guns}
        assert guns.keys() == {"pistol", "ak47", "shotgun"}
        assert guns["shotgun"] == left["ammo"] + left["reserve"]
    assert player.run("dump mission")[0]["status"] == "playing"


def test_the_last_level_has_no_next(play, caplog):
    play().run("next", may_fail=True)
    assert "no level follows" in caplog.text


def test_a_mods_campaign_is_listed_first_and_in_its_order(play, tmp_path):
    for folder in ("config", "maps"):
        (tmp_path / "mod" / folder).mkdir(parents=True)
    (tmp_path / "mod/config/campaign.toml").write_text('missions = ["zulu", "absent", "alpha"]')
    for name in ("alpha", "zulu"):
        write_level(tmp_path / "mod/maps", name=name)
    player = play(mods=[tmp_path / "mod"])
    items = player.run("maps; campaign")[0]["items"]
    assert (
        [each["name"] for each in items if each["campaign"]]
        == [each["name"] for each in items[:2]]
        == ["zulu", "alpha"]
    )
    assert player.game.level_name == "zulu"


def test_the_score_counts_a_shell_once_however_many_pellets_hit(play):
    player = play(entities=[entity("npc_soldier", at=(0, 3, 0), angle=90)], loadout="shotgun")
    shoot = "+attack; wait 2; -attack; wait 90"
    player.run(f"ignoreall; wait 5; lookat 0 3 1.62; {shoot}; lookat 9 0 9; {shoot}; lua game.win(); wait 9")
    score = player.game.player.score
    assert (score.shots, score.hits, score.kills) == (2, 1, 1)
    assert player.sim.state.ended_at == player.sim.state.tick - 8
