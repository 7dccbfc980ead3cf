"""The first start: who gets it, its pages, and the preset that it picks."""

from argparse import Namespace
from types import SimpleNamespace

import pytest

from mozu.app.first_start import UNFINISHED, is_first_start, suggest_language
from mozu.app.menus.welcome import Welcome
from mozu.app.preset_trial import PresetTrial
from mozu.app.saves.folder import Saves
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.core.system_language import nearest_language

BARE = {"map": None, "join": None, "exec": None, "commands": [], "headless": False, "offscreen": False}


def is_first(folder, **arguments):
    return is_first_start(
        SimpleNamespace(user_folder=folder, saves=Saves(folder)), Namespace(**BARE | arguments)
    )


def preset_in_use(settings):
    return next(
        name
        for name, each in options.PRESETS.items()
        if each[options.SHADOW_SIZE] == settings[options.SHADOW_SIZE]
    )


def test_only_a_bare_window_of_somebody_new_is_a_first_start(tmp_path):
    (tmp_path / "mozu.log").touch()
    assert is_first(tmp_path) and is_first(tmp_path / "absent")
    assert not any(is_first(tmp_path, **{name: "given"}) for name in BARE)
    for number, name in enumerate(("config.txt", "CONFIG.TXT", "config.prc", "saves/quick.sav")):
        (file := tmp_path / str(number) / name).parent.mkdir(parents=True)
        file.touch()
        assert not is_first(tmp_path / str(number))


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (["ja_JP.UTF-8"], "ja-JP"),
        (["fr", "ja", "en"], "ja-JP"),
        (["en_GB.UTF-8", "ja"], "en-US"),
        (['(\n    "zh-Hans-CN"', '\n    "pt-PT"\n)'], "pt-PT"),
        (["C.UTF-8", "POSIX", ""], None),
    ],
)
def test_the_systems_language_is_matched_as_each_system_spells_it(wanted, code):
    assert nearest_language(wanted, ["en-US", "ja-JP", "pt-BR", "pt-PT"]) == code


@pytest.mark.parametrize(
    ("high", "medium", "low", "picked"),
    [
        (9, 6, 3, "high"),
        (25, 14, 6, "medium"),
        (90, 50, 15, "low"),
        (400, 200, 60, "low"),
        (22, 21, 20, "high"),
    ],
)
def test_the_best_preset_that_is_smooth_or_hardly_slower_is_picked_despite_stalls(high, medium, low, picked):
    trial, frames = PresetTrial(settings := Settings(), set(), is_software=False), 0
    while not trial.picked:
        stall = 3000 if frames < 3 else 40 * (frames % 3 == 0)
        milliseconds = {"high": high, "medium": medium, "low": low}[preset_in_use(settings)]
        trial.add_frame((milliseconds + stall) / 1000)
        frames += 1
    assert trial.picked == preset_in_use(settings) == picked


def test_the_pages_keep_each_answer_overrule_nothing_and_come_again_until_they_are_done(hands, monkeypatch):
    game, settings, context = hands.game, hands.game.settings, hands.picture.ui.menus.context
    folder = game.user_folder
    monkeypatch.setattr("mozu.app.first_start.system_languages", lambda: ["ja_JP.UTF-8"])
    monkeypatch.setattr(context.screen, "is_software", False)
    hands.plugged.append(hands.pad)
    hands.run("menu main")
    suggest_language(game)
    welcome = Welcome(context)
    assert hands.menu.row.label == "日本語"
    hands.frame()
    hands.push("dpad_up", "face_a")
    dim = hands.menu.row.card.curve
    hands.push("dpad_right", "dpad_right")
    assert (
        hands.config == "language = en-US\nr_brightness = 1.1\n" and hands.menu.row.card.curve[20] > dim[20]
    )
    assert is_first(folder), "quitting now must bring the pages back"

    def time_frames(until):
        while not until():
            welcome.update(0.01 if settings[options.DETAIL] is False else 0.3, is_scene_coming=True)

    hands.choose("Next")
    time_frames(lambda: not settings[options.DETAIL])
    hands.menu.leave()
    welcome.update(None, is_scene_coming=True)
    assert settings[options.DETAIL] and not welcome.is_timing, "a timing that is left is undone"
    hands.menu.accept()
    time_frames(lambda: settings[options.PRESET] != "auto")
    assert "has picked Low" in hands.menu.row.card.text and len(hands.menu.row.card.facts) == 3
    assert settings[options.SHADOW_SIZE] == 1024, "as --set has it"
    hands.tap("enter")
    assert hands.menu.row.label == "Start with the training"
    hands.choose("Go to the main menu")
    assert hands.config.endswith("1.1\nr_preset = low\n") and not (folder / UNFINISHED).exists()
    assert welcome.is_over and hands.menu.place.name == "main"

    (folder / "config.txt").unlink()
    suggest_language(game)
    assert settings[options.LANGUAGE] == "en-US"
    Welcome(context)
    hands.choose("Skip the setup")
    assert hands.menu.place.name == "main" and not is_first(folder)
