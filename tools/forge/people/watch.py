"""A field watch, worn on the back of the left wrist, where it stays out of the sight picture."""

from forge.people.fabrics import POLYMER, STEEL, lens, moulded, nylon
from forge.people.fields import Field, between, box, cylinder, stripes, union
from forge.people.gloves import WRIST, on_hand
from forge.people.sculpture import Layer, Panel, placed

_FROM_WRIST_METRES = -0.036
_LUMINOUS = moulded((206, 212, 184))


def _pointer(hour: float, inner: float, outer: float, width: float) -> Field:
    """A line on the dial, from one radius to another."""
    bar = box((width, outer - inner, 0.1), width / 4).at((0, (inner + outer) / 2, 0))
    return bar.at((0, 0, 0), (0, 0, 30 * hour))


def _case() -> list[Layer]:
    hours = [_pointer(hour, 0.009 if hour % 3 == 0 else 0.0105, 0.0124, 0.0011) for hour in range(12)]
    hands = [_pointer(10.15, -0.001, 0.007, 0.0015), _pointer(1.8, -0.001, 0.0105, 0.001)]
    notches = [_pointer(hour / 2, 0.0165, 0.02, 0.0012) for hour in range(24)]
    panels = [
        Panel(union(*notches), relief=-0.0004, stitched=False),
        Panel(cylinder(0.0148, 0.1).within(between("z", 0.0)), STEEL, stitched=False),
        Panel(cylinder(0.0136, 0.1).within(between("z", 0.0)), lens((20, 22, 22)), -0.0005, stitched=False),
        Panel(union(*hours, *hands).within(between("z", 0.0)), _LUMINOUS, stitched=False),
    ]
    body = union(cylinder(0.018, 0.011, 0.002), box((0.023, 0.042, 0.007), 0.0025).at((0, 0, -0.003)))
    return [
        Layer(body, POLYMER, panels),
        Layer(cylinder(0.0028, 0.006, 0.001).at((0.019, 0, 0), (0, 90, 0)), STEEL),
    ]


def watch() -> list[Layer]:
    band = between("x", _FROM_WRIST_METRES - 0.0095, _FROM_WRIST_METRES + 0.0095)
    ribs = Panel(stripes("x", 0.019, 0.004, _FROM_WRIST_METRES), nylon((92, 88, 64)), stitched=False)
    strap = Layer(WRIST.grown(0.0028).within(band, 0.0012), nylon((44, 46, 40)), [ribs])
    layers = [strap, *placed(_case(), (_FROM_WRIST_METRES, 0.0, -0.0265), (180, 0, 0))]
    return [layer.moved(on_hand).moved(Field.flipped) for layer in layers]
