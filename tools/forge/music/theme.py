"""The shrike's theme, and the figures that go with it. Everything is eight bars over the same bass."""

# It leaps a fourth and falls back; it rests on the fourth; it leaps higher; it steps down home.
CALL = "3:1 5:2 6:.5 5:.5 | 4:1 3:2.5 r:.5 | 2:1 3:.5 4:.5 5:1 4:.5 3:.5 | 2:3 r:1 |"
ANSWER = "3:1 5:1 7:1.5 8:.5 | 7:.5 6:.5 5:2.5 r:.5 | 4:1 3:.5 2:.5 3:.5 2:.5 1:1 | 0:3 r:1 |"
THEME = CALL + ANSWER
# The same bars as a lone player might remember them.
MUSING = """0+3:1.5 5:.5 3:2 | r:1 4:.5 3:.5 2:1 0:1 | -1+2:3 3:.5 4:.5 | -3+2:4 |
            0+3+5:2 7:1 5:1 | 2:1.5 4:.5 5:2 | -2+3:2 2:1 1:1 | -5+0:4 |"""
# The koto answers wherever the flute holds a note.
REPLIES = """-5+0:4 | r:2 0:.5 2:.5 3:1 | -6+-1:4 | -3:1 0:.5 2:.5 4:1 2:1 |
             -5+0:4 | -3:2 2:.5 4:.5 2:1 | -2:4 | -5:1 -2:.5 0:.5 3:2 |"""
# Only its first leap, asked and not answered.
DOUBT = "r:4 | r:1 3:.5 5:2.5 | r:4 | r:4 | r:4 | r:1 5:.5 6:2.5 | r:4 | r:4 |"
# In long notes, to ride over the drums.
DEFIANCE = """3:1 5:3 | 6:.5 5:.5 3:2 r:1 | 4:1.5 5:.5 7:2 | 5:3 r:1 |
              5:1 7:1 8:2 | 7:.5 6:.5 5:2 r:1 | 4:1 3:1 6:2 | 5:3 r:1 |"""
BASS = "0:8 | -1:4 | -3:4 | 0:4 | -3:4 | -2:4 | 0:4 |"
CLUSTERS = "3+5+6:8 | 2+4+5:8 | 5+6+7:8 | 3+5+6:8 |"
TACET = "r:32 |"

_ON_D, _ON_B, _ON_G, _ON_A = (0, 3, 5, 6), (-1, 2, 5, 7), (-3, 0, 2, 4), (-2, 0, 3, 4)
_CHORDS = (_ON_D, _ON_D, _ON_B, _ON_G, _ON_D, _ON_G, _ON_A, _ON_D)


def figured(figure: str) -> str:
    """One bar, repeated over each chord. `{0}` is the chord's root, and `{3}` the note that leans on it."""
    return "".join(f"{figure.format(*chord)} |" for chord in _CHORDS)


RIPPLE = figured("{0}:.5 {1}:.5 {2}:.5 {1}:.5 {3}:.5 {2}:.5 {1}:1")
PROWL = figured("{0}:.75 {0}:.75 {1}:.5 {0}:.75 {0}:.75 {3}:.5")
TIPTOE = figured("{0}:.5 r:1 {0}:.5 {1}:.5 r:.5 {2}:.5 {3}:.5")
PISTONS = figured("{0}:.5 {0}:.25 {0}:.25 {2}:.5 {0}:.25 {0}:.25 {0}:.5 {3}:.25 {2}:.25 {1}:.5 {0}:.5")
GALLOP = figured("{0}:.5 {1}:.25 {1}:.25 {2}:.5 {1}:.25 {1}:.25 {3}:.5 {2}:.25 {2}:.25 {1}:.5 {2}:.5")
LUNGE = figured("{0}:.25 {0}:.25 {2}:.25 {0}:.25 {0}:.25 {3}:.25 {0}:.25 {0}:.25 {2}:.75 {1}:.75 {0}:.5")
