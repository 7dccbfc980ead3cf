from mozu.app.campaign import load_campaign
from scenes import Player, write_level
from trials import LONGEST_MISSION


def test_with_god_the_bot_wins_every_mission_and_takes_its_weapons_on_to_the_next(tmp_path):
    player, missions = Player(write_level(tmp_path), tmp_path), load_campaign().missions
    player.run("campaign")
    for mission in missions:
        assert player.game.level_name == mission
        status, log = player.run(f"god; autoplay {LONGEST_MISSION}; dump mission; autolog")
        assert status["status"] == "won", "\n".join([mission, *log["items"][-30:]])
        if mission != missions[-1]:
            carried = {gun.kind for gun in player.sim.player.guns if gun.ammo + gun.reserve}
            (loadout,) = player.run("next; loadout")
            for name in carried:
                slot = player.sim.catalog.weapons[name].carried_as
                assert name in (loadout["offer"][slot] if slot == "equipment" else loadout["weapons"])
    assert len(missions) == 4 and not player.game.next_name
    player.game.close()
