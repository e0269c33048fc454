"""The thesis's similarities in context (Eq 5.5 to 5.7), for many pairs at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.evaluation.sets.contexts import RatedUses
from neurosem_core.evaluation.topic_vectors import aligned_vectors
from neurosem_core.geometry.gaussians import fit_mixture
from neurosem_core.senses.text import unmarked
from neurosem_core.spaces.space import unit

MEASURES = ("AvgSimC", "MaxSimC")

Prototypes = list[tuple[np.ndarray, np.ndarray]]
"""For each word: (n, n_dims) unit vectors, and the (n_topics, n) part of each topic's probability that each gets."""


@dataclass(frozen=True, eq=False)
class Uses:
    """Uses 2i and 2i + 1 make pair i. Use u is of the word `ids[words[u]]`; `posteriors` is (n_uses, n_topics).

    No alignment changes any of it.
    """

    ids: np.ndarray
    words: np.ndarray
    posteriors: np.ndarray

    @classmethod
    def of(cls, atlas: Atlas, pairs: Sequence[RatedUses]) -> "Uses":
        """The atlas must know every word."""
        ids, words = np.unique([atlas.vocabulary.id(w) for p in pairs for w in (p.word1, p.word2)], return_inverse=True)
        texts = (unmarked(text) for p in pairs for text in (p.context1, p.context2))
        return cls(ids, words, np.array([atlas.topic_posterior(text) for text in texts]))

    def similarities(self, prototypes: Prototypes) -> np.ndarray:
        """(2, n_pairs) `MEASURES`, from the prototypes of `ids`. Probabilities are renormalised over a word's own."""
        uses = np.empty((2, len(self.words), prototypes[0][0].shape[1]), np.float32)
        for use, word in enumerate(self.words):
            vectors, parts = prototypes[word]
            weights = self.posteriors[use] @ parts
            uses[:, use] = weights @ vectors / weights.sum(), vectors[weights.argmax()]
        return (uses[:, ::2] * uses[:, 1::2]).sum(axis=2)


def topic_prototypes(atlas: Atlas, word_ids: np.ndarray, smoothing: float) -> Prototypes:
    """Each word's aligned topic vectors. A word with none has its global vector, whatever the topic."""
    n_topics = len(atlas.topic_spaces)
    vectors = np.zeros((len(word_ids), n_topics, atlas.space.n_dims), np.float32)
    present = np.zeros((len(word_ids), n_topics), bool)
    for topic in range(n_topics):
        found, own = aligned_vectors(atlas, topic, word_ids, smoothing)
        vectors[found, topic], present[found, topic] = own, True
    each, everywhere = np.eye(n_topics, dtype=np.float32), np.ones((n_topics, 1), np.float32)
    return [
        (own[has], each[:, has]) if has.any() else (atlas.space.vectors(word)[None], everywhere)
        for word, own, has in zip(word_ids, vectors, present, strict=True)
    ]


def mixture_prototypes(prototypes: Prototypes, n_components: int | None) -> Prototypes:
    """The means of each word's mixture. A topic's probability goes to the components that account for its vector."""
    mixtures = (fit_mixture(vectors, n_components) for vectors, _ in prototypes)
    return [(unit(m.means), parts @ m.responsibilities) for m, (_, parts) in zip(mixtures, prototypes, strict=True)]
