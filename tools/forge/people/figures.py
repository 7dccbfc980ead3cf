"""Who wears what."""

from dataclasses import replace

from forge.people import faces, harness, heads, helmets, weights
from forge.people.armour import armour
from forge.people.boots import boot
from forge.people.fabrics import bare_skin, camouflage, cloth, leather, lens, moulded, nylon
from forge.people.gloves import glove
from forge.people.outfit import Outfit
from forge.people.portraits import hair
from forge.people.portraits.cast import KESSLER
from forge.people.sculpture import Layer, Piece, following
from forge.people.uniform import sleeve_cloth, sleeve_panels, uniform
from forge.people.watch import watch

_WOODLAND_BLOTS = [(78, 86, 60), (100, 80, 60), (150, 142, 112), (56, 52, 42)]
WOODLAND = Outfit(
    uniform=camouflage((122, 114, 88), (98, 102, 74), _WOODLAND_BLOTS),
    carrier=nylon((76, 78, 58)),
    pouches=nylon((116, 100, 72)),
    webbing=nylon((62, 60, 46)),
    shell=moulded((92, 86, 66)),
    mask=cloth((42, 43, 40)),
    glove=cloth((98, 86, 66)),
    leather=leather((58, 51, 43)),
    lens=lens((128, 84, 38)),
    badge=cloth((150, 54, 42)),
)
DESERT = Outfit(
    uniform=camouflage(
        (172, 154, 120), (150, 136, 104), [(132, 108, 78), (122, 120, 90), (184, 172, 146), (104, 84, 64)]
    ),
    carrier=nylon((108, 90, 66)),
    pouches=nylon((88, 88, 64)),
    webbing=nylon((82, 66, 48)),
    shell=moulded((122, 102, 74)),
    mask=cloth((84, 80, 62)),
    glove=cloth((70, 68, 56)),
    leather=leather((118, 94, 66)),
    lens=lens((38, 40, 44)),
    badge=WOODLAND.badge,
)
_URBAN_BLOTS = [(52, 60, 72), (102, 110, 116), (44, 48, 56)]
URBAN = Outfit(
    uniform=camouflage((86, 96, 106), (68, 78, 90), _URBAN_BLOTS, size=0.08),
    carrier=nylon((42, 44, 47)),
    pouches=nylon((58, 62, 60)),
    webbing=nylon((32, 33, 35)),
    shell=moulded((52, 55, 58)),
    mask=cloth((34, 35, 38)),
    glove=cloth((48, 50, 52)),
    leather=leather((38, 37, 37)),
    lens=lens((70, 96, 92)),
    badge=WOODLAND.badge,
)
ARMOURED = Outfit(
    uniform=camouflage((78, 80, 82), (66, 68, 71), [(54, 56, 60), (92, 94, 96)]),
    carrier=nylon((58, 60, 63)),
    pouches=nylon((80, 82, 80)),
    webbing=nylon((38, 39, 41)),
    shell=moulded((98, 102, 104), roughness=0.56),
    mask=URBAN.mask,
    glove=URBAN.glove,
    leather=URBAN.leather,
    lens=lens((44, 50, 52)),
    badge=moulded((140, 52, 40)),
)


def _dressed(outfit: Outfit, seed: int, gear: list[Layer], headgear: list[Layer]) -> list[Piece]:
    issued = [*harness.plate_carrier(outfit), *harness.belt(outfit), *harness.knee_pads(outfit)]
    head = [*heads.balaclava(outfit), *following(weights.rigid("head"), headgear)]
    return [
        Piece([*uniform(outfit, seed), *issued, *gear], weights.body, triangles=5500, grain=0.004),
        Piece(head, weights.neck, triangles=1600, grain=0.002, detail=1.7),
        Piece(glove(outfit, outfit.mask), weights.hand, triangles=560, grain=0.002, detail=1.4, paired=True),
        Piece(boot(outfit), weights.body, triangles=380, grain=0.003, detail=1.3, paired=True),
    ]


def soldier() -> list[Piece]:
    outfit = WOODLAND
    headgear = [
        *helmets.high_cut_helmet(outfit, outfit.uniform),
        *heads.goggles(outfit),
        *heads.headset(outfit),
    ]
    return _dressed(outfit, 10, [*harness.assault_load(outfit), *harness.holster(outfit)], headgear)


def scout() -> list[Piece]:
    outfit = DESERT
    scarf = following(weights.trunk, heads.scarf(cloth((104, 108, 82))))
    gear = [*harness.closed_load(outfit), *harness.rucksack(outfit), *scarf]
    return _dressed(outfit, 20, gear, [*helmets.bush_hat(outfit), *heads.shooting_glasses(outfit)])


def raider() -> list[Piece]:
    outfit = URBAN
    helmet = [*helmets.high_cut_helmet(outfit, outfit.shell), *helmets.night_sights(outfit)]
    gear = [*harness.closed_load(outfit), *harness.holster(outfit)]
    return _dressed(outfit, 30, gear, [*helmet, *heads.respirator(outfit)])


def heavy() -> list[Piece]:
    return _dressed(ARMOURED, 40, armour(ARMOURED), helmets.visored_helmet(ARMOURED))


def major() -> list[Piece]:
    """The heavy's plates in black and gold; and a face, which no other enemy shows."""
    outfit = replace(
        ARMOURED,
        uniform=cloth((112, 34, 30)),
        carrier=nylon((40, 40, 42)),
        shell=moulded((48, 49, 54), roughness=0.42),
        badge=moulded((206, 168, 78), roughness=0.35),
    )
    gear = [
        *harness.plate_carrier(outfit),
        *harness.belt(outfit),
        *harness.knee_pads(outfit),
        *armour(outfit),
    ]
    return [
        Piece([*uniform(outfit, 80), *gear], weights.body, triangles=3000, grain=0.004),
        *hair.headwear(KESSLER, hair.cropped(KESSLER.hair), faces.beret(cloth((164, 32, 28)))),
        Piece(glove(outfit, outfit.mask), weights.hand, triangles=400, grain=0.002, paired=True),
        Piece(boot(outfit), weights.body, triangles=240, grain=0.003, detail=0.8, paired=True),
    ]


def woodland_arms() -> list[Piece]:
    sleeves = camouflage((128, 120, 92), (102, 108, 78), _WOODLAND_BLOTS, size=0.055)
    return _arms(
        replace(WOODLAND, uniform=sleeves, glove=cloth((120, 101, 74)), leather=leather((72, 63, 54)))
    )


def raider_arms() -> list[Piece]:
    sleeves = camouflage((92, 104, 116), (72, 84, 98), _URBAN_BLOTS, size=0.055)
    return _arms(replace(URBAN, uniform=sleeves, glove=cloth((70, 73, 78)), leather=leather((48, 47, 47))))


def _arms(outfit: Outfit) -> list[Piece]:
    sleeve = Layer(sleeve_cloth(seed=12), outfit.uniform, sleeve_panels(outfit))
    return [
        Piece([sleeve], weights.sleeve, triangles=1100, grain=0.002, paired=True),
        Piece(
            glove(outfit, bare_skin((164, 122, 98))),
            weights.hand,
            triangles=2300,
            grain=0.0009,
            detail=1.6,
            paired=True,
        ),
        Piece(watch(), weights.sleeve, triangles=420, grain=0.0006, detail=2.0),
    ]
