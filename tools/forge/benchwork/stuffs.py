"""What light models are made of: a colour, times a picture of the sheet."""

from dataclasses import dataclass

from forge.surfaces.surface import Color


@dataclass(frozen=True)
class Stuff:
    color: Color
    picture: str = "plain"
    glow: float = 0.0  # light given off, as a multiple of the colour


def printed(picture: str, glow: float = 0.0, tint: Color = (255, 255, 255)) -> Stuff:
    return Stuff(tint, picture, glow)


TIMBER, CEDAR, PINE = (Stuff(color, "grain") for color in ((88, 62, 44), (150, 104, 66), (206, 172, 122)))
LACQUER, BLACK, IRON = Stuff((116, 32, 26)), Stuff((30, 30, 32)), Stuff((66, 70, 74))
STEEL, GREY, WHITE = Stuff((176, 180, 184)), Stuff((128, 136, 134)), Stuff((226, 224, 216))
CREAM, STRAW, CARDBOARD = Stuff((214, 200, 164)), Stuff((190, 164, 100), "grain"), Stuff((168, 128, 84))
RED, BLUE, NAVY = Stuff((186, 44, 34)), Stuff((56, 112, 168)), Stuff((44, 56, 96))
YELLOW, ORANGE, PINK = Stuff((226, 182, 52)), Stuff((222, 122, 36)), Stuff((222, 140, 156))
GREEN, MINT, OLIVE = Stuff((44, 104, 68)), Stuff((150, 190, 172)), Stuff((78, 86, 58))
LEAF, CLAY, BRASS = Stuff((74, 118, 54), "grain"), Stuff((146, 84, 58)), Stuff((178, 140, 66))
STONE, SLATE = Stuff((140, 138, 130)), Stuff((92, 98, 108))
GLASS = printed("night_glass")
BULB, TUBE = Stuff((255, 214, 150), glow=4), Stuff((226, 244, 255), glow=3)
RED_LIGHT = Stuff((255, 40, 24), glow=4)
