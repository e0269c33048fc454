"""Word2vec: CBOW and skip-gram with negative sampling, on a corpus or on some of its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent
from neurosem_core.workers import Workers

_BLOCK_SENTENCES = 32
_JOB_BLOCKS = 128
_NOISE_SLOTS_PER_WORD = 16


@dataclass(frozen=True)
class Word2VecSettings:
    """The names and defaults are gensim's, but for `method`, `n_dims` and `rate` (its `sg`, `vector_size`, `alpha`)."""

    method: Literal["cbow", "skip-gram"] = "cbow"
    n_dims: int = 100
    window: int = 5
    negative: int = 5
    epochs: int = 5
    sample: float = 1e-3
    rate: float = 0.025
    min_count: int = 1


@dataclass(frozen=True, eq=False)
class Word2Vec:
    """Row `r` of `inputs` (the word vectors) and of `outputs` (the context vectors) belongs to word `ids[r]`."""

    ids: np.ndarray
    counts: np.ndarray
    inputs: np.ndarray
    outputs: np.ndarray


def count_uses(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    """(n_words,) uses of each word in the given sentences."""
    from neurosem_core.spaces.word2vec_kernel import count_words

    counts = np.zeros(len(corpus.vocabulary), np.int64)
    count_words(corpus.tokens, corpus.sentences, np.array(sentences, np.int64), counts)
    return counts


def train_word2vec(
    corpus: Corpus,
    settings: Word2VecSettings,
    seed: int = 0,
    sentences: np.ndarray | None = None,
    n_threads: int | None = None,
    progress: Progress = silent,
) -> Word2Vec:
    """Train from scratch, on all sentences or on those given.

    Threads update the vectors without locks, so only one thread gives the same vectors twice.
    """
    from neurosem_core import simd
    from neurosem_core.spaces import word2vec_kernel

    sentences = np.arange(len(corpus.sentences) - 1) if sentences is None else np.asarray(sentences, np.int64)
    counts = count_uses(corpus, sentences)
    ids = np.flatnonzero(counts >= max(settings.min_count, 1)).astype(np.int32)
    if not len(ids):
        raise NeurosemError(f"No word occurs {settings.min_count} times. Add text, or lower the minimum count.")
    rows, keep = np.zeros(len(counts), np.int32), np.zeros(len(counts), np.uint32)
    rows[ids] = np.arange(len(ids))
    keep[ids] = _keep_probabilities(counts[ids], settings.sample) * 2**31
    noise = _noise_table(counts[ids])

    random = np.random.default_rng(seed)
    n_dims = settings.n_dims
    inputs, outputs = simd.padded_zeros(len(ids), n_dims), simd.padded_zeros(len(ids), n_dims)
    inputs[:, :n_dims] = (2 * random.random((len(ids), n_dims), np.float32) - 1) / n_dims
    skip_gram = settings.method == "skip-gram"
    shared = 1 if skip_gram else 4

    def run(job: tuple[np.ndarray, float, np.ndarray]) -> float:
        chosen, done, seeds = job
        words, owners = word2vec_kernel.subsample(corpus.tokens, corpus.sentences, chosen, rows, keep, seeds[0])
        rate = np.float32(settings.rate * max(1 - done, 0.004))
        how = (noise, settings.window, settings.negative, shared, skip_gram, rate, seeds[1])
        word2vec_kernel.train(words, owners, inputs, outputs, simd.lanes_of(inputs), *how)
        return done

    for done in (Workers(n_threads) if n_threads else Workers()).map(run, _jobs(sentences, settings.epochs, random)):
        progress("Word vectors", done)
    progress("Word vectors", 1)
    if not np.isfinite(inputs).all():
        raise NeurosemError("Word2vec diverged, as it does on very repetitive text. Remove repeated lines.")
    return Word2Vec(ids, counts[ids], inputs[:, :n_dims], outputs[:, :n_dims])


def _keep_probabilities(counts: np.ndarray, sample: float) -> np.ndarray:
    ratio = sample * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1) if sample else np.ones(len(counts))


def _noise_table(counts: np.ndarray) -> np.ndarray:
    """Rows, each in proportion to its count to the power 3/4."""
    cumulative = np.cumsum(counts**0.75)
    n_slots = _NOISE_SLOTS_PER_WORD * len(counts)
    return cumulative.searchsorted((np.arange(n_slots) + 0.5) * cumulative[-1] / n_slots).astype(np.int32)


def _jobs(
    sentences: np.ndarray, epochs: int, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, float, np.ndarray]]:
    """Sentences to train on, the fraction of training done before them, and two seeds.

    Runs of sentences are shuffled anew in each epoch, so that a corpus sorted by date or subject does not leave its
    last part on top.
    """
    n_blocks = -(-len(sentences) // _BLOCK_SENTENCES)
    for epoch in range(epochs):
        order = random.permutation(n_blocks)
        for start in range(0, n_blocks, _JOB_BLOCKS):
            places = (order[start : start + _JOB_BLOCKS, None] * _BLOCK_SENTENCES + np.arange(_BLOCK_SENTENCES)).ravel()
            seeds = random.integers(2**64, size=2, dtype=np.uint64)
            yield sentences[places[places < len(sentences)]], (epoch + start / n_blocks) / epochs, seeds
