"""The story's people, who must be told from the enemy at a glance."""

from dataclasses import replace

from forge.people import faces, harness, heads, weights
from forge.people.boots import boot
from forge.people.fabrics import POLYMER, STEEL, cloth, leather, lens, moulded, nylon, smooth_skin
from forge.people.fields import Loft, between, box, cord, cylinder, outline, union
from forge.people.figures import WOODLAND
from forge.people.folds import Gather, folded
from forge.people.gloves import bare_hand, glove
from forge.people.outfit import Outfit
from forge.people.portraits import hair
from forge.people.portraits.cast import AOKI, MORI, SATO
from forge.people.sculpture import Layer, Panel, Piece, following, placed
from forge.people.uniform import on_arm, uniform

RELIEF_BLUE = cloth((84, 142, 196))
RELIEF = replace(
    WOODLAND,
    uniform=cloth((92, 100, 84)),
    carrier=nylon((52, 78, 112)),
    pouches=nylon((70, 84, 98)),
    badge=RELIEF_BLUE,
    lens=lens((40, 44, 48)),
)
_CHEST_POCKETS = box((0.1, 0.2, 0.11), 0.008).at((0.088, 0.12, 1.31)).paired()
_COAT_TAILS = Loft(
    (0.7, 0, 0, 0.222, 0.128), (0.92, 0, -0.01, 0.195, 0.13), (1.1, 0, 0.003, 0.158, 0.11), squareness=2.8
)
_PLACKET = box((0.026, 0.2, 0.56)).at((0, 0.12, 1.2))


def _person(outfit: Outfit, body: list[Layer], head: list[Piece], hand: list[Layer]) -> list[Piece]:
    return [
        Piece(body, weights.body, triangles=3200, grain=0.004),
        *head,
        Piece(hand, weights.hand, triangles=560, grain=0.002, detail=1.4, paired=True),
        Piece(boot(outfit), weights.body, triangles=300, grain=0.003, detail=0.8, paired=True),
    ]


def _clothes(outfit: Outfit, seed: int, panels: list[Panel]) -> list[Layer]:
    """With more sewn on, and without a soldier's pockets."""
    suit, collar, *_ = uniform(outfit, seed)
    return [replace(suit, panels=[*suit.panels, *panels]), collar]


def sergeant() -> list[Piece]:
    outfit = RELIEF
    gear = [
        *harness.plate_carrier(outfit),
        *harness.closed_load(outfit),
        *harness.belt(outfit),
        *harness.holster(outfit),
    ]
    head = hair.headwear(SATO, hair.cropped(SATO.hair), faces.beret(RELIEF_BLUE))
    return _person(outfit, [*uniform(outfit, 50), *gear], head, glove(outfit, outfit.mask))


def engineer() -> list[Piece]:
    outfit = replace(
        WOODLAND, uniform=cloth((176, 92, 44)), webbing=nylon((58, 52, 46)), leather=leather((54, 46, 40))
    )
    silver, skin = nylon((184, 186, 180)), smooth_skin(MORI.skin)
    bands = [
        between("z", 1.17, 1.21).within(between("x", -0.19, 0.19)),
        between("z", 0.34, 0.38),
        on_arm(box((0.2, 0.2, 0.035)).at((0, 0, 0.21))).paired(),
    ]
    panels = [
        *(Panel(band, silver, 0.001) for band in bands),
        Panel(_PLACKET, relief=0.002),
        Panel(_CHEST_POCKETS, relief=0.003),
        Panel(box((0.07, 0.2, 0.022)).at((-0.088, 0.12, 1.385)), silver, 0.001),
    ]
    towel = following(weights.trunk, placed(heads.scarf(cloth((180, 176, 164))), (0, -0.002, -0.016)))
    head = hair.headwear(MORI, hair.cropped(MORI.hair), faces.hard_hat(moulded((214, 174, 48), 0.4)))
    return _person(
        outfit, [*_clothes(outfit, 60, panels), *harness.belt(outfit), *towel], head, bare_hand(skin)
    )


def doctor() -> list[Piece]:
    outfit = replace(
        WOODLAND,
        uniform=cloth((198, 198, 194)),
        webbing=cloth((200, 200, 194)),
        leather=leather((60, 56, 54)),
    )
    scrubs, skin = cloth((72, 132, 128)), smooth_skin(AOKI.skin)
    front = between("y", 0.02)
    opening = outline(
        "xz",
        (-0.06, 1.56),
        (0.06, 1.56),
        (0.05, 1.4),
        (0.012, 1.2),
        (0.04, 0.6),
        (-0.04, 0.6),
        (-0.012, 1.2),
        (-0.05, 1.4),
    ).within(front)
    lapels = (
        outline("xz", (0.05, 1.48), (0.1, 1.43), (0.085, 1.4), (0.1, 1.38), (0.012, 1.2))
        .within(front)
        .paired()
    )
    panels = [
        Panel(lapels, relief=0.004),
        Panel(union(opening, between("z", high=0.8)), scrubs, -0.004),
        Panel(box((0.11, 0.2, 0.13), 0.008).at((0.115, 0.12, 0.9)).paired(), relief=0.003),
        Panel(
            box((0.055, 0.2, 0.035)).at((-0.115, 0.12, 1.32)), moulded((96, 140, 190)), 0.002, stitched=False
        ),
    ]
    suit, collar = _clothes(outfit, 70, panels)
    coat = Layer(
        folded(_COAT_TAILS, 1.1, [Gather((0.7, 0.98), 18, 0.004, 86, reach=0.16)], 71),
        outfit.uniform,
        [replace(panels[1], region=opening), panels[2]],
    )
    head = hair.headwear(AOKI, hair.swept_back(AOKI.hair))
    return _person(
        outfit,
        [suit, replace(collar, paint=scrubs), coat, *following(weights.trunk, _stethoscope())],
        head,
        bare_hand(skin),
    )


def _stethoscope() -> list[Layer]:
    hose = cord(
        0.006,
        (0, -0.098, 1.5),
        (0.075, -0.05, 1.51),
        (0.085, 0.04, 1.475),
        (0.078, 0.098, 1.41),
        (0.07, 0.118, 1.3),
    )
    return [
        Layer(hose.paired(), POLYMER),
        Layer(cylinder(0.02, 0.016).at((0.07, 0.12, 1.285), (90, 0, 0)), STEEL),
    ]
