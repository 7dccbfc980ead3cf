"""The colours of one soldier's kit."""

from dataclasses import dataclass

from forge.modelling.paint import Paint


@dataclass(frozen=True, slots=True)
class Outfit:
    uniform: Paint
    carrier: Paint  # the vest and packs
    pouches: Paint
    webbing: Paint
    shell: Paint  # the helmet, knee pads and armour
    mask: Paint
    glove: Paint
    leather: Paint  # boots and palms
    lens: Paint
    badge: Paint
