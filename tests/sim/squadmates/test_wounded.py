import pytest

from mates import of_kind, squad, until
from mozu.sim.simulation import ActorDamage


def hurt(name):
    return f"""lua "game.hurt('{name}', 500)"; wait 1;"""


def test_a_mate_goes_down_and_the_player_helps_him_up_by_holding_use(play):
    player = play()
    events = player.events(f"spawn npc_squadmate 0 1.3 0 0 a; order hold; {hurt('a')}")
    assert of_kind(events, "down", target="a") and not of_kind(events, "death")
    assert of_kind(player.events("order follow"), "order", why="all_down")
    player.run("+use; wait 100; -use; wait 5; +use; wait 100")
    assert player.actor("a")["action"] == "down"
    assert of_kind(player.events("wait 60"), "helped", target="a", by="player")
    assert (player.actor("a")["action"], player.actor("a")["health"]) == ("hold", 60)


def test_a_mate_whom_nobody_helps_dies_in_the_end_and_sooner_if_he_is_hit(play):
    player = play()
    player.run(f"{squad(1)} {hurt('a')}")
    assert player.sim.state.wounded[1].until == 45 * 60
    player.sim.script.run('game.hurt("a", 440)')
    assert not player.events("wait 50", "death")
    assert player.events("wait 20", "death") and not player.sim.state.wounded


def test_one_mate_helps_another_and_goes_back_to_his_post(play):
    player = play()
    player.run(f"{squad(2)} order hold; wait 5; {hurt('a')}")
    until(player, 6, "helped", target="a", by="b")
    player.run("wait 90")
    assert player.actor("b")["pos"] == pytest.approx([1.5, -2, 0], abs=0.4)


def test_a_player_with_a_squad_goes_down_is_left_alone_by_enemies_and_is_helped_up(play):
    player = play()
    player.run("spawn npc_squadmate 0 -14 0 0 a; order hold; spawn npc_soldier 0 5 0 180 foe")
    player.run(f"wait 20; {hurt('player')}")
    player.sim.state.creatures[1].health = 1e6
    down = player.after("+forward; +attack; wait 40; events")
    assert down["down"] and down["pos"][1] == pytest.approx(0, abs=0.05) and down["ammo"] == 30
    assert player.sim.state.creatures[2].mind.lead.foe != 0
    player.run("-forward; -attack")
    until(player, 14, "helped", target="player", by="a")
    assert player.sim.state.status == "playing" and not player.after()["down"]


def test_the_mission_is_lost_when_all_are_down(play):
    player = play()
    player.run(f"{squad(1)} {hurt('player')} wait 5")
    assert player.sim.state.status == "playing"
    assert player.events(f"{hurt('a')} wait 2", "death")[0]["target"] == "player"
    assert player.sim.state.status == "lost" and player.game.player.score.deaths == 1


@pytest.mark.parametrize("certainty", ["is_certain_death", "is_silent"])
def test_a_fall_out_of_the_world_and_a_takedown_kill_outright(play, certainty):
    player = play()
    player.run(squad(2))
    for victim in player.sim.state.creatures[:2]:
        player.sim.actor_damage.append(ActorDamage(victim, None, 500.0, (0.0, 0.0, 0.0), **{certainty: True}))
    assert {each["target"] for each in player.events("wait 1", "death")} == {"player", "a"}


def test_a_checkpoint_waits_for_the_wounded_and_a_save_among_them_goes_on_the_same(play):
    player = play()
    player.run(f"{squad()} order clear 0 9 0; wait 30; {hurt('a')} {hurt('player')}")
    player.sim.script.run("game.checkpoint()")
    assert not player.events("wait 30; save s; wait 100", "checkpoint")
    first = player.run("wait 200; dump hash")
    assert player.run("load s; wait 300; dump hash") == first
    until(player, 12, "checkpoint")
    assert not player.sim.state.wounded


def test_a_skirmish_gives_a_squad_and_replaces_its_dead_between_waves(play):
    player = play()
    player.run("skirmish; wait 2")
    first, second = (each for each in player.sim.living() if each.mate)
    player.sim.actor_damage.append(ActorDamage(first, None, 500.0, (0.0, 0.0, 0.0), is_certain_death=True))
    player.run(hurt(second.name))
    player.run("lua skirmish.phase = 'wave'; wait 6")
    assert [each.health for each in player.sim.living() if each.mate] == [150, 150]
    assert not player.sim.state.wounded
