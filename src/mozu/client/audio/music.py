"""Adaptive music: up to three stems that play together, balanced by the tension of the fight."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from panda3d.core import AudioManager, AudioSound, UserDataAudio

from mozu.client.audio.performance import RATE, STRIDE, band_of, perform
from mozu.client.audio.samples import STREAMED_AHEAD, as_bytes, load_reel, sound_file
from mozu.client.viewer import Viewer
from mozu.core.arrays import F32
from mozu.core.caching.resource_cache import Lease, ResourceCache
from mozu.core.content.files import File
from mozu.formats.scores import SCORE_SUFFIX, Score, read_score
from mozu.sim.clock import ticks

Tension = Literal["lull", "calm", "tense", "combat"]

_CONCERNS_HIM = 150.0  # metres
_COMBAT_LINGERS, _TENSION_LINGERS = ticks(3.0), ticks(9.0)
_CALM, _LULL = ticks(95.0), ticks(40.0)  # in a long quiet they take turns, so that the tune does not wear

STINGS = {"won": "sting_won", "lost": "sting_lost"}  # these play once, from full strength
_BALANCE: dict[Tension, tuple[float, float, float]] = {
    "lull": (0.0, 0.0, 0.0),
    "calm": (1.0, 0.0, 0.0),
    "tense": (0.1, 1.0, 0.0),
    "combat": (0.0, 0.5, 1.0),
}
_RISING, _FALLING, _LEAVING = 1.2, 4.0, 1.2  # seconds for a whole fade
_STANDSTILL = 1e-4  # a rate of play
_LEAST_AHEAD = 0.3  # seconds of a score that are always mixed
_SCORED_AHEAD = 2 * STREAMED_AHEAD + 1.0  # and at most; more than the device takes
_BETWEEN_BLOCKS = 0.02  # seconds
_FAST_CARD = 1.0005  # its clock against the computer's, at worst


class TensionGauge:
    def __init__(self) -> None:
        self._combat_until = self._tense_until = 0

    def read(self, viewer: Viewer) -> Tension:
        sim = viewer.sim
        now, here = sim.state.tick, sim.position(viewer.me)
        moods = {
            each.mind.mood
            for each in sim.living()
            if each.mind and each.is_foe_of(viewer.me) and each.mind.mood != "idle"
            if math.dist(sim.position(each), here) < _CONCERNS_HIM
        }
        if "excited" in moods:
            self._combat_until = now + _COMBAT_LINGERS
        if moods or (sim.state.birds["prey"] == viewer.me.number).any():
            self._tense_until = now + _TENSION_LINGERS
        if now < self._tense_until:
            return "combat" if now < self._combat_until else "tense"
        return "calm" if (now - self._tense_until) % (_CALM + _LULL) < _CALM else "lull"


class _Player(NamedTuple):
    """Of a stem that is a score."""

    blocks: Iterator[F32]
    stream: UserDataAudio


@dataclass(slots=True)
class Piece:
    lease: Lease
    stems: list[AudioSound]
    powers: list[float]  # they fade by power, so that the sum keeps level
    players: list[_Player]
    lead: float = 0.0  # seconds that those have played and the listener has yet to hear
    made: list[bytes] = field(default_factory=list)  # held until each has a block, so all run dry together
    rest: float = 0.0  # seconds before it makes another block that is not yet needed

    def play_on(self, passed: float) -> None:
        """One block of one stem, so that no frame has much to do; more only if it would soon run dry."""
        self.lead = max(self.lead - min(passed, STREAMED_AHEAD) * _FAST_CARD, 0.0)
        self.rest, least = self.rest - passed, min(_LEAST_AHEAD + 2 * passed, STREAMED_AHEAD)
        while self.players and self.lead < (least if self.rest > 0.0 else _SCORED_AHEAD):
            self.rest = _BETWEEN_BLOCKS
            self.made.append(as_bytes(next(self.players[len(self.made)].blocks)))
            if len(self.made) == len(self.players):
                for player, block in zip(self.players, self.made, strict=True):
                    player.stream.append(block)
                self.lead, self.made = self.lead + STRIDE / RATE, []


class Music:
    def __init__(self, device: AudioManager, resources: ResourceCache, clock: Callable[[], float]) -> None:
        self.pieces: dict[str, Piece] = {}  # the one that is wanted, and those still fading away
        self._device, self._resources = device, resources
        self._clock, self._fed_at = clock, clock()

    def feed(self) -> None:
        """Updates the device, which decodes ahead. Stems that ran dry in a stall go on in step."""
        now = self._clock()
        passed, self._fed_at = now - self._fed_at, now
        stems = [stem for piece in self.pieces.values() for stem in piece.stems]
        for piece in self.pieces.values():
            piece.play_on(passed)
        with _held_back(stems if passed > STREAMED_AHEAD else []):
            self._device.update()

    def keep_up(self, wanted: str, tension: Tension, volume: float, seconds: float) -> None:
        if wanted and wanted not in self.pieces:
            self.pieces[wanted] = self._start(wanted)
        for name, piece in list(self.pieces.items()):
            goals = _balance(len(piece.stems), tension) if name == wanted else (0.0, 0.0, 0.0)
            rise, fall = seconds / _RISING, seconds / (_FALLING if name == wanted else _LEAVING)
            piece.powers = [
                min(max(goal, power - fall), power + rise)
                for goal, power in zip(goals, piece.powers, strict=False)
            ]
            for stem, power in zip(piece.stems, piece.powers, strict=True):
                stem.set_volume(volume * math.sqrt(power))
            if name != wanted and not any(piece.powers):
                self._stop(name)

    def _start(self, name: str) -> Piece:
        piece, is_sting = Piece(self._resources.lease(), [], [], []), name in STINGS.values()
        others = takewhile(lambda file: file.exists, map(sound_file, (f"{name}_tense", f"{name}_combat")))
        seed = random.getrandbits(32)
        for file in (sound_file(name), *others):
            if file.suffix != SCORE_SUFFIX:
                if reel := load_reel(piece.lease, file):
                    piece.stems.append(reel.sound(self._device, False))
                    piece.stems[-1].set_loop(not is_sting)
            elif score := piece.lease.take("sounds", file, partial(_score_in, file)):
                piece.stems.append(self._device.get_sound(stream := UserDataAudio(RATE, 2, True)))
                if self._device.is_valid():
                    band = band_of(piece.lease, score)
                    piece.players.append(_Player(perform(score, band, seed), stream))
        piece.powers = [float(is_sting)] * len(piece.stems)
        piece.play_on(0.0)
        with _held_back(piece.stems):
            for stem in piece.stems:
                stem.set_volume(0.0)
                stem.play()
        return piece

    def _stop(self, name: str) -> None:
        piece = self.pieces.pop(name)
        for stem in piece.stems:
            stem.stop()
        piece.lease.release()


def _score_in(file: File, _needs: Lease) -> Score:
    return read_score(file)


@contextmanager
def _held_back(stems: list[AudioSound]) -> Iterator[None]:
    """Each takes a moment to decode its first seconds, and none may start before the last is ready."""
    for stem in stems:
        stem.set_play_rate(_STANDSTILL)
    yield
    for stem in stems:
        stem.set_play_rate(1.0)


def _balance(stems: int, tension: Tension) -> tuple[float, ...]:
    """A piece with no combat stem fights with its tense one, and a piece of one stem always plays."""
    if stems == 1:
        return _BALANCE["calm"]
    return _BALANCE["tense" if stems == 2 and tension == "combat" else tension]
