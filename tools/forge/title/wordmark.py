"""MOZU, cut like a stencil on a crate."""

from forge.title.plate import PAPER, Plate

# Each letter's width and its pieces, between a top at 10 and a foot at 230.
_LETTERS = (
    (
        250,
        "M0 10 L50 10 L50 230 L0 230",
        "M62 10 L125 112 L188 10 L188 98 L125 200 L62 98",
        "M200 10 L250 10 L250 230 L200 230",
    ),
    (
        200,
        "M44 10 L94 10 L94 58 L66 58 L50 74 L50 166 L66 182 L94 182 L94 230 L44 230 L0 186 L0 54",
        "M156 10 L106 10 L106 58 L134 58 L150 74 L150 166 L134 182 L106 182 L106 230"
        "L156 230 L200 186 L200 54",
    ),
    (
        184,
        "M4 10 L184 10 L184 58 L4 58",
        "M110 70 L174 70 L74 170 L10 170",
        "M0 182 L184 182 L184 230 L0 230",
    ),
    (
        200,
        "M0 10 L50 10 L50 166 L66 182 L94 182 L94 230 L44 230 L0 186",
        "M200 10 L150 10 L150 166 L134 182 L106 182 L106 230 L156 230 L200 186",
    ),
)
_GAP = 36


def wordmark() -> Plate:
    plate, across = Plate(960, 240, 1024 / 960), 8
    for width, *pieces in _LETTERS:
        for outline in pieces:
            plate.fill(outline, PAPER, across)
        across += width + _GAP
    return plate
