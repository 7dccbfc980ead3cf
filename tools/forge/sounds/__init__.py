"""The sounds, synthesised from noise and ringing partials."""

import io
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from forge.sounds import contacts, crows, gear, machinery, ordnance, weapons
from forge.sounds.synthesis import RATE, filtered, gain
from forge.sounds.weapons import Gun
from mozu.core.arrays import F64

_SILENCE_DECIBELS = -58
_FADE_SAMPLES = 1000

_GUNS = {
    "ak47": Gun(),
    "pistol": Gun(weight=0.6, crack=1.0, pitch=1.6, cycle=0.5),
    "uzi": Gun(weight=0.68, crack=0.6, pitch=1.25, cycle=0.7),
    "m16a2": Gun(weight=0.8, crack=1.7, pitch=1.35, cycle=0.8),
    "g36c": Gun(weight=0.88, crack=1.3, pitch=0.8, cycle=0.85),
    "lmg": Gun(weight=1.2, crack=1.1, pitch=0.7, cycle=0.9),
    "sniper": Gun(weight=1.45, crack=1.8, pitch=1.1, cycle=0),
    "shotgun": Gun(weight=1.6, crack=0.55, pitch=0.75, cycle=0),
}

# How a sound is made, and its peak in decibels: the balance of the mix is set here.
Recipe = tuple[Callable[[np.random.Generator], F64], float]


def _sounds_of(name: str, gun: Gun) -> dict[str, Recipe]:
    return {
        **{f"{name}_shot_{take}": (partial(weapons.shot, gun), -2) for take in (1, 2, 3)},
        f"{name}_shot_far": (partial(weapons.distant_shot, gun), -3),
        f"{name}_dry": (partial(weapons.dry_fire, gun), -11),
        f"{name}_magazine_out": (partial(weapons.magazine_out, gun), -9),
        f"{name}_magazine_in": (partial(weapons.magazine_in, gun), -7),
        f"{name}_bolt": (partial(weapons.bolt, gun), -6),
    }


_SOUNDS: dict[str, Recipe] = {
    **{
        name: recipe
        for gun in _GUNS.items()
        for name, recipe in _sounds_of(*gun).items()
        if not name.startswith("shotgun_magazine")
    },
    "shotgun_shell": (gear.shell_in, -9),
    "lmg_cover_open": (partial(weapons.magazine_out, Gun(pitch=0.55)), -8),
    "lmg_cover_close": (partial(weapons.magazine_in, Gun(pitch=0.55)), -5),
    "rocket_shot": (ordnance.launch, -2),
    "rocket_shot_far": (partial(weapons.distant_shot, Gun(weight=2.2, crack=0.5)), -3),
    "rocket_dry": (partial(weapons.dry_fire, Gun(pitch=0.8)), -11),
    "rocket_magazine_in": (partial(weapons.magazine_in, Gun(pitch=0.45)), -7),
    "grenade_pin": (ordnance.pin, -10),
    "flare_pin": (ordnance.ignition, -9),
    "claymore_place": (ordnance.set_down, -9),
    "mine_place": (ordnance.set_down, -9),
    "trap_armed": (partial(ordnance.beeps, 2, 1900), -16),
    "trap_tripped": (partial(ordnance.beeps, 3, 2900), -9),
    **{f"explosion_{take}": (ordnance.explosion, -2) for take in (1, 2)},
    **{f"bounce_{take}": (ordnance.bounce, -7) for take in (1, 2)},
    **{f"flyby_{take}": (contacts.bullet_passing, -7) for take in (1, 2)},
    "latch": (machinery.latch, -9),
    "slam": (machinery.slam, -7),
    "rattle": (machinery.rattle, -9),
    "button": (machinery.button, -9),
    "toll": (machinery.toll, -3),
    "splash": (machinery.splash, -5),
    "plop": (machinery.plop, -9),
    "whoosh": (machinery.whoosh, -7),
    "swing": (gear.swing, -10),
    "draw": (gear.draw, -15),
    "selector": (gear.selector, -13),
    "pickup": (gear.pick_up, -10),
    **{f"step_{take}": (contacts.step, -12) for take in (1, 2, 3, 4)},
    "land": (contacts.landing, -7),
    "impact_concrete": (contacts.bullet_on_concrete, -5),
    "impact_metal": (contacts.bullet_on_metal, -5),
    "impact_wood": (contacts.bullet_on_wood, -5),
    "impact_dirt": (contacts.bullet_on_dirt, -6),
    "impact_glass": (contacts.bullet_on_glass, -5),
    "impact_flesh": (contacts.bullet_on_flesh, -4),
    "shatter": (contacts.shatter, -3),
    "collapse": (contacts.collapse, -3),
}
# These are played round and round, so they are neither trimmed nor faded.
_LOOPS: dict[str, Recipe] = {
    "rollers": (machinery.rollers, -13),
    "motor": (machinery.motor, -14),
    "pump": (machinery.pump, -12),
    "crows": (crows.flock, -5),
    "trickle": (machinery.trickle, -11),
}


def _mastered(sound: F64, peak_decibels: float) -> F64:
    audible = filtered(sound, 30, 16000)
    audible = audible[: np.flatnonzero(np.abs(audible) > gain(_SILENCE_DECIBELS))[-1]]
    return audible * gain(peak_decibels) * np.minimum(np.arange(len(audible))[::-1] / _FADE_SAMPLES, 1)


def _write(name: str, root: Path) -> None:
    synthesise, peak_decibels = (_SOUNDS | _LOOPS)[name]
    raw = synthesise(np.random.default_rng(zlib.crc32(name.encode())))
    sound = raw * gain(peak_decibels) if name in _LOOPS else _mastered(raw, peak_decibels)
    encoded, path = io.BytesIO(), root / f"sounds/{name}.ogg"
    soundfile.write(encoded, sound, RATE, format="OGG", compression_level=0.5)
    encoded.seek(0)
    # Every Ogg stream gets a random serial number, so a file that sounds the same is left alone.
    if not (path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(encoded)[0])):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())


RECIPES = {name: partial(_write, name) for name in _SOUNDS | _LOOPS}
