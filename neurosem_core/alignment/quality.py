"""How good a map is, on words that no strategy may use."""

from functools import cached_property

import numpy as np

from neurosem_core.alignment.anchors import HELD_OUT_EVERY, Candidates
from neurosem_core.alignment.maps import Map

N_NEIGHBOURS = 10
_MOST_RIVALS = 20_000


class Probe:
    """Up to `n_words` of one topic's held-out words, evenly spread over frequency.

    The held-out words alternate between a `development` half, on which defaults were chosen, and a test half.
    """

    def __init__(self, candidates: Candidates, topic: int, n_words: int | None, development: bool = False) -> None:
        space = candidates.topic_spaces[topic]
        rows = candidates.held_out_rows(topic)
        rows = rows[(space.ids[rows] // HELD_OUT_EVERY % 2 == 0) == development]
        rows = rows[rows < _MOST_RIVALS]
        self.rows = rows[evenly(len(rows), n_words)]
        self._own, self._global = candidates.pairs(topic, np.arange(min(len(space), _MOST_RIVALS)))

    def __len__(self) -> int:
        return len(self.rows)

    def judge(self, mapping: Map) -> np.ndarray:
        """The mean cosine of a mapped vector to the word's global one, and the precision at 1 and at 10.

        A word is a hit at k if its global vector is among the k nearest, of those of all the topic's words.
        """
        cosines = mapping(self._own[self.rows]) @ self._global.T
        own = cosines[np.arange(len(self)), self.rows]
        nearer = np.count_nonzero(cosines > own[:, None], axis=1)
        return np.array([own.mean(), np.mean(nearer < 1), np.mean(nearer < 10)])

    def distortion(self, mapping: Map) -> float:
        """The share of a word's 10 nearest neighbours in its own topic that the map replaces. 0 for a rotation."""
        after = self._neighbours(mapping(self._own))
        return 1 - float((after[:, :, None] == self._raw_neighbours[:, None]).any(axis=2).mean())

    @cached_property
    def _raw_neighbours(self) -> np.ndarray:
        return self._neighbours(self._own)

    def _neighbours(self, vectors: np.ndarray) -> np.ndarray:
        cosines = vectors[self.rows] @ vectors.T
        cosines[np.arange(len(self)), self.rows] = -np.inf
        k = min(N_NEIGHBOURS, len(vectors) - 1)
        return cosines.argpartition(-k, axis=1)[:, -k:]


def evenly(n: int, at_most: int | None) -> np.ndarray:
    """Positions among `n`: the middles of `at_most` equal stretches, or all of them."""
    k = n if at_most is None else min(n, at_most)
    return (2 * np.arange(k) + 1) * n // max(2 * k, 1)
