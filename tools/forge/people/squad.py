"""The player's squad. All wear the sergeant's blue, and each has his own head, pack and build."""

from dataclasses import replace

from forge.people import clothes, faces, harness, heads, helmets, weights
from forge.people.boots import boot
from forge.people.fabrics import POLYMER, RUBBER, cloth, moulded, smooth_skin
from forge.people.fields import between, box, cylinder, union
from forge.people.friends import RELIEF, RELIEF_BLUE
from forge.people.gloves import glove
from forge.people.portraits import hair
from forge.people.portraits.cast import ANDO, BABA, CHIBA
from forge.people.pouches import stuffed
from forge.people.sculpture import Layer, Panel, Piece, following, placed, trimming
from forge.people.uniform import on_arm, uniform

_WHITE = cloth((216, 216, 208))


def _mate(clothing: list[Layer], pack: list[Layer], head: list[Piece]) -> list[Piece]:
    """They are mostly seen from behind, so the pack is what tells them apart."""
    suit, *rest = clothing
    armbands = Panel(on_arm(box((0.2, 0.2, 0.07)).at((0, 0, 0.2))).paired(), RELIEF_BLUE, 0.002)
    body = [
        replace(suit, panels=[*suit.panels, armbands]),
        *rest,
        *harness.plate_carrier(RELIEF),
        *harness.closed_load(RELIEF),
        *harness.belt(RELIEF),
        *pack,
    ]
    return [
        Piece(body, weights.body, triangles=4400, grain=0.004),
        *head,
        Piece(glove(RELIEF, RELIEF.mask), weights.hand, triangles=500, grain=0.002, detail=1.3, paired=True),
        Piece(boot(RELIEF), weights.body, triangles=300, grain=0.003, paired=True),
    ]


def _on_the_back(layers: list[Layer]) -> list[Layer]:
    return following(weights.rigid("chest"), placed(layers, (0, -0.19, 1.3), (0, 0, 180)))


def breacher() -> list[Piece]:
    """Big, in a blue helmet, with a sledgehammer across his back."""
    grip = Panel(between("z", high=-0.16), RUBBER, 0.001, stitched=False)
    hammer = [
        Layer(cylinder(0.019, 0.72), moulded((206, 168, 52)), [grip]),
        Layer(box((0.17, 0.066, 0.066), 0.012).at((0, 0, 0.37)), POLYMER),
        Layer(box((0.1, 0.07, 0.2), 0.02).at((0, -0.012, 0)), RELIEF.pouches),
    ]
    slung = trimming(_on_the_back(placed(hammer, (0.02, -0.018, 0), (0, 30, 0))), weights.trunk, 260)
    hat = helmets.round_helmet(moulded((84, 142, 196), 0.6), _WHITE)
    head = hair.headwear(ANDO, hair.cropped(ANDO.hair), hat, triangles=700)
    return [*_mate(uniform(RELIEF, 140), harness.knee_pads(RELIEF), head), slung]


def medic() -> list[Piece]:
    """Bearded, in a blue cap and rolled sleeves, with a white pack."""
    cross = union(box((0.15, 0.1, 0.05)), box((0.05, 0.1, 0.15))).at((0, 0.1, 0.01))
    panels = [Panel(cross, cloth((40, 130, 78)), 0.001), Panel(between("y", 0.03, 0.036), POLYMER)]
    roll = Layer(cylinder(0.055, 0.42, 0.015).at((0, 0.01, -0.225), (0, 90, 0)), RELIEF_BLUE)
    pack = _on_the_back([Layer(stuffed((0.3, 0.16, 0.36), 0.04).at((0, 0.02, 0)), _WHITE, panels), roll])
    clothing = clothes.with_sleeves_rolled(uniform(RELIEF, 150), RELIEF, smooth_skin(BABA.skin))
    head = hair.headwear(BABA, hair.cropped(BABA.hair), helmets.peaked_cap(RELIEF_BLUE), triangles=800)
    return _mate(clothing, pack, head)


def pathfinder() -> list[Piece]:
    """Slight, with a ponytail, a blue headband and scarf, and a coil of rope."""
    turns = [
        cylinder(radius, 1.0).shell(0.03).within(between("z", -0.03, 0.03), 0.014)
        for radius in (0.085, 0.112)
    ]
    tie = Panel(between("x", -0.015, 0.015), RELIEF.webbing, 0.002)
    rope = Layer(union(*turns).at((0, -0.02, -0.04), (90, 0, 0)), cloth((214, 128, 52)), [tie])
    pack = [
        *_on_the_back([rope]),
        *following(weights.trunk, placed(heads.scarf(RELIEF_BLUE), (0, -0.002, -0.016))),
        *harness.holster(RELIEF),
    ]
    head = hair.headwear(CHIBA, hair.ponytail(CHIBA.hair), faces.sweatband(RELIEF_BLUE))
    return _mate(uniform(RELIEF, 160), pack, head)
