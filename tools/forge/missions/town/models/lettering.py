"""What the town's signs, curtains, banners and posters say, and in what colours."""

from forge.benchwork.easel import Easel
from forge.surfaces.surface import Color

INK, PAPER, RED, INDIGO = (28, 26, 28), (238, 230, 208), (188, 40, 32), (32, 48, 96)
GREEN, GOLD, OAK, SKY, PLUM = (30, 102, 70), (232, 184, 66), (74, 48, 30), (70, 140, 190), (108, 38, 110)

# Boards over doors: the name, the line under it, the letters' colour and the ground's.
BOARDS = {
    "grocer": ("八百政商店", "青果・食料品", PAPER, GREEN),
    "post": ("水瀬郵便局", "〒 POST OFFICE", RED, PAPER),
    "workshop": ("中村輪業", "自転車・オートバイ 修理", INDIGO, GOLD),
    "noodles": ("来々軒", "中華そば・餃子", PAPER, RED),
    "bar": ("スナック 夜霧", "洋酒・カラオケ", (255, 170, 220), (44, 16, 60)),
    "police": ("水瀬交番", "KOBAN", PAPER, INDIGO),
    "bath": ("松の湯", "天然温泉", GOLD, OAK),
    "inn": ("旅館 ひのき屋", "御宿泊・御食事", INK, (196, 160, 110)),
    "school": ("水瀬小学校", "創立明治六年", INK, PAPER),
    "clinic": ("青木医院", "内科・外科・小児科", GREEN, (240, 244, 236)),
    "barber": ("理容 タカハシ", "BARBER", INDIGO, PAPER),
    "brewery": ("水瀬酒造", "銘酒 檜の雫", PAPER, OAK),
    "books": ("山彦書房", "本・雑誌・文具", PAPER, SKY),
    "electric": ("ヒカリ電器", "テレビ・ラジオ", RED, PAPER),
    "fish": ("魚辰", "川魚・仕出し", PAPER, INDIGO),
    "sweets": ("御菓子司 月乃屋", "名物 水瀬まんじゅう", GOLD, OAK),
    "tools": ("丸金金物店", "荒物・農機具", INK, GOLD),
    "street": ("水瀬本町通り", "ようこそ 水と灯りの町へ", RED, PAPER),
    "brigade": ("水瀬消防団", "火の用心", PAPER, RED),
}
# Lit boxes that stand out from a wall.
UPRIGHTS = {
    "noodles": ("ラーメン", RED, (255, 236, 170)),
    "bar": ("夜霧", PAPER, PLUM),
    "tobacco": ("たばこ", PAPER, RED),
    "drugs": ("くすり", PAPER, (226, 110, 30)),
    "inn": ("ひのき屋", INK, PAPER),
    "coffee": ("喫茶", PAPER, GREEN),
    "sake": ("地酒", PAPER, INDIGO),
    "photo": ("写真", INDIGO, (170, 224, 240)),
    "clinic": ("青木医院", GREEN, (240, 250, 244)),
}
CURTAINS = {
    "noodles": ("中華そば", RED),
    "bath": ("男ゆ女", INDIGO),
    "inn": ("御宿", (96, 44, 60)),
    "sake": ("酒", INDIGO),
}
BANNERS = {"sale": ("大売出し", RED), "festival": ("水瀬秋祭", INDIGO)}
LANTERNS = {"red": ("酒", INK, (250, 62, 26)), "white": ("祭", RED, (255, 196, 110))}
POSTERS = {
    "festival": ("秋祭り", RED, INDIGO),
    "fire": ("火の用心", GOLD, RED),
    "beer": ("生ビール", GOLD, GREEN),
    "flood": ("鐘が鳴ったら高台へ", PAPER, SKY),
}


def board(easel: Easel, name: str, line: str, ink: Color, ground: Color) -> None:
    easel.fill(ground)
    easel.bars(ink, 5, 1, 1)
    easel.write(name, ink, (0.08, 0.12, 0.92, 0.68))
    easel.write(line, ink, (0.15, 0.73, 0.85, 0.91))
    easel.mottle(2, 16, 0.035)


def upright(easel: Easel, text: str, ink: Color, ground: Color) -> None:
    easel.fill(ground)
    easel.write(text, ink, (0.14, 0.07, 0.86, 0.93), is_upright=True)
    easel.light_from(0.5, 0.5)


def curtain(easel: Easel, text: str, ground: Color) -> None:
    easel.fill(ground)
    easel.write(text, PAPER, (0.08, 0.22, 0.92, 0.85))
    easel.mottle(4, 30, 0.06)


def banner(easel: Easel, text: str, ground: Color) -> None:
    upright(easel, text, PAPER, ground)


def poster(easel: Easel, text: str, sun: Color, ground: Color) -> None:
    easel.fill(PAPER)
    easel.fill(ground, (0.05, 0.04, 0.95, 0.68))
    easel.oval(sun, (0.3, 0.12, 0.8, 0.48))
    easel.shape(
        INK, (0.05, 0.68), (0.05, 0.5), (0.3, 0.34), (0.55, 0.56), (0.72, 0.46), (0.95, 0.6), (0.95, 0.68)
    )
    easel.write(text, INK, (0.06, 0.72, 0.94, 0.88))
    easel.line((130, 124, 112), 2, (0.15, 0.93), (0.85, 0.93))


def lantern(easel: Easel, text: str, ink: Color, ground: Color) -> None:
    """It goes right round, so it says the same on both sides."""
    easel.fill(ground)
    for y in range(1, 14):
        easel.line((ground[0] * 4 // 5, ground[1] * 3 // 4, ground[2] * 2 // 3), 1, (0, y / 14), (1, y / 14))
    for x in (0.25, 0.75):
        easel.write(text, ink, (x - 0.12, 0.25, x + 0.12, 0.75), is_upright=True)


def menu(easel: Easel) -> None:
    easel.fill(OAK)
    for index, dish in enumerate(
        ("中華そば", "みそ", "チャーシュー", "ワンタン", "餃子", "炒飯", "ビール", "冷酒")
    ):
        left = index / 8
        easel.fill(PAPER, (left + 0.012, 0.04, left + 0.113, 0.96))
        easel.write(dish, INK, (left + 0.025, 0.08, left + 0.1, 0.72), is_upright=True)
        easel.write(str(650 - 50 * index), RED, (left + 0.02, 0.78, left + 0.105, 0.92))


def blackboard(easel: Easel) -> None:
    chalk = (214, 220, 206)
    easel.fill((36, 66, 54))
    easel.mottle(14, 5, 0.08)
    easel.write("かねが なったら", chalk, (0.06, 0.12, 0.56, 0.32))
    easel.write("みんなで 山へ", (232, 214, 120), (0.06, 0.4, 0.6, 0.66))
    easel.write("おさない かけない もどらない", chalk, (0.06, 0.76, 0.62, 0.88))
    easel.line(chalk, 2, (0.64, 0.85), (0.76, 0.35), (0.82, 0.55), (0.86, 0.45), (0.92, 0.85))
    easel.write("七月九日", chalk, (0.94, 0.08, 0.98, 0.6), is_upright=True)


def calligraphy(easel: Easel) -> None:
    """A class's work, pinned up in two rows."""
    easel.fill((132, 100, 66))
    for index in range(12):
        left, top = index % 6 / 6 + 0.015, index // 6 / 2 + 0.04
        easel.fill(PAPER, (left, top, left + 0.135, top + 0.42))
        word = ("平和", "山川", "ひかり")[easel.random.integers(3)]
        easel.write(word, INK, (left + 0.03, top + 0.04, left + 0.105, top + 0.38), is_upright=True)
