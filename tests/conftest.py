import itertools
import lzma
import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from threadpoolctl import threadpool_limits

from neurosem_core import Atlas

settings.register_profile("quick", max_examples=30, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_configure():
    """Tests already run on every core, where BLAS's threads only spin. Their number also changes how it rounds."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threadpool_limits(1, "blas")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs the public data sets in {SHARED}")
    return SHARED


@pytest.fixture(scope="session")
def atlas():
    return Atlas.open()


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, make)` is a path that `make(path)` has written, once for all of a run's processes."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def path_of(name, make):
        with FileLock(root / f"{name}.lock"):
            if not (root / name).exists():
                make(root / name)
        return root / name

    return path_of


@pytest.fixture(scope="session")
def small_corpus_file(shared, once):
    """About a million words of Wikipedia, as JSON Lines."""

    def make(path):
        with lzma.open(shared / "corpus" / "wiki-00.jsonl.xz") as shard:
            path.write_bytes(b"".join(itertools.islice(shard, 1100)))

    return once("small.jsonl", make)


@pytest.fixture(scope="session")
def small_corpus(small_corpus_file, once):
    from neurosem_core.corpus.encode import encode_corpus
    from neurosem_core.corpus.encoded import Corpus
    from neurosem_core.corpus.readers import read_documents

    return Corpus(once("small-corpus", lambda path: encode_corpus(read_documents([small_corpus_file]), path)))


@pytest.fixture(scope="session")
def small_atlas(small_corpus_file, once):
    from neurosem_core.build import build_atlas

    return Atlas.open(once("small-atlas", lambda path: build_atlas(small_corpus_file, path)))
