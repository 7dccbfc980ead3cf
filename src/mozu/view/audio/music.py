"""Music. A piece is up to three stems that loop together, and the mood of the fight sets their balance."""

import math
from dataclasses import dataclass
from itertools import takewhile

from panda3d.core import AudioManager, AudioSound

from mozu.core.caching.bank import Bank, Lease
from mozu.view.audio.samples import load_sample, sound_file
from mozu.view.audio.tension import Tension

STINGS = {"won": "sting_won", "lost": "sting_lost"}  # these play once, from full strength
_BALANCE: dict[Tension, tuple[float, float, float]] = {
    "lull": (0.0, 0.0, 0.0),
    "calm": (1.0, 0.0, 0.0),
    "tense": (0.1, 1.0, 0.0),
    "combat": (0.0, 0.5, 1.0),
}
_RISING, _FALLING, _LEAVING = 1.2, 4.0, 1.2  # seconds for a whole fade


@dataclass(slots=True)
class Piece:
    lease: Lease
    stems: list[AudioSound]
    powers: list[float]  # they fade by power, so that the sum keeps level


class Music:
    def __init__(self, device: AudioManager, bank: Bank) -> None:
        self.pieces: dict[str, Piece] = {}  # the one that is wanted, and those still fading away
        self._device, self._bank = device, bank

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
        """All are decoded before any is played, so that they start in step."""
        lease, is_sting = self._bank.lease(), name in STINGS.values()
        others = takewhile(lambda file: file.exists, map(sound_file, (f"{name}_tense", f"{name}_combat")))
        samples = [load_sample(self._device, lease, file, False) for file in (sound_file(name), *others)]
        stems = [sample.sound for sample in samples if sample]
        for stem in stems:
            stem.set_volume(0.0)
            stem.set_loop(not is_sting)
            stem.play()
        return Piece(lease, stems, [float(is_sting)] * len(stems))

    def _stop(self, name: str) -> None:
        piece = self.pieces.pop(name)
        for stem in piece.stems:
            stem.stop()
        piece.lease.release()


def _balance(stems: int, tension: Tension) -> tuple[float, ...]:
    """A piece with no combat stem fights with its tense one, and a piece of one stem always plays."""
    if stems == 1:
        return _BALANCE["calm"]
    return _BALANCE["tense" if stems == 2 and tension == "combat" else tension]
