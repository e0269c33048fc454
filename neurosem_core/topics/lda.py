"""Latent Dirichlet allocation, by stepwise EM on expected counts (as SCVB0: Foulds et al. 2013)."""

from functools import partial

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.spread import spread
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent
from neurosem_core.topics.model import ALPHA, TopicModel, row_table, word_probabilities
from neurosem_core.workers import Workers

PASSES = 12

_MOST_WORDS = 25_000
_FEWEST_WORDS = 100
_WIDEST_SPREAD = 0.2
_BATCH_TOKENS = 2_000_000
_STEPS = 8

# A batch is cut in the same parts however many cores there are, so that its sums are always rounded alike.
_PARTS = 4


def topical_words(corpus: Corpus) -> np.ndarray:
    """The ids of the words that LDA reads: content words, without those too widespread to tell subjects apart."""
    telling = spread(corpus.tokens, len(corpus.vocabulary)) < _WIDEST_SPREAD
    ids = np.flatnonzero(corpus.vocabulary.content & telling)[:_MOST_WORDS].astype(np.int32)
    if len(ids) < _FEWEST_WORDS:
        raise NeurosemError(
            f"Only {len(ids)} words vary from one part of the corpus to another, too few to find topics in. "
            "Add text on more subjects, and remove repeated lines."
        )
    return ids


def train_lda(
    corpus: Corpus, n_topics: int, seed: int = 0, passes: int = PASSES, progress: Progress = silent
) -> TopicModel:
    """Fit topics to the corpus's passages, largest topic first. The same corpus and seed give the same topics."""
    from neurosem_core import simd
    from neurosem_core.topics import lda_kernel

    ids = topical_words(corpus)
    rows = row_table(ids, len(corpus.vocabulary))
    bounds = corpus.sentences[corpus.passages]
    n_passages = len(bounds) - 1
    n_batches = min(max(4, len(corpus.tokens) // _BATCH_TOKENS), n_passages)
    random = np.random.default_rng(seed)

    word_uses = random.gamma(2, 0.5, (len(ids), n_topics)).astype(np.float32)
    word_uses *= corpus.vocabulary.counts[ids, None] / n_topics
    phi = simd.padded_zeros(len(ids), n_topics)
    tallies = [simd.padded_zeros(len(ids), n_topics) for _ in range(_PARTS)]

    def expect(batch: np.ndarray, part: int) -> None:
        passages = batch[part::_PARTS]
        priors, uses = simd.padded_zeros(len(passages), n_topics), simd.padded_zeros(len(passages), n_topics)
        priors[:, :n_topics] = ALPHA
        tallies[part][:] = 0
        texts = (corpus.tokens, bounds[passages], bounds[passages + 1])
        lda_kernel.infer(*texts, rows, phi, simd.lanes_of(phi), priors, uses, _STEPS, tallies[part])

    n_updates = passes * n_batches
    for update in range(n_updates):
        if update % n_batches == 0:
            batches = np.array_split(random.permutation(n_passages), n_batches)
        phi[:, :n_topics] = word_probabilities(word_uses)
        list(Workers().map(partial(expect, np.sort(batches[update % n_batches])), range(_PARTS)))
        # Long steps find the topics; the last ones average over about a pass.
        step = np.float32(0.6 * (1 / n_batches / 0.6) ** (update / n_updates))
        word_uses *= 1 - step
        word_uses += step * n_batches * sum(tallies[1:], tallies[0])[:, :n_topics]
        progress("Topics", (update + 1) / n_updates)
    return TopicModel.from_uses(corpus.vocabulary, ids, word_uses[:, np.argsort(-word_uses.sum(axis=0))])
