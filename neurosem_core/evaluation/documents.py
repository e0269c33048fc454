"""A vector for a whole text, from its words' topic vectors (Eq 5.8 to 5.10)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.atlas.similarity import SMOOTHING
from neurosem_core.evaluation.topic_vectors import aligned_vectors
from neurosem_core.spaces.space import unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# AvgC leaves out a text's topics under this probability, which is most of them.
_LEAST_PROBABILITY = 0.01
_LABEL_PRIOR = 0.5


@dataclass(frozen=True, eq=False)
class Bags:
    """`counts` (n_texts, n_words) of the words `ids`, and (n_texts, n_topics) `posteriors` if the atlas has topics."""

    ids: np.ndarray
    counts: csr_array
    posteriors: np.ndarray | None

    @classmethod
    def of(cls, atlas: Atlas, texts: Sequence[str]) -> Bags:
        from scipy.sparse import csr_array

        encoded = [atlas.vocabulary.encode(text) for text in texts]
        tokens, offsets = np.concatenate(encoded), np.cumsum([0, *map(len, encoded)])
        posteriors = atlas.topic_model.infer(tokens, offsets[:-1], offsets[1:]) if atlas.topic_model else None
        ids, columns = np.unique(tokens, return_inverse=True)
        counts = csr_array((np.ones(len(tokens), np.float32), columns, offsets), shape=(len(texts), len(ids)))
        counts.sum_duplicates()
        return cls(ids, counts, posteriors)

    def weighted(self, rows: np.ndarray, labels: np.ndarray) -> Bags:
        """Log counts, times how well each word tells apart the `labels` of the texts `rows`. No other label is seen.

        That is 1 less the entropy of the labels of the texts that hold the word, over the largest possible entropy.
        """
        classes = np.unique(labels)
        seen = self.counts[rows].sign().T @ (labels[:, None] == classes).astype(np.float32) + _LABEL_PRIOR
        shares = seen / seen.sum(axis=1, keepdims=True)
        weights = 1 + (shares * np.log(shares)).sum(axis=1) / np.log(len(classes))
        return Bags(self.ids, self.counts.log1p().multiply(weights.astype(np.float32)).tocsr(), self.posteriors)


def text_vectors(atlas: Atlas, bags: Bags) -> dict[str, np.ndarray]:
    """(n_texts, n_dims) unit vectors by each method. A word with no vector in a topic has its global one there."""
    overall = atlas.space.vectors(bags.ids)
    sums = bags.counts @ overall
    if bags.posteriors is None:
        return {"Global space": unit(sums)}
    likeliest = bags.posteriors.argmax(axis=1)
    weights = np.where(bags.posteriors >= _LEAST_PROBABILITY, bags.posteriors, 0)
    weights[np.arange(len(weights)), likeliest] = bags.posteriors.max(axis=1)
    weights /= weights.sum(axis=1, keepdims=True)
    avg_c, max_c, all_shifts = sums.copy(), sums.copy(), np.zeros_like(overall)
    for topic in range(weights.shape[1]):
        found, vectors = aligned_vectors(atlas, topic, bags.ids, SMOOTHING)
        shifts = vectors - overall[found]
        all_shifts[found] += shifts
        rows = np.flatnonzero(weights[:, topic])
        moved = bags.counts[rows][:, found] @ shifts
        avg_c[rows] += weights[rows, topic, None] * moved
        max_c[rows] += (likeliest[rows] == topic)[:, None] * moved
    avg = sums + bags.counts @ all_shifts / weights.shape[1]
    return {"AvgC": unit(avg_c), "Avg": unit(avg), "MaxC": unit(max_c), "Global space": unit(sums)}
