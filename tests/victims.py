"""A guest on the made-up line of `lan.py` whose updates can be tampered with."""

import random
import sys
from dataclasses import replace
from functools import cache

from panda3d.core import load_prc_file_data

from damage import damaged
from lan import CODE, Line, Machine
from lies import Parcel
from mozu.app.bootstrap import assemble
from mozu.app.frontend.render import RenderFrontend
from mozu.app.loop import shielded
from mozu.app.multiplayer.guest import Guest
from mozu.client.audio.samples import open_device
from mozu.client.audio.soundscape import Soundscape
from mozu.net import protocol
from mozu.net.delta import deflated, delta, inflated, patched
from mozu.net.invitation import Invitation
from mozu.net.protocol import Update
from mozu.sim.clock import TICK
from mozu.sim.command import Control
from offscreen import PLAIN, SIZE, screen
from relay import CLEAR


def new_line(lan):
    """A client's end of it, which the next guest to dial gets."""
    near, far = Line(lan, CLEAR), Line(lan, CLEAR)
    near.other, far.other = far, near
    lan._lines.append(near)
    lan._arriving.append(near)
    return far


class Audience(RenderFrontend):
    """It shows and sounds the game, as a window would."""

    def __init__(self, game):
        load_prc_file_data("sound", "audio-library-name null")
        screen().win.set_size(*SIZE)
        super().__init__(game, screen())
        self.sound = Soundscape(open_device(), self.resources, game.settings)

    def begin(self, sim):
        super().begin(sim)
        self.sound.reset()

    def follow(self, sim, events):
        super().follow(sim, events)
        self.sound.follow(self.viewer, events)
        self.sound.update(TICK, is_paused=False)

    def refresh(self):
        if self.game.is_playing and self.game.sim.state.tick % 3 == 0:
            super().refresh()


class Victim(Machine):
    """A guest whose every update is rewritten on its way. He joins again when he has been dropped."""

    def __init__(self, lan, folder, name, is_drawn=False):
        super().__init__(
            lan, game := assemble(folder, 0, (), [each for each in PLAIN if "r_hud" not in each])
        )
        game.frontend = Audience(game) if is_drawn else game.frontend
        game.frontend.load = cache(game.frontend.load)
        self.name, self.lies, self.parcel, self.error = name, [], None, None
        lan.machines.append(self)

    @property
    def is_in(self):
        return isinstance(self.session, Guest) and self.session.status == "playing"

    def join(self):
        far = new_line(self.lan)
        self._updates, receive = {}, far.receive
        far.receive = lambda: [new for each in receive() for new in self._rewritten(each)]
        self.game.switch_to(
            guest := Guest(self.game, Invitation("127.0.0.1", 1, CODE), self.name, self.lan.level)
        )
        guest.wait_for_link()
        guest._end = lambda why, end=guest._end: setattr(self, "error", sys.exception()) or end(why)
        until = self.lan.frames + 30
        self.lan.until(lambda: guest.status in ("playing", "over") or self.lan.frames > until)
        if self.is_in:
            self.game.controls.held = Control.FORWARD | Control.ATTACK

    def turn(self):
        self.events.clear()
        self.game.unread_events.clear()
        with shielded(self.game):
            try:
                super().turn()
            except Exception:
                self.has_tripped = True
                raise

    def _rewritten(self, data):
        if not isinstance(update := protocol.from_server(data), Update):
            return [data]
        base, own_base = self._updates.get(update.base, (None, b""))
        snapshot, own = patched(base, update.world), inflated(update.own, own_base, 1 << 20)
        self._updates = {each: self._updates[each] for each in self._updates if each >= update.base}
        self._updates[update.number], update.base = (snapshot, own), 0
        self.parcel = Parcel(update, snapshot, own, [])
        parcel = Parcel(
            update, replace(snapshot, tables={**snapshot.tables}, records={**snapshot.records}), own, []
        )
        for lie in self.lies:
            lie(parcel)
        update.world, update.own = delta(None, parcel.snapshot), deflated(parcel.own, b"")
        data = protocol.encode(update)
        return [
            *parcel.others,
            data if parcel.damage is None else damaged(data, random.Random(parcel.damage)),
        ]
