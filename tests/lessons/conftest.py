import pytest

from neurosem_core.lessons.sample import Sample


@pytest.fixture(scope="session")
def sample():
    return Sample.open()


@pytest.fixture(scope="session")
def short_file(small_corpus_file, tmp_path_factory):
    """About a hundred thousand words of Wikipedia."""
    path = tmp_path_factory.mktemp("lessons") / "short.jsonl"
    path.write_bytes(b"".join(small_corpus_file.read_bytes().splitlines(keepends=True)[:120]))
    return path
