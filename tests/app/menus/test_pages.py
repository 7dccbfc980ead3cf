"""The menus, worked by keys and the pointer."""

from mozu.app.menus.pages import PAGES
from mozu.core.content.mounts import is_mounted
from mozu.core.settings import options
from scenes import write_mod


def test_the_campaign_leads_from_the_main_menu_through_results_to_the_ending(hands):
    hands.run("menu main")
    assert hands.game.sim.state.setup.mode == "backdrop" and hands.page.rows[0].label == "Campaign"
    hands.choose("Campaign")
    assert hands.page.rows[0].label == "Start with the training"
    hands.choose("Difficulty", "arrow_left")
    hands.choose("Start with the first mission")
    assert not hands.menu.is_open and hands.game.sim.state.difficulty == "easy"
    hands.run("wait 60; +attack; wait 1; -attack; lua game.win(); wait 80")
    assert hands.page.report.lines[2].figure.startswith("0%")
    hands.choose("Next: two")
    assert {gun.kind for gun in hands.game.sim.player.guns} == {"uzi", "pistol"}
    hands.run("lua game.win(); wait 80")
    hands.choose("Continue")
    assert hands.menu.root == "ending"
    hands.choose("Main menu")
    hands.choose("Continue")
    assert hands.game.level_name == "two" and not hands.menu.is_open


def test_death_offers_the_save_made_in_the_pause_and_a_damaged_one_says_why_it_fails(hands):
    hands.run("setpos 3 3 0; wait 5")
    hands.tap("escape")
    hands.choose("Save")
    hands.tap("escape")
    hands.run("setpos 0 0 16; wait 200")
    assert hands.page.title == "Killed in action"
    hands.choose("Try again")
    assert hands.watcher.after()["pos"][:2] == [3, 3]
    (save,) = (hands.game.user_folder / "saves").iterdir()
    save.write_bytes(save.read_bytes()[:-9])
    hands.run("menu load")
    hands.tap("enter")
    assert save.name in hands.page.text
    hands.tap("enter", "delete", "arrow_down", "enter")
    assert not save.exists() and hands.page.title == "Load"


def test_a_users_level_is_listed_and_its_name_is_never_read_as_commands(hands):
    folder = hands.game.user_folder / "maps"
    folder.mkdir()
    (folder / "a; quit.map").write_text("{ broken")
    hands.run("menu levels")
    hands.choose("a; quit")
    assert "a; quit.map:1" in hands.page.text and not hands.game.is_over
    hands.tap("escape", "escape", "escape")
    hands.run("menu skirmish")
    hands.choose("two")
    assert (hands.game.level_name, hands.game.sim.state.setup.mode) == ("two", "skirmish")


def test_a_lost_skirmish_shows_its_wave_and_its_points(hands):
    hands.run("skirmish one; lua skirmish.wave = 7; lua game.award(40); wait 6; lua game.lose(); wait 200")
    assert hands.page.kicker.endswith("Wave 7") and hands.page.report.score == 40


def test_a_deathmatch_is_begun_from_the_menu_and_ends_on_the_page_for_ones_own_team(hands):
    hands.run("menu modes")
    hands.choose("Team deathmatch")
    hands.choose("two")
    hands.tap("enter")
    hands.run("lua game.team_score('bravo', 9); lua contest.finish(); menu result")
    assert (hands.page.title, hands.page.text) == ("Defeat", "Bravo wins, 9 to 0")
    assert any(name.endswith("player") for name, _ in hands.page.facts)


def test_a_win_is_a_new_best_which_then_stands_beside_its_level_and_among_the_records(hands):
    hands.run("map two")
    hands.game.sim.script.run("game.win()")
    hands.run("wait 80")
    assert (hands.page.report.badge, hands.page.report.grade) == ("A new best", "gold")
    hands.tap("arrow_left")
    assert hands.menu.row.label == "Main menu"
    hands.run("restart; god; lua game.win(); wait 80")
    assert not hands.page.report.badge and hands.page.report.note.endswith("cheat: god")
    hands.run("menu levels")
    assert [(row.label, row.best, row.grade) for row in hands.page.rows if row.best] == [
        ("two", "10,000", "gold")
    ]
    hands.run("menu records")
    assert hands.menu.row.card.medals == ["gold", "time"]


def test_a_dropped_mod_is_switched_off_and_stays_off(hands, play):
    hands.run("menu main; menu mods")
    hands.choose("tiny")
    assert not is_mounted("tiny") and hands.menu.row.value == "Off"
    play()
    assert not is_mounted("tiny")
    hands.choose("tiny")
    assert is_mounted("tiny")


def test_a_slider_follows_the_pointer_and_is_written_when_it_is_let_go(hands):
    hands.run("menu sound")
    hands.frame()
    slider = next(spot for spot in hands.menu.spots if spot.is_slider)
    hands.router.point(slider.right - 1, slider.top + 2)
    hands.router.press("mouse1")
    hands.router.point(-50, 0)
    hands.frame()
    assert hands.game.settings[options.VOLUME] == 0 and not (hands.game.user_folder / "config.txt").exists()
    hands.router.release("mouse1")
    hands.frame()
    assert hands.config == "snd_volume = 0\n"


def test_a_display_mode_reverts_unless_it_is_kept(hands):
    for answer, expected in (((), None), (("escape",), None), (("arrow_down", "enter"), (960, 540))):
        hands.run("menu resolution")
        hands.choose("960 × 540")
        assert hands.game.settings[options.RESOLUTION] == (960, 540)
        hands.tap(*answer)
        hands.menu.pass_time(13)
        assert hands.game.settings[options.RESOLUTION] == expected
    assert hands.config == "resolution = 960x540\n"


def test_a_key_that_is_taken_changes_places_and_the_defaults_come_back(hands):
    bindings = hands.game.settings.bindings
    hands.run("menu keyboard")
    hands.choose("Jump")
    hands.tap("pad_a", "lshift")
    assert (bindings["shift"], bindings["space"]) == ("+jump", "+sprint")
    assert hands.config == "bind space +sprint\nbind shift +jump\n"
    hands.choose("Restore defaults")
    hands.choose("Restore defaults")
    assert (bindings["shift"], bindings["space"]) == ("+sprint", "+jump")


def test_every_page_is_worded_in_both_languages_and_the_language_switches_live(hands):
    hands.run("menu settings")
    hands.choose("Language")
    assert hands.page.title == "設定" and hands.config == "language = ja-JP\n"
    hands.run("lua game.briefing { title = 'menu.briefing' }")
    for name in [*(name for name in PAGES if name not in ("main", "lobby", "friends")), "main"]:
        hands.run(f"menu {name}")
        hands.frame()
        page = hands.page
        words = [page.title, page.text, *(text for row in page.rows for text in (row.label, row.card.text))]
        assert not any(text.startswith(("menu.", "setting.", "action.", "score.")) for text in words), name
        assert not page.title.isascii() or name == "mods"


def test_continue_takes_the_latest_living_game_and_offers_the_campaign_beside_it(hands):
    hands.run("campaign; next; skirmish one; wait 5; quicksave; lua game.lose(); save lost; menu main")
    hands.choose("Continue")
    assert (hands.game.sim.state.setup.mode, hands.game.sim.state.status) == ("skirmish", "playing")
    hands.run("menu main")
    hands.choose("Continue the campaign")
    assert (hands.game.level_name, hands.game.sim.state.setup.mode) == ("two", "mission")


def test_a_mods_mode_is_offered_on_any_level_and_names_its_saves(hands):
    texts = '"mode.hunt.title" = "Manhunt"\n"mode.hunt.about" = "Find them."'
    write_mod(hands.game.user_folder / "mods/tiny", {"modes/hunt.lua": "", "languages/en-US.toml": texts})
    hands.game.texts.load()
    hands.run("menu main")
    hands.choose("Game modes")
    assert [row.label for row in hands.page.rows] == ["Team deathmatch", "Siege", "Skirmish", "Manhunt"]
    hands.choose("Manhunt")
    assert hands.page.text == "Find them."
    hands.choose("two")
    assert (hands.game.level_name, hands.game.sim.state.setup.mode) == ("two", "hunt")
    hands.run("save mine; menu load")
    assert hands.page.rows[0].card.text == "Manhunt"
