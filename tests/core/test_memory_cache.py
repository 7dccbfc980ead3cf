from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File


def words_in(file):
    return file.text().split()


def test_a_result_is_kept_until_a_file_that_went_into_it_changes(tmp_path):
    (path := tmp_path / "words.txt").write_text("one two")
    first = cached_in_memory(words_in, File.on_disk(path))
    assert cached_in_memory(words_in, File.on_disk(path)) is first
    path.write_text("three")
    assert cached_in_memory(words_in, File.on_disk(path)) == ["three"]
