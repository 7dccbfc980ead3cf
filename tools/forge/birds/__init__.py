"""The crow, wings spread: once for the near birds, and once in a few triangles for the rest."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from forge.birds.crow import crow, far_crow
from forge.birds.plumage import plumage
from mozu.core.content.files import File
from mozu.formats.model import Model, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam


def write_crows(root: Path) -> None:
    folder = root / "models/birds"
    folder.mkdir(parents=True, exist_ok=True)
    Image.fromarray(plumage()).save(folder / "crow_color.jpg", quality=92)
    feathers = PbrMaterial(
        "feathers",
        roughness=0.8,
        color_map=TextureImage(File.on_disk(folder / "crow_color.jpg")),
        two_sided=True,
    )
    write_bam(Model([crow(feathers)]), folder / "crow.bam")
    write_bam(Model([far_crow(feathers)]), folder / "crow_far.bam")


RECIPES: dict[str, Callable[[Path], None]] = {"crow": write_crows}
