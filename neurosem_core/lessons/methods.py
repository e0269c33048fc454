"""Six ways from a corpus to word vectors, behind one call."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np

from neurosem_core.atlas.store import Contents, write_atlas
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces import counts
from neurosem_core.spaces.glove import train_glove
from neurosem_core.spaces.space import Space, quantise
from neurosem_core.spaces.word2vec import Word2VecSettings, train_word2vec

METHODS = ("LSA", "HAL", "PPMI-SVD", "GloVe", "CBOW", "skip-gram")
MOST_DIMS = 1000

# word2vec's usual thinning of common words would leave too little of a smaller corpus.
_LARGE_CORPUS = 2_000_000


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Row r of `vectors` belongs to word r of `vocabulary`. `settings` say how they were learnt."""

    vocabulary: Vocabulary
    vectors: np.ndarray
    settings: dict[str, object]

    @property
    def space(self) -> Space:
        return Space(np.arange(len(self.vectors), dtype=np.int32), quantise(self.vectors), self.vocabulary.counts)

    def save_atlas(self, folder: str | PathLike[str], replace: bool = False) -> None:
        """Write an atlas of this one space, for `Atlas.open` and `neurosem serve --atlas`."""
        write_atlas(Contents(self.vocabulary, self.space, facts={"settings": self.settings}), Path(folder), replace)


def learn_vectors(
    corpus: Corpus,
    method: str,
    n_dims: int = 100,
    n_words: int = 30_000,
    seed: int = 0,
    progress: Progress = silent,
) -> WordVectors:
    """Vectors for the corpus's `n_words` commonest words, by one of `METHODS`. The same seed gives the same ones."""
    name = method_name(method)
    if not 1 <= n_dims <= MOST_DIMS:
        raise NeurosemError(f"A space cannot have {n_dims} dimensions. Ask for 1 to {MOST_DIMS:,}.")
    vocabulary = commonest(corpus.vocabulary, n_words)
    if len(vocabulary) < 2 or np.diff(corpus.sentences).max() < 2:
        raise NeurosemError("Words are learnt from other words. Give sentences with two different words or more.")
    progress(name, 0)
    vectors = _learn(corpus, name, n_dims, len(vocabulary), seed, lambda _, done: progress(name, done))
    progress(name, 1)
    settings = {"method": name, "n_dims": vectors.shape[1], "seed": seed, "corpus": corpus.fingerprint}
    return WordVectors(vocabulary, vectors.astype(np.float32), settings)


def method_name(method: str) -> str:
    """The method as `METHODS` spells it."""
    if name := {name.lower(): name for name in METHODS}.get(method.lower()):
        return name
    raise NeurosemError(f"{quoted(method)} is no method. Choose from {', '.join(METHODS)}.")


def commonest(vocabulary: Vocabulary, n_words: int) -> Vocabulary:
    """The first `n_words` words, under the same ids."""
    return Vocabulary(vocabulary.words[:n_words], vocabulary.counts[:n_words], vocabulary.stop[:n_words])


def _learn(corpus: Corpus, method: str, n_dims: int, n_words: int, seed: int, progress: Progress) -> np.ndarray:
    """The windows, powers and rates were chosen, from a few each, on MEN's development pairs."""
    from scipy.sparse import hstack
    from sklearn.preprocessing import normalize

    text = (corpus.tokens, corpus.sentences, n_words)
    if method == "LSA":
        uses = counts.term_document(corpus.tokens, corpus.sentences[corpus.passages], len(corpus.vocabulary))
        if uses.shape[1] < 2:
            raise NeurosemError("LSA compares documents, and the corpus has one. Split it, such as by paragraph.")
        return counts.svd_vectors(normalize(counts.tf_idf(uses[:n_words]), axis=0), n_dims, 0.5, seed)
    if method == "HAL":
        after = counts.followers(*text, 5, "HAL")
        return counts.svd_vectors(normalize(hstack([after, after.T], format="csr")), n_dims, 0, seed)
    if method == "PPMI-SVD":
        scores = counts.positive_pmi(counts.cooccurrences(*text, 5, "HAL"), smoothing=0.75)
        return counts.svd_vectors(scores, n_dims, 0.5, seed)
    if method == "GloVe":
        return train_glove(counts.cooccurrences(*text, 10, "1/n"), n_dims, 25, seed=seed, progress=progress).vectors
    kind: Literal["cbow", "skip-gram"] = "cbow" if method == "CBOW" else "skip-gram"
    sample = 1e-4 if len(corpus.tokens) > _LARGE_CORPUS else 1e-3
    settings = Word2VecSettings(kind, n_dims, sample=sample, rate=0.1 if kind == "cbow" else 0.05)
    return train_word2vec(corpus, settings, seed, n_threads=1, progress=progress).inputs[:n_words]
