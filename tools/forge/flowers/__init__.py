"""The clump of cosmos, daisies and bellflowers that grows in place of a body."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from forge.flowers.clump import clump
from forge.flowers.tints import tints
from mozu.core.content.files import File
from mozu.formats.model import Model, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam


def write_flowers(root: Path) -> None:
    picture = root / "models/props/flowers_color.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(tints()).save(picture, optimize=True)
    # A little light of their own stands in for what comes through a petal. Cut-outs are never
    # simplified, which would eat the petals first.
    tinted = TextureImage(File.on_disk(picture))
    petals = PbrMaterial("petals", glow=(0.12, 0.12, 0.12), color_map=tinted, alpha="cutout", two_sided=True)
    write_bam(Model([clump(np.random.default_rng(7), petals)]), picture.with_name("flowers.bam"))


RECIPES: dict[str, Callable[[Path], None]] = {"flowers": write_flowers}
