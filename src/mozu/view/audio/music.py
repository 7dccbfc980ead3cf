"""Music. A piece is up to three stems that loop together, and the mood of the fight sets their balance."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from panda3d.core import AudioManager, AudioSound

from mozu.core.bank import Bank, Lease
from mozu.core.mounts import content
from mozu.view.audio.cues import Cue
from mozu.view.audio.voices import load_sample, sound_for

Tension = Literal["calm", "tense", "combat"]

_STEMS = ("", "_tense", "_combat")  # after the piece's name
_BALANCE = {"calm": (1.0, 0.0, 0.0), "tense": (0.2, 1.0, 0.0), "combat": (0.0, 0.5, 1.0)}
_RISING, _FALLING, _LEAVING = 1.2, 4.0, 1.5  # seconds for a whole fade


@dataclass(slots=True)
class Piece:
    name: str
    lease: Lease
    stems: list[AudioSound] = field(default_factory=list)
    powers: list[float] = field(default_factory=list)  # they fade by power, so that the sum keeps level


class Music:
    def __init__(self, device: AudioManager, bank: Bank) -> None:
        self.pieces: dict[str, Piece] = {}  # the one that is wanted, and those still fading away
        self._device, self._bank = device, bank

    def keep_up(self, name: str, tension: Tension, volume: float, seconds: float) -> None:
        if name and name not in self.pieces:
            self.pieces[name] = self._start(name)
        for piece in list(self.pieces.values()):
            is_wanted = piece.name == name
            wanted = _balance(len(piece.stems), tension) if is_wanted else [0.0] * len(piece.stems)
            falling = seconds / (_FALLING if is_wanted else _LEAVING)
            for index, stem in enumerate(piece.stems):
                power = piece.powers[index]
                piece.powers[index] = min(max(wanted[index], power - falling), power + seconds / _RISING)
                stem.set_volume(volume * math.sqrt(piece.powers[index]))
            if not is_wanted and not any(piece.powers):
                self._stop(piece)

    def _start(self, name: str) -> Piece:
        """All are decoded before any is played, so that they start in step."""
        piece = Piece(name, self._bank.lease())
        for ending in _STEMS:
            file = content(f"sounds/{name}{ending}.ogg")
            if ending and not file.exists:
                break
            if not piece.lease.take("sounds", file, partial(load_sample, self._device, file)):
                break
            piece.stems.append(sound_for(self._device, file, Cue(name, None, volume=0.0)))
            piece.powers.append(0.0)
        for stem in piece.stems:
            stem.set_loop(True)
            stem.play()
        return piece

    def _stop(self, piece: Piece) -> None:
        for stem in piece.stems:
            stem.stop()
        self.pieces.pop(piece.name).lease.release()


def _balance(stems: int, tension: Tension) -> list[float]:
    """The last stem that a piece has stands in for those that it lacks."""
    powers = _BALANCE[tension]
    return [max(powers[index:]) if index == stems - 1 else powers[index] for index in range(stems)]
