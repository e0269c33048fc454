"""A word as a Gaussian over the vectors of its contexts (after Vilnis and McCallum's empirical covariance)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.geometry.contours import FEWEST_POINTS
from neurosem_core.geometry.projection import Plane
from neurosem_core.lessons.sample import word_id
from neurosem_core.spaces.space import unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_RIDGE = 1e-3


@dataclass(frozen=True, eq=False)
class Gaussian:
    """A mean and a diagonal covariance."""

    mean: np.ndarray
    variances: np.ndarray

    @classmethod
    def of(cls, points: np.ndarray, weights: np.ndarray, mean: np.ndarray | None = None) -> Gaussian:
        """The weighted variance of (n, d) points about `mean`, or their own mean, plus a small ridge."""
        shares = weights / weights.sum()
        centre = shares @ points if mean is None else mean
        return cls(centre, shares @ (points - centre) ** 2 + _RIDGE)

    @property
    def entropy(self) -> float:
        """In nats: the logarithm of the volume that it fills."""
        return float((1 + np.log(2 * np.pi * self.variances)).sum() / 2)

    def divergence(self, other: Gaussian) -> float:
        """KL(self ‖ other), in nats. It is small if this one lies inside the other."""
        ratios = self.variances / other.variances
        return float((ratios - 1 - np.log(ratios) + (self.mean - other.mean) ** 2 / other.variances).sum() / 2)


class WordGaussians:
    """The content words around each word of `counts`, at their centred vectors in an atlas."""

    def __init__(self, vocabulary: Vocabulary, counts: csr_array, atlas: Atlas) -> None:
        self.vocabulary, self._counts = vocabulary, counts
        ids = np.array([atlas.vocabulary.index.get(word, -1) for word in vocabulary.words])
        self._known, self._usable = ids >= 0, (ids >= 0) & vocabulary.content
        if not self._usable.any():
            raise NeurosemError("The atlas has none of the counted words. Open one in the same language.")
        vectors = atlas.space.vectors(ids)
        self._vectors = unit(vectors - vectors[self._usable].mean(0))

    def gaussian(self, word: str, on_word: bool = False) -> Gaussian:
        """Centred on the mean of its contexts, or `on_word` on the word's own vector, as in the paper."""
        own, (ids, counts) = word_id(self.vocabulary, word), self._contexts(word)
        if on_word and not self._known[own]:
            raise NeurosemError(f"{quoted(word)} is not in this atlas. Try a commoner word.")
        return Gaussian.of(self._vectors[ids], counts, self._vectors[own] if on_word else None)

    def widths(self, words: Sequence[str], on_word: bool = False) -> pd.DataFrame:
        """word, uses, entropy: widest first."""
        uses = [self.vocabulary.counts[word_id(self.vocabulary, word)] for word in words]
        entropies = [self.gaussian(word, on_word).entropy for word in words]
        return pd.DataFrame({"word": words, "uses": uses, "entropy": entropies}).sort_values("entropy", ascending=False)

    def divergences(self, words: Sequence[str], on_word: bool = False) -> pd.DataFrame:
        """KL(row ‖ column), with NaN on the diagonal. A row entails a column if it is lower than its mirror image."""
        found = [self.gaussian(word, on_word) for word in words]
        return pd.DataFrame([[np.nan if a is b else a.divergence(b) for b in found] for a in found], words, words)

    def clouds(self, words: Sequence[str]) -> pd.DataFrame:
        """word, context, count, x, y: all the words' contexts on one plane, commonest first for each word."""
        contexts = [self._contexts(word) for word in words]
        ids, counts = (np.concatenate(part) for part in zip(*contexts, strict=True))
        weights = np.concatenate([own / own.sum() for _, own in contexts])
        x, y = Plane.through(self._vectors[ids], weights)(self._vectors[ids]).T
        owners = np.repeat(words, [len(own) for own, _ in contexts])
        return pd.DataFrame({"word": owners, "context": self.vocabulary.spell(ids), "count": counts, "x": x, "y": y})

    def _contexts(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        own = word_id(self.vocabulary, word)
        row = self._counts[[own]]
        kept = np.flatnonzero(self._usable[row.indices] & (row.indices != own))
        if len(kept) < FEWEST_POINTS:
            raise NeurosemError(f"{quoted(word)} has too few contexts in this atlas. Try a commoner word.")
        kept = kept[np.argsort(-row.data[kept], kind="stable")]
        return row.indices[kept], row.data[kept].astype(int)
