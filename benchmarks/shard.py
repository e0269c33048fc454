"""The shard of Wikipedia that the training benchmarks share, in our form and in the peers'."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.timing import DATA_DIR
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.readers import read_documents
from neurosem_core.spaces.word2vec import Word2VecSettings
from neurosem_core.workers import count_cores

SHARD = DATA_DIR / "corpus" / "wiki-00.jsonl.xz"


@contextmanager
def encoded_shard() -> Iterator[Corpus]:
    with TemporaryDirectory() as folder:
        yield encode_corpus(read_documents([SHARD]), Path(folder))


def word_lists(corpus: Corpus, bounds: np.ndarray) -> list[list[str]]:
    """The words between each token offset and the next."""
    words = corpus.vocabulary.spell(corpus.tokens)
    return [words[start:stop] for start, stop in pairwise(bounds.tolist())]


def write_sentences(sentences: Iterable[list[str]], path: Path) -> Path:
    path.write_text("".join(" ".join(sentence) + "\n" for sentence in sentences), "utf-8")
    return path


def gensim_word2vec(path: Path, settings: Word2VecSettings) -> Any:
    """Gensim's vectors under our settings, in its `corpus_file` mode and on every core."""
    from gensim.models import Word2Vec

    return Word2Vec(
        corpus_file=str(path),
        sg=settings.method == "skip-gram",
        vector_size=settings.n_dims,
        window=settings.window,
        negative=settings.negative,
        epochs=settings.epochs,
        sample=settings.sample,
        alpha=settings.rate,
        min_count=settings.min_count,
        workers=count_cores(),
    ).wv
