"""Records lines, has them heard, and records again those that were misheard."""

import io
import math
from pathlib import Path

import soundfile

from forge.speech import acoustics, manifest, recogniser
from forge.speech.checking import listen
from forge.speech.lines import DIRECTIONS, Line, time_limits
from forge.speech.manifest import Entry
from forge.speech.performance import perform
from mozu.core.arrays import F64

_SQUEEZE = 0.9  # from 0, the best that Vorbis can do, to 1, the smallest
_BATCH = 140  # lines between two writings of the manifest, so that little is lost to an interruption


def record(root: Path, lines: list[Line], entries: dict[str, Entry]) -> None:
    """Gives each line its next take, and keeps that if it is heard better than the last."""
    limits = time_limits()
    for start in range(0, len(lines), _BATCH):
        batch = lines[start : start + _BATCH]
        tried = [entries[each.name].tries if each.name in entries else 0 for each in batch]
        files = [_encoded(perform(line, DIRECTIONS[way])) for line, way in zip(batch, tried, strict=True)]
        takes = [(line, recogniser.read(io.BytesIO(file))) for line, file in zip(batch, files, strict=True)]
        hearings = listen(takes, f"take {tried[0]}")
        for line, way, file, (length, errors, heard) in zip(batch, tried, files, hearings, strict=True):
            best = entries.get(line.name)
            is_cut_off = soundfile.info(io.BytesIO(file)).duration > limits.get(line.name, math.inf)
            if best is None or (errors < best.errors and not is_cut_off):
                first = best.first_errors if best else errors
                best = Entry(line.digest, way, 0, length, first, errors, heard if errors else "")
                line.path(root).parent.mkdir(parents=True, exist_ok=True)
                line.path(root).write_bytes(file)
            entries[line.name] = best._replace(tries=way + 1)
        manifest.write(root, batch[0].language, entries)
        right = sum(not each.errors for each in hearings)
        print(f"{batch[0].language}: {start + len(batch)} of {len(lines)}; {right} heard exactly", flush=True)


def _encoded(sound: F64) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, sound, acoustics.RATE, format="OGG", compression_level=_SQUEEZE)
    return file.getvalue()
