"""A prop on the bench, and how it becomes the game's model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.modelling.bake import bake, merged
from forge.modelling.hidden import sparing_hidden_faces
from forge.modelling.paint import Coat
from forge.modelling.parts import Part, painted
from forge.props.cards import Cards
from mozu.formats.model import Model, PbrMaterial
from mozu.formats.panda.writer import write_bam

_BULB = PbrMaterial("bulb", color=(1.0, 0.86, 0.62, 1.0), roughness=0.3, glow=(6.0, 6.0, 6.0))


@dataclass(frozen=True, slots=True)
class Prop:
    """In metres."""

    parts: Sequence[Part]
    map_size: int = 512
    edge_reach: float = 0.015
    cards: Cards | None = None
    bulb: Manifold | None = None

    def write(self, path: Path) -> None:
        stem, model = path.with_suffix(""), Model()
        if self.parts:
            model = bake(sparing_hidden_faces(self.parts), stem, self.map_size, self.edge_reach)
        if self.cards:
            model.meshes.append(self.cards.mesh(stem))
        if self.bulb is not None:
            glass = painted(self.bulb, lambda _: Coat((255, 255, 255)), crease_degrees=70)
            model.meshes.append(merged([(glass, np.zeros((len(glass.positions), 2)))], _BULB))
        write_bam(model, path)


def prop_recipes(*builders: Callable[[], Prop]) -> dict[str, Callable[[Path], None]]:
    """Each writes `models/props/NAME.bam`, by its builder's name."""
    return {build.__name__: partial(_write, build) for build in builders}


def _write(build: Callable[[], Prop], root: Path) -> None:
    build().write(root / f"models/props/{build.__name__}.bam")
