"""Writing and reading the embedded atlas's vectors, and joining terms, beside gensim."""

import tempfile
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.phrases import Phrases

from benchmarks.timing import DATA_DIR, Row, timed
from neurosem_core import Atlas
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.corpus.phrases import join_phrases
from neurosem_core.corpus.readers import read_documents
from neurosem_core.exchange.vectors.read import read_vectors
from neurosem_core.exchange.vectors.write import write_word2vec

_N_WORDS = 30_000
_N_ARTICLES = 1000


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return [*_vector_files(Path(folder)), _phrases(Path(folder))]


def _vector_files(folder: Path) -> list[Row]:
    atlas = Atlas.open()
    words, vectors = list(atlas.vocabulary.words[:_N_WORDS]), atlas.space.vectors(slice(_N_WORDS))
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(words, vectors)
    rows = []
    for kind, path in (("text", folder / "vectors.txt"), ("binary", folder / "vectors.bin")):
        what, binary = f"{_N_WORDS:,} vectors as word2vec {kind}", kind == "binary"
        theirs = timed(partial(keyed.save_word2vec_format, str(path), binary=binary), 3)
        ours = timed(partial(write_word2vec, path, words, vectors), 3)
        rows.append(Row(f"Write {what}", ours, "gensim", theirs, "" if binary else "5 decimals; gensim writes all"))
        load = partial(KeyedVectors.load_word2vec_format, str(path), binary=binary)
        gap = np.abs(read_vectors(path).vectors - load().vectors).max()
        ours, theirs = timed(partial(read_vectors, path), 3), timed(load, 3)
        rows.append(Row(f"Read {what}", ours, "gensim", theirs, f"largest difference {gap:.0e}"))
    return rows


def _phrases(folder: Path) -> Row:
    corpus = encode_corpus(
        islice(read_documents(DATA_DIR / "corpus" / "wiki-00.jsonl.xz"), _N_ARTICLES), folder / "plain"
    )
    sentences = [corpus.vocabulary.spell(corpus.tokens[start:end]) for start, end in pairwise(corpus.sentences)]

    def peer() -> None:
        joined = sentences
        for _ in range(2):
            joined = list(Phrases(joined, min_count=10, threshold=0.5, scoring="npmi").freeze()[joined])

    ours = timed(partial(join_phrases, corpus, folder / "joined"), 3)
    return Row(
        f"Join terms in {len(corpus.tokens):,} words", ours, "gensim Phrases", timed(peer, 1), "two rounds of NPMI"
    )
