"""Every kind of particle. Lengths are in metres and times in seconds; a pair is a range to draw from."""

import math
from dataclasses import dataclass, replace
from functools import cache

from mozu.core.arrays import Vec

Range = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class ParticleKind:
    picture: str  # in textures/effects/
    count: int
    life: Range
    radius: Range
    speed: Range = (0.0, 0.0)
    spread: float = 0.5  # 0 is straight on, 1 a wide cone, and 10 every way
    growth: float = 1.0  # of the radius, over its life
    drag: float = 0.5  # in a second, speed falls by a factor of e to this power
    fall: float = 0.0  # m/s²; negative rises
    spin: float = 0.0  # radians a second, at most
    streak: float = 0.0  # seconds of its own motion that it is drawn out over
    scatter: float = 0.0  # of where it starts
    color: Vec | None = None  # sRGB; else that of what it came from
    pallor: float = 0.0  # powder is paler than what it was ground from; 1 is white
    opacity: float = 1.0
    fade: float = 0.3  # the share of its life over which it goes
    onset: float = 0.001  # the share of its life over which it appears
    glow: float = 0.0  # its own light; at 0 it is lit by the level
    is_added: bool = False  # to what is behind it, rather than covering that
    is_film: bool = False  # plays its picture's cells in turn, rather than picking one
    pierces: bool = False  # walls do not stop it


WHITE: Vec = (1.0, 1.0, 1.0)
_BLOOD: Vec = (0.3, 0.03, 0.025)

# Each has a line for its size and life, one for how it moves, and one for how it looks.
# fmt: off
_JET = ParticleKind(picture="billow", count=6, life=(0.3, 0.6), radius=(0.045, 0.075), growth=3.6,
             speed=(2, 9), spread=0.2, drag=9, fall=3,
             fade=0.9)
_PUFF = ParticleKind(picture="smoke", count=4, life=(1, 2), radius=(0.1, 0.16), growth=4,
              speed=(0.6, 2.6), spread=0.6, drag=4, fall=0.35, spin=0.7,
              pallor=0.65, opacity=0.6, fade=1)
_CHIPS = ParticleKind(picture="chip", count=9, life=(0.45, 0.9), radius=(0.008, 0.022),
               speed=(1.5, 5), spread=0.7, fall=9.8, spin=25)
_SLIVERS = ParticleKind(picture="chip", count=18, life=(0.45, 0.9), radius=(0.003, 0.009),
                 speed=(0.5, 3), spread=0.7, fall=9.8, streak=0.01,
                 opacity=0.7)
_SPARKS = ParticleKind(picture="tracer", count=12, life=(0.12, 0.45), radius=(0.007, 0.013),
                speed=(2, 9), spread=0.9, drag=2, fall=7, streak=0.022,
                color=WHITE, fade=0.7, glow=14, is_added=True)
_GLINT = ParticleKind(picture="flash_front", count=1, life=(0.05, 0.05), radius=(0.14, 0.22),
               color=WHITE, glow=8, is_added=True)
_DROPS = ParticleKind(picture="glow", count=22, life=(0.4, 0.85), radius=(0.008, 0.018),
               speed=(1.5, 4.5), spread=0.3, fall=9.8, streak=0.014)
_SPLAT = ParticleKind(picture="blood", count=2, life=(0.16, 0.26), radius=(0.05, 0.08), growth=3,
               speed=(0.3, 1.2), drag=5, fall=3,
               color=(0.8, 0.8, 0.8), fade=0.7)
_MIST = ParticleKind(picture="billow", count=5, life=(0.3, 0.5), radius=(0.045, 0.07), growth=2.4,
              speed=(0.6, 2.2), spread=0.9, drag=8, fall=1,
              color=(0.72, 0.09, 0.06), opacity=0.85, fade=0.75)
_FIRE = ParticleKind(picture="fireball", count=13, life=(0.4, 0.75), radius=(0.6, 1), growth=2.3,
              speed=(3, 13), spread=1, drag=7, fall=-7, spin=0.8, scatter=0.2,
              color=WHITE, fade=0.45, glow=7, is_film=True)
_SOOT = ParticleKind(picture="billow", count=12, life=(1, 1.4), radius=(0.5, 0.85), growth=2.6,
              speed=(2, 10), spread=0.7, drag=3.2, fall=-2.2, spin=0.25, scatter=0.2,
              color=(0.33, 0.31, 0.29), opacity=0.9, fade=0.6, onset=0.3)
_HALO = ParticleKind(picture="glow", count=1, life=(0.16, 0.16), radius=(3.5, 3.5),
              color=(1.0, 0.72, 0.4), fade=1, glow=5, is_added=True)
_TRAIL = ParticleKind(picture="smoke", count=1, life=(1.2, 2), radius=(0.09, 0.14), growth=4.5,
               speed=(0.1, 0.7), spread=10, drag=3, fall=-0.6, spin=0.5,
               color=(0.8, 0.79, 0.77), opacity=0.4, fade=1, onset=0.04)
_FLAME = ParticleKind(picture="glow", count=1, life=(0.1, 0.18), radius=(0.04, 0.06), growth=0.4,
               speed=(0.3, 1), spread=0.4,
               color=(1.0, 0.7, 0.6), glow=20, is_added=True)
_WATER = ParticleKind(picture="glow", count=7, life=(0.95, 1.15), radius=(0.008, 0.018),
               speed=(4.4, 5.4), spread=0.12, drag=0.1, fall=9.8, streak=0.02,
               color=WHITE)
_PIECES = ParticleKind(picture="chip", count=5, life=(0.8, 1.5), radius=(0.02, 0.09),
                speed=(0.3, 2.5), spread=10, fall=9.8, spin=9, scatter=0.12)
TRACER = ParticleKind(picture="tracer", count=1, life=(1, 1), radius=(0.035, 0.035),
               speed=(140, 140), spread=0, drag=0.01, streak=0.07,
               color=WHITE, fade=0.01, glow=12, is_added=True, pierces=True)
GUN_SMOKE = ParticleKind(picture="smoke", count=2, life=(0.5, 0.9), radius=(0.03, 0.05), growth=4,
                  speed=(1, 3), spread=0.15, drag=4, fall=-0.8, spin=0.7,
                  color=(0.8, 0.8, 0.8), opacity=0.13, fade=1)
_PETAL = ParticleKind(picture="glow", count=16, life=(1.6, 2.8), radius=(0.018, 0.032),
               speed=(1, 3.2), spread=0.9, drag=2.6, fall=0.7, scatter=0.18,
               color=(1.0, 0.72, 0.84), fade=0.4, onset=0.05, glow=1.2)
GROUND_WAVE = ParticleKind(picture="smoke", count=1, life=(0.9, 1.4), radius=(0.25, 0.4), growth=3.4,
                    speed=(9, 15), spread=0.12, drag=4, fall=-0.6, spin=0.7,
                    color=(0.62, 0.58, 0.52), opacity=0.6, fade=1)
# fmt: on

# By a material's `impact`.
IMPACTS = {
    "dust": (_JET, _PUFF, _CHIPS),
    "sparks": (_GLINT, _SPARKS, replace(_PUFF, count=2, opacity=0.3)),
    "splinters": (replace(_JET, count=3), replace(_PUFF, count=2), replace(_CHIPS, count=14, streak=0.014)),
    "shards": (replace(_JET, count=2, opacity=0.4), _SLIVERS),
    "splash": (replace(_JET, count=8, life=(0.4, 0.7), spread=0.08, drag=4, fall=7), _DROPS),
}
# By `hit_feedback.Outcome`. A kill's comes on top of its hit's. Pale dust from the cloth shows against dark
# trees, where blood alone would not.
_LINT = replace(_MIST, count=3, speed=(1.2, 3), color=(0.86, 0.82, 0.72), opacity=0.6)
_SPRAY = replace(_DROPS, count=12, spread=0.7, speed=(1, 3.5), color=_BLOOD)
_HEAD_MIST = replace(_MIST, count=7, life=(0.35, 0.6), speed=(1.5, 3.2), fall=-6, color=(0.95, 0.2, 0.16))
_LAST_MIST = replace(_MIST, count=8, life=(0.6, 1), growth=3, speed=(2, 4), spread=3, opacity=0.6, fade=0.9)
WOUNDS = {
    "body": (_SPLAT, _LINT, _MIST, _SPRAY),
    "head": (_SPLAT, _HEAD_MIST, replace(_SPRAY, count=20)),
    "kill": (_LAST_MIST, replace(_LINT, count=4, life=(0.5, 0.8), speed=(2.5, 4.5), spread=3, opacity=0.4)),
}
BLOODLESS_WOUNDS = {
    "body": (replace(_LINT, count=6, speed=(0.6, 2.6)),),
    "head": (replace(_HEAD_MIST, color=WHITE, opacity=0.6),),
    "kill": (replace(_LAST_MIST, count=10, color=_LINT.color, opacity=0.45),),
}
ARMOUR_HIT = (
    replace(_GLINT, life=(0.15, 0.15), radius=(0.16, 0.2), color=(0.7, 0.85, 1.0)),
    replace(_SPARKS, count=16, life=(0.15, 0.35), speed=(2, 5)),
    replace(_LINT, count=2, color=(0.6, 0.64, 0.7), opacity=0.4),
)
PLUNGE = (  # for each place round a body that falls into water
    replace(
        _DROPS, count=34, radius=(0.008, 0.024), speed=(1.2, 4.6), spread=0.25, scatter=0.12, streak=0.02
    ),
    replace(_JET, count=4, radius=(0.04, 0.06), speed=(0.5, 4), spread=0.1, drag=2, fall=9.8, opacity=0.3),
)
PETALS = (_PETAL, replace(_PETAL, count=9, color=WHITE))  # for each place on a body that turns to flowers
# For each place on a thing that breaks. What is see-through raises no dust, which is the last.
RUBBLE = (
    replace(_PIECES, count=4),
    replace(_PIECES, count=1, life=(7, 12), radius=(0.04, 0.09), fade=0.1),
    replace(_PUFF, count=1, spread=10, opacity=0.3),
)

_SHARDS = replace(_SLIVERS, count=36, life=(0.8, 1.2), radius=(0.006, 0.018), speed=(0.3, 2), spread=1.5)
BROKEN_GLASS = (replace(_SHARDS, color=WHITE, glow=0.35),)
SHORT_CIRCUIT = (
    replace(_GLINT, life=(0.09, 0.09), radius=(0.35, 0.45)),
    replace(_SPARKS, count=30, life=(0.3, 1.1), speed=(0.5, 3.5), spread=1.5, scatter=0.05),
    replace(_PUFF, count=2, speed=(0.1, 0.4), fall=-0.3, color=WHITE, opacity=0.25),
)

# For a blast that hurts within 6 m. These are soon over: the smoke that stays is the simulation's.
BLAST = (
    _FIRE,
    _SOOT,
    _HALO,
    replace(_SPARKS, count=60, life=(0.3, 1.1), radius=(0.01, 0.022), speed=(6, 26), spread=1.2),
)
BLAST_DEBRIS = (
    replace(_CHIPS, count=44, life=(1, 2), radius=(0.012, 0.05), speed=(4, 14)),
    replace(_JET, count=12, life=(0.7, 1.4), radius=(0.22, 0.36), speed=(5, 17), onset=0.3, drag=6),
)

BANG = (
    replace(_SPARKS, count=46, life=(0.2, 0.8), speed=(4, 15), spread=1.4),
    replace(_TRAIL, count=7, life=(1.4, 2.4), radius=(0.14, 0.22), speed=(1, 4), spread=1, opacity=0.22),
)
BANG_GLARE = (
    replace(_GLINT, count=2, life=(0.07, 0.1), radius=(0.8, 1.2), glow=30),
    replace(_HALO, life=(0.2, 0.2), radius=(2.6, 2.6), color=(0.92, 0.95, 1.0), glow=14),
)

# These are poured out for as long as their source lasts.
ROCKET = (_TRAIL, replace(_FIRE, count=1, life=(0.08, 0.12), radius=(0.08, 0.11), speed=(0, 1), scatter=0.01))
FLARE = (_FLAME, replace(_HALO, life=(0.04, 0.07), radius=(0.22, 0.36), color=(1.0, 0.3, 0.22), glow=3))
FLARE_EMBERS = (
    replace(_SPARKS, count=1, speed=(1, 3), spread=0.6, life=(0.3, 0.6), color=(1.0, 0.6, 0.55)),
    replace(_TRAIL, radius=(0.04, 0.07), growth=8, fall=-2, color=(0.75, 0.3, 0.26), glow=0.6),
)
SMOKE_JET = (
    replace(_JET, count=1, life=(0.5, 0.8), radius=(0.03, 0.05), growth=7, speed=(2, 3.4), drag=3, fall=-1.5),
)
WRECK = (  # of a drone
    replace(_TRAIL, radius=(0.06, 0.1), growth=5, fall=-2.2, color=(0.16, 0.15, 0.14), opacity=0.6),
    replace(_SPARKS, count=1, speed=(1, 4)),
)
_FOUNTAIN = (
    replace(_WATER, count=9, radius=(0.012, 0.026), spread=0.15),
    replace(_WATER, picture="billow", count=2, radius=(0.025, 0.04), growth=2.5, spread=0.03, opacity=0.55),
    replace(_WATER, picture="smoke", count=1, radius=(0.05, 0.08), growth=4, streak=0, opacity=0.1),
)
_FOUNTAIN_HEIGHT = 1.25


@cache
def fountain(height: float) -> tuple[ParticleKind, ...]:
    """Its drops live until they have fallen a metre and a half below the nozzle."""
    faster, longer = (
        math.sqrt(height / _FOUNTAIN_HEIGHT),
        math.sqrt(height / 4.9) + math.sqrt((height + 1.5) / 4.9),
    )
    return tuple(
        replace(each, speed=(each.speed[0] * faster, each.speed[1] * faster), life=(0.85 * longer, longer))
        for each in _FOUNTAIN
    )
