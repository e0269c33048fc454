"""A user's files as an encoded corpus, for as long as they are needed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.readers import read_documents
from neurosem_core.corpus.readers.options import ReadOptions
from neurosem_core.progress import Progress, silent


@contextmanager
def open_corpus(
    *paths: str | PathLike[str],
    options: ReadOptions | None = None,
    min_count: int | None = None,
    keep: Collection[str] = (),
    progress: Progress = silent,
) -> Iterator[Corpus]:
    """Read and tokenise files or folders, in any format that `neurosem build` takes, into a temporary folder."""
    with TemporaryDirectory(prefix="neurosem-", ignore_cleanup_errors=True) as folder:
        documents = read_documents([Path(path) for path in paths], options or ReadOptions(), progress)
        yield encode_corpus(documents, Path(folder), min_count, keep)
