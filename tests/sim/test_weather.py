import numpy as np
import pytest

from mozu.level.shelter import landing_heights
from mozu.sim.ai.visibility import steady_light, through_fog
from mozu.sim.factory import unknown_key_warnings
from mozu.sim.weather import rain_heard
from scenes import box, entity, room, write_mod

GROUND = box((-12, -12, -1), (12, 12, 0))
SEALED = room((-5, -5, 0.01), (5, 5, 3))
WALLS = [box((x, -6, 0), (x + 1, 6, 3)) + box((-6, x, 0), (6, x + 1, 3)) for x in (-6, 5)]
ALL_TIMES, ALL_WEATHERS = ["dawn", "day", "dusk", "night"], ["clear", "mist", "rain"]


def lists(player):
    (told,) = player.run("weather")
    return told["times"], told["weathers"]


def test_what_a_level_allows_follows_from_its_sky_and_lamps_unless_it_lists_them(play):
    skylit = *WALLS, box((-5, -5, 3), (5, 4, 3.2))
    assert lists(play(floor=GROUND)) == (ALL_TIMES, ALL_WEATHERS)
    assert lists(play(SEALED, floor=GROUND)) == (["day"], ["clear"])
    assert lists(play(*skylit, floor=GROUND)) == (ALL_TIMES[:3], ALL_WEATHERS)
    assert lists(play(*skylit, floor=GROUND, entities=[entity("light", at=(0, 0, 2))]))[0] == ALL_TIMES
    assert lists(play(floor=GROUND, sun="off"))[0] == ["night"]
    assert lists(play(floor=GROUND, times="Night, dusk", weathers="rain")) == (
        ALL_TIMES[1:],
        ["clear", "rain"],
    )


def test_wrong_words_are_named_with_the_nearest_right_ones(play):
    player = play(floor=GROUND, times="dusc", weathers="mist")
    (warning,) = unknown_key_warnings(player.sim.level, player.sim.catalog)
    assert warning.endswith("there is no time of day 'dusc'; did you mean 'dusk'?")
    said = []
    player.game.console.on_failure = said.append
    for line in ("weather mits", "weather rain", "weather clear mist"):
        player.run(line, may_fail=True)
    assert ["'mist'?" in said[0], "only clear, mist" in said[1], "at most one" in said[2]] == [True] * 3
    assert player.sim.level.sky is player.sim.built_level.sky


def test_the_chosen_sky_is_what_soldiers_go_by_and_outlasts_saving_and_restarting(play):
    player, lights = play(floor=GROUND), []
    for words in ("day", "dawn", "dusk", "rain", "night"):
        player.run(f"weather {words}")
        lights.append(steady_light(player.sim, (0.0, 0.0, 1.0)))
    assert lights == pytest.approx([1.0, 0.8, 0.65, 0.45, 0.15])
    sky = player.sim.level.sky
    player.run("save wet; weather day mist")
    assert 0.4 < through_fog(player.sim, 57.0) < 0.6 and not player.sim.level.sky.rain
    for line in ("load wet", "restart"):
        player.run(line)
        assert player.sim.level.sky == sky
    player.run("weather day clear")
    assert player.sim.level.sky == player.sim.built_level.sky


def test_a_mode_draws_its_weather_by_seed_from_what_the_level_allows(play, tmp_path):
    write_mod(
        tmp_path / "mod", {"modes/wet.lua": "game.weather { time = { 'dawn', 'night' }, weather = 'any' }"}
    )
    player, drawn = play(floor=GROUND, times="night", weathers="rain", mods=[tmp_path / "mod"]), []
    for player.game.seed in (*range(8), 0):
        (told,) = player.run("mode wet; weather")
        drawn.append((told["time"], told["weather"]))
    assert set(drawn) == {("night", "clear"), ("night", "rain")} and drawn[0] == drawn[-1]
    assert player.lua("game.weather { time = 'dusk' }.time") == "night"


def test_rain_lands_on_roofs_and_glass_but_falls_through_the_sky_and_is_fainter_under_cover(play):
    covers = box((2, -1, 3), (4, 1, 3.5)), box((5, -1, 2), (7, 1, 2.1), "glass"), box((8, -1, 3), (10, 1, 30))
    sim = play(*covers, box((-12, -12, 40), (12, 12, 41), "sky"), floor=GROUND, rain=0.8).sim
    places = np.array([(x, 0.3) for x in (0.0, 3.0, 6.0, 9.0)])
    assert landing_heights(sim.level, places) == pytest.approx([0, 3.5, 2.1, 30], abs=1e-3)
    assert [rain_heard(sim, (x, y, 1.6)) for x, y in places.tolist()] == pytest.approx([0.8, 0.4, 0.4, 0.0])


@pytest.mark.parametrize(
    ("weather", "metres", "mood"), [("clear", 40, "alert"), ("rain", 40, "idle"), ("rain", 24, "alert")]
)
def test_rain_masks_a_shot(play, weather, metres, mood):
    guard = entity("npc_soldier", at=(0, -metres, 0), angle=270, targetname="guard")
    player = play(floor=box((-2, -42, -1), (2, 2, 0)), entities=[guard], loadout="ak47")
    player.run(f"weather {weather}; wait 40; setang 0 60; +attack; wait 2; -attack; wait 10")
    assert player.actor("guard")["mood"] == mood
