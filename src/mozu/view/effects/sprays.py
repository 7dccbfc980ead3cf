"""Every kind of particle. Lengths are in metres and times in seconds; a pair is a range to draw from."""

from dataclasses import dataclass, replace

from mozu.core.arrays import Vec

Range = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Spray:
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
    opacity: float = 1.0
    fade: float = 0.3  # the share of its life over which it goes
    glow: float = 0.0  # its own light; at 0 it is lit by the level
    is_added: bool = False  # to what is behind it, rather than covering that
    is_film: bool = False  # plays its picture's cells in turn, rather than picking one


WHITE: Vec = (1.0, 1.0, 1.0)
BLOOD: Vec = (0.42, 0.03, 0.03)

_JET = Spray("smoke", 5, (0.25, 0.5), (0.03, 0.05), (1.5, 7), 0.16, growth=4, drag=9, opacity=0.85, fade=1)
_PUFF = Spray(
    "smoke", 4, (0.9, 1.8), (0.06, 0.1), (0.4, 2), 0.6, 4.5, drag=4, fall=0.35, spin=0.7, opacity=0.5, fade=1
)
_CHIPS = Spray("chip", 9, (0.45, 0.9), (0.005, 0.015), (1.5, 5), 0.7, fall=9.8, spin=25)
_SPARKS = Spray("tracer", 12, (0.12, 0.45), (0.004, 0.008), (2, 9), 0.9, drag=2, fall=7, streak=0.022)
_SPARKS = replace(_SPARKS, color=WHITE, fade=0.7, glow=14, is_added=True)
_GLINT = Spray("flash_front", 1, (0.05, 0.05), (0.1, 0.15), color=WHITE, glow=8, is_added=True)
_DROPS = Spray("glow", 22, (0.4, 0.85), (0.008, 0.018), (1.5, 4.5), 0.3, fall=9.8, streak=0.014)

# By a material's `impact`.
IMPACTS = {
    "dust": (_JET, _PUFF, _CHIPS),
    "sparks": (_GLINT, _SPARKS, replace(_PUFF, count=2, opacity=0.3)),
    "splinters": (replace(_JET, count=3), replace(_PUFF, count=2), replace(_CHIPS, count=14, streak=0.014)),
    "shards": (replace(_JET, count=2, opacity=0.4), replace(_CHIPS, count=18, speed=(0.5, 3), opacity=0.8)),
    "splash": (replace(_JET, count=8, life=(0.4, 0.7), spread=0.08, drag=4, fall=7), _DROPS),
}
WOUND = (
    Spray(
        "blood", 2, (0.16, 0.26), (0.05, 0.08), (0.3, 1.2), growth=3, drag=5, fall=3, color=WHITE, fade=0.7
    ),
    replace(_JET, count=5, speed=(0.5, 3), spread=0.5, color=BLOOD, opacity=0.75),
    replace(_DROPS, count=12, spread=0.7, speed=(1, 3.5), color=BLOOD),
)
BLOODLESS_WOUND = (replace(_JET, speed=(0.5, 2.5), spread=0.5, color=(0.55, 0.53, 0.48), opacity=0.5),)

TRACER = Spray("tracer", 1, (1, 1), (0.022, 0.022), (170, 170), 0, drag=0.01, streak=0.035, color=WHITE)
TRACER = replace(TRACER, fade=0.01, glow=12, is_added=True)
GUN_SMOKE = replace(
    _PUFF, count=2, life=(0.5, 0.9), radius=(0.03, 0.05), spread=0.15, fall=-0.8, opacity=0.13
)
GUN_SMOKE = replace(GUN_SMOKE, speed=(1, 3), color=(0.8, 0.8, 0.8))

# For a blast that hurts within 6 m.
_FIRE = Spray("fireball", 13, (0.4, 0.75), (0.5, 0.85), (2, 11), 1.1, growth=2.3, drag=7, fall=-7, spin=0.8)
_FIRE = replace(_FIRE, scatter=0.2, color=WHITE, fade=0.45, glow=7, is_film=True)
_SOOT = Spray("billow", 12, (2.2, 4), (0.4, 0.7), (1, 8), 0.7, growth=3.2, drag=3.2, fall=-2.2, spin=0.25)
_SOOT = replace(_SOOT, scatter=0.2, color=(0.33, 0.31, 0.29), opacity=0.85, fade=0.85)
BLAST = (
    _FIRE,
    _SOOT,
    Spray("glow", 1, (0.16, 0.16), (3.5, 3.5), color=(1.0, 0.72, 0.4), fade=1, glow=5, is_added=True),
    replace(_SPARKS, count=60, life=(0.3, 1.1), radius=(0.01, 0.022), speed=(6, 26), spread=1.2),
)
BLAST_DEBRIS = (
    replace(_CHIPS, count=44, life=(1, 2), radius=(0.012, 0.05), speed=(4, 14)),
    replace(_JET, count=12, life=(0.7, 1.4), radius=(0.15, 0.28), speed=(8, 26), spread=0.45, drag=6, fall=4),
)
GROUND_WAVE = replace(_PUFF, count=1, life=(1.3, 2.4), radius=(0.25, 0.4), speed=(9, 15), spread=0.12)

# For each tick that they last.
ROCKET_TRAIL = replace(_SOOT, count=1, life=(1.4, 2.2), radius=(0.1, 0.15), speed=(0.1, 0.6), spread=10)
ROCKET_TRAIL = replace(
    ROCKET_TRAIL, growth=4.5, fall=-0.6, scatter=0.02, color=(0.8, 0.79, 0.77), opacity=0.5, fade=1
)
ROCKET_FLAME = replace(_FIRE, count=1, life=(0.06, 0.1), radius=(0.1, 0.14), speed=(0, 1), scatter=0.01)
FLARE_COLOR: Vec = (1.0, 0.3, 0.22)
FLARE = (
    Spray("glow", 1, (0.04, 0.07), (0.22, 0.36), color=FLARE_COLOR, opacity=0.5, glow=4, is_added=True),
    Spray(
        "glow", 1, (0.1, 0.18), (0.04, 0.06), (0.3, 1), 0.4, 0.4, color=(1, 0.7, 0.6), glow=20, is_added=True
    ),
)
FLARE_EMBERS = (
    replace(_SPARKS, count=1, speed=(1, 3), spread=0.6, life=(0.3, 0.6), color=(1.0, 0.6, 0.55)),
    replace(ROCKET_TRAIL, radius=(0.04, 0.07), growth=8, fall=-2, color=(0.75, 0.42, 0.4), opacity=0.3),
)
FOUNTAIN = (
    replace(
        _DROPS, count=7, life=(0.95, 1.15), speed=(4.4, 5.4), spread=0.085, drag=0.1, color=WHITE, streak=0.02
    ),
    Spray(
        "smoke", 1, (0.8, 1.1), (0.05, 0.08), (4, 5), 0.05, 4, 0.2, 9.8, color=WHITE, opacity=0.2, fade=0.6
    ),
)

# For each place on a thing that breaks.
RUBBLE = (
    replace(
        _CHIPS,
        count=5,
        life=(0.8, 1.5),
        radius=(0.02, 0.09),
        speed=(0.3, 2.5),
        spread=10,
        spin=9,
        scatter=0.12,
    ),
    replace(_PUFF, count=1, radius=(0.12, 0.2), spread=10, opacity=0.3),
)
