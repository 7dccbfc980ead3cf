"""Pouches and packs. Each is centred on the origin, and its front faces +y."""

from forge.modelling.noise import noise
from forge.modelling.paint import Paint
from forge.people.fabrics import POLYMER, RUBBER, STEEL, moulded
from forge.people.fields import Field, between, box, capsule, cylinder, ellipsoid, stripes, union
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel
from mozu.core.arrays import Vec

_BAKELITE = moulded((92, 52, 34), roughness=0.42)


def stuffed(size: Vec, rounding: float) -> Field:
    """A box of cloth that bulges and sags."""
    lump = min(size)
    return box(size, rounding).raised(lambda p: 0.045 * lump * noise(p.T, (1.3 * lump, lump, 0.6 * lump), 2))


def webbing_rows(region: Field, centre: float = 0.0) -> list[Panel]:
    """Inch-wide tapes an inch apart, tacked down at intervals, for pouches to be threaded on."""
    rows = stripes("z", 0.046, 0.024, centre).within(region)
    tacks = stripes("x", 0.038, 0.001, 0.019).within(rows)
    return [Panel(rows, relief=0.003, stitched=False), Panel(tacks, relief=-0.002, stitched=False)]


def flap_pouch(outfit: Outfit, size: Vec, paint: Paint | None = None) -> list[Layer]:
    width, depth, height = size
    rounding = min(width, depth) * 0.3
    flap = box((width + 0.006, depth + 0.008, height * 0.42), rounding * 0.7).at((0, 0.001, height * 0.31))
    strap = Panel(box((0.02, depth, height * 2)).at((0, depth / 2, 0)), outfit.webbing, 0.002)
    binding = Panel(between("z", height * 0.1, height * 0.1 + 0.008), stitched=False)
    bag = Layer(union(stuffed(size, rounding), flap), paint or outfit.pouches, [binding, strap])
    slot = Panel(between("z", -0.008, -0.005), relief=-0.002, stitched=False)
    return [bag, Layer(box((0.026, 0.012, 0.028)).at((0, depth / 2, -0.004)), POLYMER, [slot], meshed=False)]


def zip_pouch(outfit: Outfit, size: Vec, paint: Paint | None = None) -> list[Layer]:
    width, depth, height = size
    zip_fastener = between("y", 0.1 * depth, 0.1 * depth + 0.005).within(between("z", -0.3 * height))
    face = box((width - 0.025, depth * 0.4, height - 0.03)).at((0, depth / 2, 0))
    panels = [Panel(zip_fastener, POLYMER), *webbing_rows(face)]
    return [Layer(stuffed(size, min(width, depth) * 0.38), paint or outfit.pouches, panels)]


def magazine_pouch(outfit: Outfit) -> list[Layer]:
    """Open at the top, with a magazine held in by a cord."""
    hem = Panel(between("z", 0.044), relief=0.001)
    rows = webbing_rows(between("z", high=0.03), 0.006)
    ribs = Panel(stripes("x", 0.02, 0.004), relief=0.001, stitched=False)
    plate = Panel(between("z", 0.096), STEEL, 0.001, stitched=False)
    pull_tab = Panel(between("x", -0.008, 0.008), outfit.webbing, 0.002, stitched=False)
    magazine = box((0.06, 0.026, 0.08), 0.005).at((0, 0, 0.064), (0, 5, 0))
    return [
        Layer(stuffed((0.074, 0.044, 0.115), 0.011), outfit.pouches, [hem, *rows]),
        Layer(magazine, _BAKELITE, [ribs, plate, pull_tab]),
    ]


def radio(outfit: Outfit) -> list[Layer]:
    knob = cylinder(0.009, 0.03).at((0.015, 0, 0.088))
    aerial = capsule((-0.016, 0, 0.07), (-0.018, -0.004, 0.19), 0.0075, 0.0055)
    band = Panel(between("z", 0.015, 0.04), outfit.webbing, 0.002)
    return [
        Layer(stuffed((0.068, 0.048, 0.11), 0.01), outfit.pouches, [band]),
        Layer(union(box((0.056, 0.036, 0.06), 0.006).at((0, 0, 0.052)), knob), POLYMER),
        Layer(aerial, RUBBER),
    ]


def smoke_grenade(outfit: Outfit) -> list[Layer]:
    stripe = Panel(between("z", 0.028, 0.04), outfit.badge, stitched=False)
    fuze = union(cylinder(0.01, 0.03).at((0, 0, 0.06)), ellipsoid((0.008, 0.02, 0.008)).at((0, 0.008, 0.07)))
    return [
        Layer(cylinder(0.026, 0.1, 0.006), moulded((74, 84, 66)), [stripe]),
        Layer(cylinder(0.03, 0.07, 0.008).at((0, 0, -0.022)), outfit.pouches),
        Layer(fuze, STEEL),
    ]
