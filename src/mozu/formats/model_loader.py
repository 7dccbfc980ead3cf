"""Any model file, by its suffix."""

from collections.abc import Callable

from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File, cached_listings
from mozu.core.errors import ContentError
from mozu.formats.gltf.reader import read_gltf
from mozu.formats.model import Model
from mozu.formats.model_textures import FoldedModel
from mozu.formats.panda.reader import read_bam, read_egg
from mozu.formats.wavefront.obj import read_obj

_READERS: dict[str, Callable[[File], Model]] = {
    ".bam": read_bam,
    ".glb": read_gltf,
    ".gltf": read_gltf,
    ".vrm": read_gltf,
    ".obj": read_obj,
    ".egg": read_egg,
}
MODEL_SUFFIXES = tuple(_READERS)
GLTF_SUFFIXES = tuple(suffix for suffix, reader in _READERS.items() if reader is read_gltf)


@cached_listings()
def read_model(file: File) -> Model:
    """Textures are found, but not decoded. Raises ContentError."""
    if file.suffix not in _READERS:
        raise ContentError(file, None, f"this is no model; a model is one of {', '.join(MODEL_SUFFIXES)}")
    try:
        return _READERS[file.suffix](file)
    except MemoryError:
        raise ContentError(file, None, "this model needs more memory than there is") from None


def load_model(file: File) -> Model:
    """`read_model`, from the cache if the file and those that it names are unchanged."""
    return cached_on_disk(FoldedModel, file, _read_folded).unfolded()


def _read_folded(file: File) -> FoldedModel:
    return FoldedModel.of(read_model(file))
