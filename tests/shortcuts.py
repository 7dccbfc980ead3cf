"""Work that thousands of tests would each repeat to the same end, done once. Only conftest.py imports this.

A test that starts a process of its own runs the game without any of it.
"""

import gc
import pickle
from dataclasses import replace
from functools import cache, lru_cache

from mozu.app.errors import broken_mods
from mozu.app.frontend import scene_host
from mozu.core.caching import disk_cache
from mozu.core.content import files, localization, tables, text
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.content.mounts import mount_content, mounted_mods
from mozu.core.folders import cache_folder
from mozu.core.gc_control import collect_and_freeze
from mozu.formats import compressed_textures

_decode, _load_catalog, _drop_oldest = (
    compressed_textures.read_texels,
    broken_mods.load_catalog,
    disk_cache._drop_oldest,
)
_own_catalog = cache(_load_catalog)
_texels, _scenes = {}, []


def install():
    mount_content()
    # These depend only on the bytes.
    pickled = lru_cache(512)(lambda source, parse=tables._parsed: pickle.dumps(parse(source)))
    tables._parsed = lambda source: pickle.loads(pickled(source))
    text.encoding_of, compressed_textures.read_texels = lru_cache(512)(text.encoding_of), _read_texels
    # The game's own files do not change during a run.
    children = _once_without_mods(File.children)
    File.exists, File.children = (
        property(_once_without_mods(File.exists.fget)),
        lambda file: [*children(file)],
    )
    digest = _once_without_mods(lambda file, digest=files._digest: digest(file.path))
    files._digest = lambda path: digest(File(path))
    texts = _once_without_mods(localization.read_texts)

    def read_texts(file):
        files.record_reads({(file.path, ""): files._digest(file.path)})  # for whatever is cached from them
        return dict(texts(file))

    localization.read_texts = read_texts
    broken_mods.load_catalog = lambda: _load_catalog() if mounted_mods else replace(_own_catalog())
    # Tidying up waits for the end of a file of tests, or of the run.
    scene_host.collect_and_freeze, disk_cache._drop_oldest = _collect_what_is_new, lambda folder: None


def after_a_module():
    if _scenes:
        _scenes.clear()
        collect_and_freeze()


def after_the_run():
    _drop_oldest(cache_folder() / "built")


def _once_without_mods(ask):
    kept = cache(ask)
    return lambda file: (kept if file.path.startswith(CONTENT_ROOT) and not mounted_mods else ask)(file)


def _collect_what_is_new():
    """And not all that pytest holds, which takes as long as building the scene did."""
    _scenes.append(gc.collect())


def _read_texels(picture, *options):
    if not str(picture.file).startswith(("models/", "textures/")):
        return _decode(picture, *options)
    key = hash(picture.data or picture.file.read()), options
    _texels[key] = texels = _texels.pop(key, None) or _decode(picture, *options)
    for oldest in list(_texels)[:-120]:
        _texels.pop(oldest, None)
    return texels
