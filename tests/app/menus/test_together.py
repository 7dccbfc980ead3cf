"""From the menus to a shared game and back, with a friend who has no window, over loopback."""

import time

import pytest

from huds import items
from mozu.app.bootstrap import assemble
from mozu.app.loop import FixedTimestep
from mozu.client.input import clipboard
from mozu.client.ui.comrades import SILENT_AFTER
from mozu.sim.clock import TICK

ODD = "a; quit // {name}"


class Pair:
    def __init__(self, hands, friend):
        self.hands, self.friend, self.clipboard = hands, friend, ""
        self._clocks = FixedTimestep(hands.game), FixedTimestep(friend)

    def until(self, is_so):
        deadline = time.monotonic() + 60
        while not is_so():
            assert time.monotonic() < deadline, self.hands.menu.is_open and self.hands.page
            for clock in self._clocks:
                clock.pass_time(TICK)
            self.hands.picture.refresh()
            time.sleep(0.004)

    def on_page(self, name):
        self.until(lambda: self.hands.menu.is_open and self.hands.menu.place.name == name)
        return [row.label for row in self.hands.page.rows]

    def paste(self):
        self.hands.router.press("lcontrol")
        self.hands.router.edit("v")
        self.hands.router.release("lcontrol")


@pytest.fixture
def pair(hands, monkeypatch):
    friend = assemble(hands.game.user_folder, overrides=["name=Kei"])
    friend.console.output, hands.picture.is_live = lambda fields: None, True
    pair = Pair(hands, friend)
    monkeypatch.setattr(clipboard, "pasted", lambda: pair.clipboard)
    monkeypatch.setattr(clipboard, "copy", lambda text: not setattr(pair, "clipboard", text))
    for game in (hands.game, friend):
        game.console.submit("host_address 127.0.0.1; host_port 0")
    hands.run("menu main")
    hands.choose("Play together")
    yield pair
    friend.close()


def test_a_host_invites_a_friend_and_takes_him_into_a_game_and_back_to_the_lobby(pair):
    hands, friend = pair.hands, pair.friend
    hands.choose("Your name")
    for _ in "player":
        hands.router.edit("backspace")
    hands.type(ODD)
    hands.tap("enter")
    assert f'name = "{ODD}"' in hands.config
    hands.choose("Host a game")
    hands.choose("Copy the invitation")
    friend.console.call("connect", pair.clipboard)
    pair.until(lambda: [seat.name for seat in hands.page.party.seats] == [ODD, "Kei"])
    for label in ("Choose the game", "Levels", "two"):
        hands.choose(label)
    assert hands.page.title.endswith("two") and not hands.menu.row.is_enabled
    assert hands.menu.row.card.text == "Not ready yet: Kei"
    friend.console.submit("ready; say menu.quit")
    pair.until(lambda: hands.menu.row.is_enabled and hands.page.party.chat == [("Kei", "menu.quit", False)])
    hands.choose("Begin")
    assert items(hands.watcher)["loading"]["text"] == "Still loading: Kei"
    pair.until(lambda: friend.session.status == "playing")
    assert friend.level_name == "two" and not hands.menu.is_open

    hands.router.press("y")
    hands.type("y")
    hands.router.release("y")
    hands.type("撃て; ")
    pair.clipboard = "quit\r\n\x1b now"
    pair.paste()
    hands.tap("w", "enter")
    pair.until(lambda: (ODD, "撃て; quit now") in [(each.who, each.said) for each in friend.session.chat])
    assert not hands.game.is_over and hands.watcher.after()["pos"][:2] == [0, 0]
    hands.tap("pad_back+pad_left", "pad_up", "pad_down", "pad_down", "pad_down", "pad_down", "pad_a")
    pair.until(lambda: friend.session.chat[-1].said == "Follow me" and friend.session.chat[-1].team)

    hands.tap("escape")
    assert hands.page.title == "The game goes on"
    hands.choose("Back to the lobby")
    hands.choose("Back to the lobby")
    pair.until(lambda: friend.session.status == "lobby")
    hands.choose("Invite friends")
    hands.choose("Address")
    for key in ("pad_left", "pad_right", "pad_up", "pad_a"):
        hands.tap(key)
    assert hands.page.text.startswith("127.0.0.b:")
    hands.choose("Kei")
    hands.choose("Send away")
    pair.until(lambda: friend.parting == "net.kicked")
    hands.tap("escape")
    hands.choose("Stop hosting")
    assert "Host a game" in pair.on_page("together")


def test_a_guest_pastes_an_invitation_is_told_what_goes_wrong_and_waits_for_the_host(pair):
    hands, friend = pair.hands, pair.friend
    friend.console.submit("map one; host")
    pair.until(lambda: hasattr(friend.session, "invitation"))
    invitation = friend.session.invitation.text
    hands.choose("Join a game")
    pair.clipboard = "see you at nine"
    hands.choose("Paste")
    hands.tap("enter")
    assert hands.page.text.startswith("This is no invitation")
    hands.tap("enter")
    pair.clipboard = invitation[:-1] + ("1" if invitation.endswith("0") else "0")
    pair.paste()
    hands.tap("enter")
    assert hands.page.title == "Connecting…"
    hands.tap("escape")
    assert hands.menu.place.name == "join" and hands.picture.ui.menus.context.party is None
    hands.choose("Join")
    assert pair.on_page("parting") == ["Join again", "OK"] and hands.page.text.startswith("Wrong code")
    hands.choose("OK")

    pair.clipboard = f"[20:15] Kei: come to\n{invitation} !"
    pair.paste()
    hands.tap("enter")
    pair.until(lambda: not hands.menu.is_open)
    assert "Kei" in items(hands.watcher, "+scores")["scoreboard"]["text"] and hands.game.level_name == "one"
    time.sleep(SILENT_AFTER)
    assert items(hands.watcher)["connection"]["text"].startswith("No word from the host")
    hands.tap("escape")
    assert not {"Save", "Load", "Restart", "Invite friends"} & set(pair.on_page("pause"))
    hands.tap("escape")
    friend.console.submit("lua game.lose()")
    assert pair.on_page("failure") == ["Waiting for the host…", "Leave the game"]
    friend.console.submit("disconnect")
    pair.on_page("parting")
    assert hands.page.text == "The host has ended the game." and hands.menu.root == "main"
