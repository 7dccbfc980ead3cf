"""The shrike's theme, and the tunes and figures that go with it.

There are three sections of eight bars: home, away and the way back. Each name here has its melodies for each.
"""

from itertools import groupby

from forge.music.score import Melodies

_D, _B, _G, _A = (0, 3, 5, 6), (-1, 2, 5, 7), (-3, 0, 2, 4), (-2, 0, 3, 4)
HARMONIES = (
    (_D, _D, _B, _G, _D, _G, _A, _D),
    (_G, _G, _D, _D, _B, _A, _G, _A),
    (_B, _D, _B, _A, _G, _G, _A, _D),
)

# The first leaps a fourth and falls back; it rests on the fourth; it leaps higher; it steps down home.
THEME = (
    [
        """3:1 5:2 6:.5 5:.5 | 4:1 3:2.5 r:.5 | 2:1 3:.5 4:.5 5:1 4:.5 3:.5 | 2:3 r:1 |
           3:1 5:1 7:1.5 8:.5 | 7:.5 6:.5 5:2.5 r:.5 | 4:1 3:.5 2:.5 3:.5 2:.5 1:1 | 0:3 r:1""",
        """0:1 3:2 4:.5 3:.5 | 5:3 r:1 | 5:1 4:1 2:1 4:1 | 2:3 r:1 |
           r:1 3:1 5:1 6:1 | 7:2 5:1.5 r:.5 | 3:1.5 4:.5 3:1 1:1 | 0:3 r:1""",
    ],
    [
        """2:1 5:2 6:.5 5:.5 | 7:1.5 5:.5 4:1.5 r:.5 | 3:1 5:.5 3:.5 2:1 1:1 | 0:3 r:1 |
           4:1.5 5:.5 7:2 | 8:1 7:.5 5:.5 3:1.5 r:.5 | 2:1 4:1 5:1 4:1 | 3:3 r:1""",
        """7:3 5:1 | 4:1 2:2.5 r:.5 | 3:1 5:2 6:1 | 5:3 r:1 |
           r:1 7:1 5:1 4:1 | 3:3 r:1 | 2:1.5 0:.5 2:1 4:1 | 3:3 r:1""",
    ],
    [
        """4:1 7:2 8:.5 7:.5 | 5:3 r:1 | 4:1 5:.5 4:.5 2:1 4:1 | 3:3 r:1 |
           2:1 5:1 7:2 | 5:1 4:.5 3:.5 2:1.5 r:.5 | 3:1 4:.5 3:.5 2:1 1:1 | 0:3 r:1""",
        """r:2 2:1 4:1 | 5:1.5 6:.5 5:1.5 r:.5 | 7:1 5:1 4:2 | 3:3 r:1 |
           r:1 0:1 2:1 4:1 | 5:2 7:1.5 r:.5 | 8:2 7:1 6:1 | 5:3 r:1""",
    ],
)
# The same bars as a lone player might remember them.
MUSING = (
    [
        """0+3:1.5 5:.5 3:2 | r:1 4:.5 3:.5 2:1 0:1 | -1+2:3 3:.5 4:.5 | -3+2:4 |
           0+3+5:2 7:1 5:1 | 2:1.5 4:.5 5:2 | -2+3:2 2:1 1:1 | -5+0:4""",
        """-5+0:2 3:1 5:1 | 3:4 | r:1 -1:1 2:1 4:1 | 0+2:4 |
           r:2 5:.5 3:.5 0:1 | -3+2:3 4:1 | 3:1.5 0:.5 -2:2 | 0:4""",
    ],
    [
        """-3+2:1.5 5:.5 2:2 | r:1 5:.5 4:.5 2:2 | 0+3:3 2:.5 1:.5 | -5+0:4 |
           -1+2+5:2 4:1 2:1 | -2+3:4 | 2:1 0:1 -3:2 | -2+0+3:4""",
        """r:1 2:1 4:1 5:1 | -3+2:4 | r:1 5:.5 6:.5 5:1 3:1 | 0:4 |
           -1+4:3 2:1 | 3:1.5 5:.5 3:2 | -3+0+2:4 | r:2 -2+3:2""",
    ],
    [
        """-1+4:2 5:1 4:1 | 0+3:4 | r:1 2:.5 4:.5 7:2 | -2+3:4 |
           -3+2:1.5 4:.5 5:2 | r:2 4:1 2:1 | -2+3:2 2:1 1:1 | -5+0+3:4""",
        """-1+2:4 | r:1 0:.5 3:.5 5:2 | 4:1.5 2:.5 -1:2 | r:1 -2:1 0:1 3:1 |
           2+5:4 | 7:1 5:1 2:2 | -2+3:4 | r:1 1:1 0:2""",
    ],
)
# Only its first leap, asked and not answered.
DOUBT = (
    ["r:4 | r:1 3:.5 5:2.5 | r:4 | r:4 | r:4 | r:1 5:.5 6:2.5 | r:4 | r:4"],
    ["r:4 | r:4 | r:1 3:.5 5:2.5 | r:4 | r:4 | r:4 | r:1 5:.5 7:2.5 | r:4"],
    ["r:1 4:.5 7:2.5 | r:4 | r:4 | r:4 | r:4 | r:1 2:.5 5:2.5 | r:4 | r:4"],
)
# In long notes, to ride over the drums.
DEFIANCE = (
    [
        """3:1 5:3 | 6:.5 5:.5 3:2 r:1 | 4:1.5 5:.5 7:2 | 5:3 r:1 |
           5:1 7:1 8:2 | 7:.5 6:.5 5:2 r:1 | 4:1 3:1 6:2 | 5:3 r:1""",
        """8:3 7:.5 8:.5 | 5:3 r:1 | 7:1 5:1 4:2 | 2:3 r:1 |
           3:.5 5:.5 8:3 | 7:2 5:1 r:1 | 8:1 7:1 6:2 | 5:3 r:1""",
    ],
    [
        """5:1 7:3 | 8:.5 7:.5 5:2 r:1 | 3:1.5 5:.5 6:2 | 5:3 r:1 |
           4:1 5:1 7:2 | 8:3 r:1 | 7:1 5:1 4:2 | 3:3 r:1""",
        """r:2 2:1 4:1 | 7:3 r:1 | r:2 3:1 5:1 | 8:3 r:1 |
           7:1.5 5:.5 4:2 | 3:1 5:2 r:1 | 7:.5 8:.5 7:1 5:2 | 8:3 r:1""",
    ],
    [
        """4:1 7:3 | 8:.5 7:.5 5:2 r:1 | 7:1.5 5:.5 4:2 | 3:3 r:1 |
           2:1 5:1 7:2 | 8:1 7:2 r:1 | 8:1 7:1 6:2 | 5:3 r:1""",
        """7:3 5:1 | 8:3 r:1 | 7:.5 5:.5 4:1 5:2 | 3:3 r:1 |
           r:1 5:1 7:1 5:1 | 4:1 2:2 r:1 | 3:1 4:1 6:2 | 5:3 r:1""",
    ],
)
CLUSTERS = (
    ["3+5+6:8 | 2+4+5:8 | 5+6+7:8 | 3+5+6:8", "r:8 | 4+5+7:8 | r:8 | 3+5+8:8"],
    ["2+4+5:8 | 3+5+6:8 | 4+5+7:8 | 2+3+5:8", "5+7:8 | r:8 | 3+4+5:8 | r:8"],
    ["4+5+7:8 | 3+4+5:8 | 2+5+7:8 | 3+5+6:8", "r:8 | 5+7+8:8 | 2+4+5:8 | r:8"],
)
BOWL = 3 * (["5:8 3:8 5:8 3:8", "5:16 r:16", "r:12 3:12 5:8"],)
TACET = 3 * (["r:32"],)
BASS = tuple(
    [" ".join(f"{chord[0]}:{4 * len(list(bars))}" for chord, bars in groupby(harmony))]
    for harmony in HARMONIES
)


def either(*choices: Melodies) -> Melodies:
    return [[melody for melodies in section for melody in melodies] for section in zip(*choices, strict=True)]


def figured(*bars: str) -> Melodies:
    """These in turn, over each chord. `{0}` is the chord's root, and `{3}` the note that leans on it."""
    return [
        [" | ".join(bars[bar % len(bars)].format(*chord) for bar, chord in enumerate(harmony))]
        for harmony in HARMONIES
    ]


_PROWL, _TIPTOE = (
    "{0}:.75 {0}:.75 {1}:.5 {0}:.75 {0}:.75 {3}:.5",
    "{0}:.5 r:1 {0}:.5 {1}:.5 r:.5 {2}:.5 {3}:.5",
)
_PISTONS = "{0}:.5 {0}:.25 {0}:.25 {2}:.5 {0}:.25 {0}:.25 {0}:.5 {3}:.25 {2}:.25 {1}:.5 {0}:.5"
_GALLOP = "{0}:.5 {1}:.25 {1}:.25 {2}:.5 {1}:.25 {1}:.25 {3}:.5 {2}:.25 {2}:.25 {1}:.5 {2}:.5"
_LUNGE = "{0}:.25 {0}:.25 {2}:.25 {0}:.25 {0}:.25 {3}:.25 {0}:.25 {0}:.25 {2}:.75 {1}:.75 {0}:.5"
_STAB, _WAIT = "{0}+{1}+{2}:1.5 {0}+{1}:1.5 {2}:.5 {3}:.5", "{0}:1.5 {0}:.5 r:2"

RIPPLE = figured("{0}:.5 {1}:.5 {2}:.5 {1}:.5 {3}:.5 {2}:.5 {1}:1")
# The koto answers wherever the flute holds a note.
REPLIES = either(
    figured("{0}:4", "{0}:1 {1}:.5 {2}:.5 {3}:1 {2}:1"), figured("{0}+{1}:4", "r:2 {2}:.5 {1}:.5 {0}:1")
)
PROWL = either(figured(_PROWL), figured(_WAIT, _PROWL), figured(_PROWL, _PROWL, _TIPTOE, _WAIT))
TIPTOE = either(figured(_TIPTOE), figured(_TIPTOE, _WAIT), figured(_WAIT, _TIPTOE, _PROWL, _TIPTOE))
PISTONS = either(figured(_PISTONS), figured(_STAB, _PISTONS), figured(_PISTONS, _LUNGE, _PISTONS, _STAB))
GALLOP = either(figured(_GALLOP), figured(_STAB, _GALLOP), figured(_GALLOP, _PISTONS, _GALLOP, _STAB))
LUNGE = either(figured(_LUNGE), figured(_STAB, _LUNGE), figured(_LUNGE, _GALLOP, _LUNGE, _STAB))
